"""What a call costs."""

import os
from datetime import date
from decimal import Decimal
from functools import cache
from typing import Annotated, Any, NamedTuple

from pydantic import Field, TypeAdapter, ValidationError

from inference.catalog import Model
from inference.errors import Misconfigured

Dollars = Annotated[Decimal, Field(ge=0)]
STATED = TypeAdapter(dict[str, tuple[Dollars, Dollars]])
EXAMPLE = """GREENROOM_PRICES='{{"{}": [2, 10]}}' (dollars per million tokens in and out)"""


class Usage(NamedTuple):
    """Cached tokens are a part of `input_tokens`."""

    input_tokens: int = 0
    output_tokens: int = 0
    cache_read_tokens: int = 0
    cache_write_tokens: int = 0

    @classmethod
    def reported(cls, *counts: Any) -> "Usage":
        """Empty, which the ledger takes for unknown, unless the provider's counts make sense."""
        return cls(*counts) if all(type(n) is int and 0 <= n < 2**31 for n in counts) else cls()


def price(model: Model, usage: Usage) -> Decimal:
    rates = _rates(model, model.url, os.environ.get("GREENROOM_PRICES") or "{}", date.today())
    return sum((tokens * rate for tokens, rate in zip(usage, rates, strict=True)), Decimal(0))


def check_usable(model: Model) -> None:
    model.check_settings()
    price(model, Usage())


@cache
def _rates(model: Model, url: str, stated: str, day: date) -> list[Decimal]:
    """What one more of each kind of token adds. Our prompts stay below any dearer tier.

    The address and the day are given so that a change in either is not hidden by the cache.
    """
    try:
        if given := STATED.validate_json(stated).get(str(model)):
            return [given[0] / 1_000_000, given[1] / 1_000_000, Decimal(0), Decimal(0)]
    except ValidationError:
        raise Misconfigured(f"Write prices as {EXAMPLE.format('openai:NAME')}.") from None
    if model.on_this_machine:
        return [Decimal(0)] * len(Usage._fields)
    some = Usage(input_tokens=1)
    more = (some._replace(**{kind: count + 1}) for kind, count in some._asdict().items())
    return [_listed(model, usage) - _listed(model, some) for usage in more]


def _listed(model: Model, usage: Usage) -> Decimal:
    import genai_prices  # Slow to import, and most commands need no price.

    try:
        used = genai_prices.Usage(**usage._asdict())
        return genai_prices.calc_price(used, model.name, provider_id=model.provider).total_price
    except LookupError:
        raise Misconfigured(
            f"The price of {model} is not known, so no budget could be kept. "
            f"Check the name, or set {EXAMPLE.format(model)}."
        ) from None

"""What a call costs."""

import os
from decimal import Decimal
from typing import Annotated, NamedTuple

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


def price(model: Model, usage: Usage) -> Decimal:
    if stated := _stated_prices().get(str(model)):
        return (usage.input_tokens * stated[0] + usage.output_tokens * stated[1]) / 1_000_000
    if model.on_this_machine:
        return Decimal(0)

    import genai_prices  # Slow to import, and most commands need no price.

    try:
        used = genai_prices.Usage(**usage._asdict())
        return genai_prices.calc_price(used, model.name, provider_id=model.provider).total_price
    except LookupError:
        raise Misconfigured(
            f"The price of {model} is not known, so no budget could be kept. "
            f"Check the name, or set {EXAMPLE.format(model)}."
        ) from None


def check_usable(model: Model) -> None:
    model.check_settings()
    price(model, Usage())


def _stated_prices() -> dict[str, tuple[Decimal, Decimal]]:
    try:
        return STATED.validate_json(os.environ.get("GREENROOM_PRICES") or "{}")
    except ValidationError:
        raise Misconfigured(f"Write prices as {EXAMPLE.format('openai:NAME')}.") from None

"""What all adapters take and give, and how they read a provider's errors."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from types import ModuleType
from typing import TYPE_CHECKING, Literal

from pydantic import BaseModel

from inference.catalog import PROVIDERS, Model
from inference.errors import Busy, CallFailed, Halted, Malformed, Unanswered, Unusable
from inference.prices import Usage
from inference.prompts import Message

if TYPE_CHECKING:
    import httpx2

Ending = Literal["complete", "cut off", "refused", "abandoned"]

# Vendors report spent money as a 400 or a 429, and only these words tell it apart.
OUT_OF_MONEY = re.compile(
    "insufficient_quota|credit.balance|spend.limit|billing_error|billing_hard_limit|usage limits"
)


@dataclass(frozen=True)
class Request:
    model: Model
    messages: list[Message]
    reply: type[BaseModel]
    max_tokens: int
    temperature: float  # Only open models take one.


@dataclass(frozen=True)
class Completion:
    text: str
    ending: Ending
    usage: Usage
    confidence: float | None = None  # The probability of its least likely word, where known.


@contextmanager
def translated_errors(sdk: ModuleType, model: Model) -> Iterator[None]:
    """Both SDKs name their errors alike."""
    try:
        yield
    except sdk.APITimeoutError:
        raise Unanswered(f"{model} did not answer in time.") from None
    except sdk.APIConnectionError as error:
        import httpx2  # The SDK has loaded it.

        if isinstance(error.__cause__, httpx2.ReadError | httpx2.RemoteProtocolError):
            raise Unanswered(f"The connection to {model} broke.") from None
        raise Busy(f"{model} could not be reached.") from None
    except sdk.APIStatusError as error:
        raise _read_error(model, error.response) from None
    except (ValueError, TypeError, AttributeError, LookupError) as error:
        # The SDKs pass on whatever a server or a proxy sent with status 200.
        raise Malformed("The reply was not in the provider's format.", repr(error)) from None


def _read_error(model: Model, response: "httpx2.Response") -> CallFailed:
    status, provider = response.status_code, PROVIDERS[model.provider]
    detail = (response.text.replace(model.key, "[key]") if model.key else response.text)[:1000]
    if status in (401, 403):  # No detail: it may quote a part of the key.
        return Halted(f"The key for {model} was refused. Correct {provider.key_setting}.")
    if status == 402 or OUT_OF_MONEY.search(detail):
        return Halted(f"The account behind {model} is out of credit. Add some.", detail)
    if status == 404:
        return Halted(
            f"The provider does not know {model}. Check {provider.url_setting}; "
            "if the name is wrong, correct it and start a new study.",
            detail,
        )
    if status in (408, 409, 429) or status >= 500:
        wait = response.headers.get("retry-after", "")
        seconds = float(wait) if re.fullmatch(r"\d+(\.\d+)?", wait) else None
        return Busy(f"{model} is busy or failing (HTTP {status}).", detail, seconds)
    return Unusable(f"The provider rejected the request (HTTP {status}).", detail)

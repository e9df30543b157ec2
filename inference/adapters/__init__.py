"""One module for each API. Each has `send`, which makes one request and never retries."""

from importlib import import_module
from typing import Protocol, cast

from inference.adapters.wire import Completion, Request
from inference.catalog import Model

APIS = {"anthropic": "messages", "openai": "responses", "compatible": "chat", "local": "chat"}


class Adapter(Protocol):
    def send(self, request: Request) -> Completion: ...


def adapter_for(model: Model) -> Adapter:
    # Imported on demand: each SDK takes a second or two to load.
    return cast(Adapter, import_module(f"{__name__}.{APIS[model.provider]}"))

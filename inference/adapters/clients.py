"""SDK clients, each lent to one call at a time.

A shared client looks over all of its connections at every request, and with hundreds in flight
that costs more than the rest of the call. For the same reason, adapters `post` plain values: the
SDKs' typed methods walk every field on the way in and out.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar

import httpx2

from inference.catalog import Model

Client = TypeVar("Client")

_idle: dict[object, list[Any]] = defaultdict(list)
_certificates = cache(httpx2.create_ssl_context)


@contextmanager
def borrowed(
    sdk_client: Callable[..., Client], transport: Callable[..., object], model: Model
) -> Iterator[Client]:
    idle = _idle[sdk_client, model.url, model.key, model.profile.timeout]
    try:
        client = idle.pop()
    except IndexError:
        client = sdk_client(
            base_url=model.url,
            api_key=model.key or "none",  # Or the SDK would send its own to another's server.
            max_retries=0,
            timeout=model.profile.timeout,
            http_client=transport(
                verify=_certificates(),
                trust_env=not model.on_this_machine,  # Or a proxy would carry it off the machine.
            ),
        )
    try:
        yield client
    finally:
        idle.append(client)

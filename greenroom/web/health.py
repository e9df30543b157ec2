"""For a load balancer or a container's check. It needs no account, and names no study."""

from contextlib import suppress
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.db import connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from kombu.exceptions import OperationalError as BrokerError
from psycopg import OperationalError, connect
from redis import RedisError

from greenroom.limits import ALIVE
from greenroom.tasks import redis_client


@login_not_required
@never_cache
def health(request: HttpRequest) -> JsonResponse:
    up = dict.fromkeys(["database", "redis", "worker"], False)
    place: dict[str, Any] = connection.get_connection_params() | {"connect_timeout": 3}
    # Past the pool, which would wait half a minute for a database that is away.
    with suppress(OperationalError), connect(**place):
        up["database"] = True
    with suppress(RedisError, BrokerError), redis_client() as redis:
        up["worker"], up["redis"] = bool(redis.exists(ALIVE)), True
    return JsonResponse(up, status=200 if all(up.values()) else 503)

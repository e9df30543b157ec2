"""Logs, as one JSON object a line. They say where something happened, never what was said.

An exception's message, or what a library fills into its own, may hold a key or an answer.
"""

import json
import logging
import time
import traceback
from collections.abc import Callable
from datetime import UTC, datetime

from django.http import HttpRequest, HttpResponse

Handler = Callable[[HttpRequest], HttpResponse]

log = logging.getLogger(__name__)


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        ours = record.name.startswith("greenroom.")
        line: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "source": record.name,
            "event": record.getMessage() if ours else f"{record.funcName}:{record.lineno}",
            **getattr(record, "fields", {}),
        }
        if record.exc_info and (error := record.exc_info[1]):
            frames = traceback.extract_tb(error.__traceback__)
            line["error"] = type(error).__name__
            line["trace"] = [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames]
        return json.dumps(line)


def log_requests(respond: Handler) -> Handler:
    """By route, since an address may hold a sign-in link or a search."""

    def middleware(request: HttpRequest) -> HttpResponse:
        started, response = time.monotonic(), respond(request)
        fields = {
            "route": request.resolver_match and request.resolver_match.route,
            "method": request.method,
            "status": response.status_code,
            "seconds": round(time.monotonic() - started, 3),
        }
        log.info("request", extra={"fields": fields})
        return response

    return middleware

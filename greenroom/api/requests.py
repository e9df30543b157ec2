"""What every request does first: find its study, read its body, and act only once."""

import hashlib
import json
from collections.abc import Callable
from typing import Any
from uuid import uuid4

from django.db import transaction
from ninja.errors import HttpError
from pydantic import BaseModel

from greenroom.models import Submission
from greenroom.nudges import nudge
from greenroom.readouts import StudyOut
from greenroom.web.access import Role, SignedIn, membership
from intake.errors import BadInput
from intake.typed.yaml_file import DEEPEST
from interviews.models import Study
from interviews.reading import Spec, read

KEY = "Idempotency-Key"


def study_for(request: SignedIn, study_id: int, needs: Role = Role.VIEWER) -> Study:
    if (member := membership(request.user, study_id)).role < needs:
        raise HttpError(403, f"This needs the role of {needs.label.lower()}.")
    return member.study


def body_as(spec: type[Spec], request: SignedIn) -> Spec:
    """Numbers are read as the text that a study file would hold. No file can be named."""
    try:
        given = json.loads(request.body or "{}", parse_int=str, parse_float=str, parse_constant=str)
    except (ValueError, RecursionError):
        raise BadInput("The body is not JSON.") from None
    return read(spec, _as_typed(given, DEEPEST))


def _as_typed(value: object, depth: int) -> object:
    if depth < 0:
        raise BadInput("The body is nested too deeply.")
    if isinstance(value, dict):
        return {key: _as_typed(v, depth - 1) for key, v in value.items() if v is not None}
    if isinstance(value, list):
        return [_as_typed(item, depth - 1) for item in value]
    return json.dumps(value) if isinstance(value, bool) else value


def idempotently(request: SignedIn, act: Callable[[], Any], study: Study | None = None) -> StudyOut:
    """With the same key, a repeat waits for the first, and then only says how the study stands.

    Without a `study`, `act` makes one.
    """
    key, content = request.headers.get(KEY) or uuid4(), _digest(request.path, request.body)
    with transaction.atomic():
        record, first = Submission.objects.get_or_create(
            digest=_digest(request.user.pk, key), defaults={"content": content}
        )
        if record.content != content:
            raise HttpError(409, f"This {KEY} was used for another request.")
        if first:
            made = act()
            record.led_to = str((study or made).pk)
            record.save()
            nudge()
    return StudyOut.of(study_for(request, int(record.led_to)).pk)


def described(body: type[BaseModel] | None = None, required: bool = True) -> dict[str, Any]:
    """A POST's header and body, for the OpenAPI page."""
    about = "Any text. For a day, a repeat with the same key does nothing more."
    key = {"in": "header", "name": KEY, "description": about, "schema": {"type": "string"}}
    if not body:
        return {"parameters": [key]}
    content = {"application/json": {"schema": {"$ref": f"#/components/schemas/{body.__name__}"}}}
    return {"parameters": [key], "requestBody": {"required": required, "content": content}}


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()

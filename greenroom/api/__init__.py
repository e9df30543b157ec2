"""The HTTP API: who may come in, how it refuses, and its description."""

import json
from functools import wraps
from typing import Any, cast

from django.contrib.auth.decorators import login_not_required, login_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, re_path
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI
from ninja.errors import ValidationError
from ninja.openapi.schema import OpenAPISchema
from ninja.operation import Operation
from ninja.security import HttpBearer

from greenroom.api.studies import router
from greenroom.tokens import holder
from greenroom.web.access import View
from inference.errors import Misconfigured
from intake.errors import BadInput
from interviews.json_schema import definitions
from interviews.spec import FollowUpSpec, ResumeSpec
from interviews.study_spec import StudySpec


class PersonalToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        if user := holder(token):
            request.user = user
        return user


class API(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        return operation.view_func.__name__

    def get_openapi_schema(self, **where: Any) -> OpenAPISchema:
        schema = super().get_openapi_schema(**where)
        specs = definitions([StudySpec, FollowUpSpec, ResumeSpec], "#/components/schemas/{model}")
        schema["components"]["schemas"] |= specs
        return schema


api = API(
    title="Greenroom",
    version="1",
    description="Make a token under API in the web admin, and send it as a bearer token.",
    urls_namespace="api",
    auth=PersonalToken(),
    docs_decorator=login_required,
)
api.add_router("/studies", router)


@api.exception_handler(BadInput)
@api.exception_handler(Misconfigured)
def refuse(request: HttpRequest, error: object) -> HttpResponse:
    return api.create_response(request, {"detail": str(error)}, status=422)


@api.exception_handler(ValidationError)
def refuse_a_parameter(request: HttpRequest, error: Any) -> HttpResponse:
    return refuse(request, " ".join(f"`{e['loc'][-1]}`: {e['msg']}." for e in error.errors))


def urls() -> tuple[list[URLPattern], str, str]:
    """The middleware would send a request with a token to the sign-in page, and refuse in HTML."""
    patterns, app, namespace = cast(tuple[list[URLPattern], str, str], api.urls)
    *operations, root = patterns  # Its root is only a name, which the description is built from.
    patterns = [*operations, re_path("", _no_such_address, name=root.name)]
    for pattern in patterns:
        pattern.callback = login_not_required(_refusing_in_json(pattern.callback))
    return patterns, app, namespace


@csrf_exempt
def _no_such_address(request: HttpRequest) -> HttpResponse:
    detail = "There is no such operation. No address ends in a slash, and /api/docs lists them."
    return api.create_response(request, {"detail": detail}, status=404)


def _refusing_in_json(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **ids: Any) -> HttpResponse:
        if (response := view(request, **ids)).status_code == 405:
            response["Content-Type"] = "application/json"
            response.content = json.dumps({"detail": f"This takes only {response['Allow']}."})
        return response

    return guarded

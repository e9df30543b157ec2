"""A second line of defence: were markup ever to slip into a page, it could load and run nothing."""

from django.http import HttpRequest, HttpResponse

from greenroom.logs import Handler

# Unfold's Alpine evaluates its attributes, and its theme is an inline style.
POLICY = (
    "default-src 'self'; script-src 'self' 'unsafe-eval'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


def content_policy(respond: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        response["Content-Security-Policy"] = POLICY
        return response

    return middleware

"""The one way to a study from the web. To somebody who is not a member, it does not exist."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache

from greenroom.models import Submission
from greenroom.nudges import nudge
from greenroom.web.site import show
from inference.errors import Misconfigured
from intake.errors import BadInput
from interviews.models import Member, Study

View = Callable[..., HttpResponse]
Role = Member.Role


class SignedIn(HttpRequest):
    user: User


@dataclass(frozen=True)
class Visit:
    """A member's request about their study."""

    request: SignedIn
    study: Study
    role: int

    @property
    def posted(self) -> Any:
        """What to bind a form to."""
        return self.request.POST if self.request.method == "POST" else None

    def show(self, template: str, **context: Any) -> HttpResponse:
        rights = {"may_edit": self.role >= Role.EDITOR, "may_manage": self.role >= Role.OWNER}
        return show(self.request, template, study=self.study, **rights, **context)

    def go(
        self, page: str, *ids: int, saying: str = "", to: str | None = None, query: Any = None
    ) -> HttpResponse:
        """`to` is the id of an element on that page."""
        if saying:
            messages.success(self.request, saying)
        return redirect(reverse(page, args=[self.study.pk, *ids], query=query, fragment=to))


def membership(user: User, study_id: int) -> Member:
    members = Member.objects.select_related("study__account", "study__panel")
    return get_object_or_404(members, study__pk=study_id, user=user)


def study_page(get: Role | None = Role.VIEWER, post: Role | None = None) -> Callable[[View], View]:
    """Give a view a Visit, if the user has the role that the method needs."""

    def decorate(view: View) -> View:
        needs = {method: role for method, role in (("GET", get), ("POST", post)) if role}

        @wraps(view)
        def guarded(request: SignedIn, study_id: int, **ids: Any) -> HttpResponse:
            member = membership(request.user, study_id)
            visit = Visit(request, member.study, member.role)
            if request.method not in needs:
                return HttpResponseNotAllowed(needs)
            if member.role < (role := needs[request.method]):
                refusal = visit.show("not_allowed", needs=role.label.lower())
                refusal.status_code = 403
                return refusal
            try:
                response = view(visit, **ids)
            except (BadInput, Misconfigured) as error:
                messages.error(request, str(error))
                return visit.go("study")
            if request.method == "POST":
                nudge()
            return response

        return never_cache(guarded)

    return decorate


def study_action() -> Callable[[View], View]:
    return study_page(get=None, post=Role.EDITOR)


def once(view: View) -> View:
    """Act on a form once, however often it is sent.

    Its CSRF token is masked afresh on every page, so only a repeat has the same content.
    """

    @wraps(view)
    def guarded(request: SignedIn, **ids: Any) -> HttpResponse:
        if request.method != "POST":
            return view(request, **ids)
        sent = repr([request.user.pk, request.path, sorted(request.POST.lists())])
        with transaction.atomic():
            # A repeat waits here until the first has committed.
            submission, first = Submission.objects.get_or_create(
                digest=hashlib.sha256(sent.encode()).hexdigest()
            )
            if not first:
                return redirect(submission.led_to)
            response = view(request, **ids)
            submission.led_to = response.get("Location") or ""
            if submission.led_to:
                submission.save()
            else:
                submission.delete()
            return response

    return guarded

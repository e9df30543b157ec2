"""One-time links, so that no password has to be made up or printed, and the pages that refuse."""

from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import PasswordChangeForm, SetPasswordForm
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator as tokens
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache

from greenroom.environment import HOME, URL
from greenroom.web.access import SignedIn
from greenroom.web.site import show

SERVED_AT = HOME / "address"


def link_for(user: User) -> str:
    """It is tied to the time of the last sign-in, so signing in uses it up."""
    served = SERVED_AT.read_text() if SERVED_AT.exists() else "http://127.0.0.1:8000"
    return (URL or served) + reverse("welcome", args=[user.pk, tokens.make_token(user)])


@login_not_required
@never_cache
def welcome(request: HttpRequest, user_id: int, token: str) -> HttpResponse:
    """Only the button uses the link up, so a preview in a chat program does not."""
    user = User.objects.filter(pk=user_id, is_active=True).first()
    if not user or not tokens.check_token(user, token):
        return _refusal(
            request,
            410,
            "This link has been used",
            "An administrator can give you a new one.",
        )
    typed = request.POST.get("new_password1") or request.POST.get("new_password2")
    form = SetPasswordForm(user, request.POST if typed else None)
    if request.method != "POST" or form.errors:
        return show(request, "welcome", form=form, account=user)
    if typed:
        form.save()
    login(request, user, "django.contrib.auth.backends.ModelBackend")
    return redirect("home")


def password(request: SignedIn) -> HttpResponse:
    kind = PasswordChangeForm if request.user.has_usable_password() else SetPasswordForm
    if not (form := kind(request.user, request.POST or None)).is_valid():
        return show(request, "password", form=form)
    update_session_auth_hash(request, form.save())
    messages.success(request, f"Saved. From now on, sign in as {request.user} with this password.")
    return redirect("home")


def locked_out(request: HttpRequest, *_: object) -> HttpResponse:
    return _refusal(request, 429, "Too many attempts", "Try again in 15 minutes.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Also stands in for the admin's refusals, which would show that a page exists."""
    return _refusal(request, 404, "Nothing is here", "It may be gone, or not shared with you.")


def _refusal(request: HttpRequest, status: int, title: str, advice: str) -> HttpResponse:
    response = show(request, "refusal", title=title, advice=advice)
    response.status_code = status
    return response

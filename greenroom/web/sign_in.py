"""One-time links, so that no password has to be made up or printed."""

from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator as tokens
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse


def link_for(user: User) -> str:
    """It is tied to the time of the last sign-in, so signing in uses it up."""
    return reverse("welcome", args=[user.pk, tokens.make_token(user)])


@login_not_required
def welcome(request: HttpRequest, user_id: int, token: str) -> HttpResponse:
    user = User.objects.filter(pk=user_id, is_active=True).first()
    if user and tokens.check_token(user, token):
        login(request, user)
    return redirect("admin:index")

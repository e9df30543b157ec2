"""A user's tokens for the API. A new one is shown once."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from greenroom.tokens import issue
from greenroom.web.access import SignedIn
from greenroom.web.site import show


class TokenForm(forms.Form):
    name = forms.CharField(label="What it is for", max_length=100)


@never_cache
@require_http_methods(["GET", "POST"])
def tokens(request: SignedIn) -> HttpResponse:
    form, new = TokenForm(request.POST or None), ""
    if form.is_valid():
        form, new = TokenForm(), issue(request.user, form.cleaned_data["name"])
    return show(request, "tokens", form=form, new=new, tokens=request.user.tokens.all())


@require_POST
def revoke(request: SignedIn, token_id: int) -> HttpResponse:
    (token := get_object_or_404(request.user.tokens, pk=token_id)).delete()
    messages.success(request, f"Revoked: {token}.")
    return redirect("tokens")

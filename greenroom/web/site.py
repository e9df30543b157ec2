"""The admin site. Accounts are its only list: studies have pages of their own."""

from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from unfold.sites import UnfoldAdminSite


class Site(UnfoldAdminSite):  # type: ignore[misc]
    enable_nav_sidebar = False
    login_template = "greenroom/sign_in.html"
    login_form: type[forms.Form] = AuthenticationForm

    def has_permission(self, request: HttpRequest) -> bool:
        """Anybody with an account may come in. Each study has its own members."""
        return request.user.is_active


site = Site()


def show(request: HttpRequest, template: str, **context: Any) -> HttpResponse:
    return render(request, f"greenroom/{template}.html", site.each_context(request) | context)

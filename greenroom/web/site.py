"""The admin site. Accounts are its only list: studies have pages of their own."""

from typing import Any

from django import forms
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from unfold.admin import ModelAdmin
from unfold.forms import AdminPasswordChangeForm, UserChangeForm, UserCreationForm
from unfold.sites import UnfoldAdminSite


class Site(UnfoldAdminSite):  # type: ignore[misc]
    enable_nav_sidebar = False
    login_template = "greenroom/sign_in.html"
    login_form: type[forms.Form] = AuthenticationForm

    def has_permission(self, request: HttpRequest) -> bool:
        """Anybody with an account may come in. Each study has its own members."""
        return request.user.is_active


class Accounts(UserAdmin, ModelAdmin):  # type: ignore[misc, type-arg]
    form, add_form, change_password_form = UserChangeForm, UserCreationForm, AdminPasswordChangeForm
    list_display = ["username", "is_active", "is_superuser", "last_login"]
    list_filter = []
    fieldsets = [(None, {"fields": ["username", "password", "is_active", "is_superuser"]})]

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        """Flags and studies name their users, so an account is made inactive instead."""
        return False

    def get_readonly_fields(self, request: HttpRequest, obj: object = None) -> list[str]:
        """So that the last administrator cannot lock everybody out."""
        return ["is_active", "is_superuser"] if obj == request.user else []


site = Site()
site.register(User, Accounts)


def show(request: HttpRequest, template: str, **context: Any) -> HttpResponse:
    return render(request, f"greenroom/{template}.html", site.each_context(request) | context)

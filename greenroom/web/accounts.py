"""The admin's list of accounts. Each is invited by a link, and chooses its own password."""

from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from unfold.admin import ModelAdmin
from unfold.decorators import display

from greenroom.web.sign_in import link_for


class AccountForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        labels = {"is_superuser": "Administrator"}
        help_texts = {
            "is_superuser": "May manage accounts.",
            "is_active": "May sign in. Flags name their authors, so accounts are never deleted.",
        }


class Accounts(ModelAdmin):  # type: ignore[misc]
    form = AccountForm
    list_display = ["username", "is_active", "administrator", "last_login"]
    ordering = search_fields = ["username"]
    actions = None

    @display(boolean=True)  # type: ignore[untyped-decorator]
    def administrator(self, user: User) -> bool:
        return user.is_superuser

    @display(description="Send them this link. It signs them in once, within three days")  # type: ignore[untyped-decorator]
    def invitation(self, user: User) -> str:
        return link_for(user)

    def get_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        if obj == request.user:  # So that the last administrator cannot lock everybody out.
            return ["username"]
        return ["username", "is_superuser", *(["is_active", "invitation"] if obj else [])]

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        return ["invitation"]

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], **how: Any) -> Any:
        context |= {"show_save_and_add_another": False, "show_save_and_continue": False}
        return super().render_change_form(request, context, **how)

    def save_model(self, request: HttpRequest, obj: User, form: object, change: bool) -> None:
        if not change:
            obj.set_unusable_password()
        obj.save()

    def response_add(self, request: HttpRequest, obj: User) -> HttpResponse:
        return redirect("admin:auth_user_change", obj.pk)

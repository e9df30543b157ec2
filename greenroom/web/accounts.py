"""The admin's list of accounts. Each is invited by a link, and chooses its own password."""

from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from unfold.admin import ModelAdmin
from unfold.decorators import display
from unfold.widgets import UnfoldAdminDecimalFieldWidget, UnfoldBooleanSwitchWidget

from greenroom.models import Token
from greenroom.web.sign_in import link_for
from inference.models import USUAL_CAP, Purse


class AccountForm(forms.ModelForm):  # type: ignore[type-arg]
    cap = forms.DecimalField(
        label="Monthly cap, $",
        help_text="On all the studies that they create. If empty, there is none.",
        initial=USUAL_CAP,
        required=False,
        min_value=0,
        max_digits=10,
        decimal_places=2,
        widget=UnfoldAdminDecimalFieldWidget,
    )
    reset = forms.BooleanField(
        label="They cannot sign in",
        help_text="Signs them out, voids their password and tokens, and gives you a new link.",
        required=False,
        widget=UnfoldBooleanSwitchWidget,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            self.initial["cap"] = Purse.of(self.instance).cap

    class Meta:
        labels = {"is_superuser": "Administrator"}
        help_texts = {
            "is_superuser": "May manage accounts.",
            "is_active": "May sign in. Flags name their authors, so accounts are never deleted.",
        }


class Accounts(ModelAdmin):  # type: ignore[misc]
    form = AccountForm
    list_display = ["username", "is_active", "administrator", "this_month", "last_login"]
    ordering = search_fields = ["username"]
    actions = None

    @display(boolean=True)  # type: ignore[untyped-decorator]
    def administrator(self, user: User) -> bool:
        return user.is_superuser

    def this_month(self, user: User) -> str:
        purse = Purse.of(user)
        return f"${purse.spent():,.2f}" + ("" if purse.cap is None else f" of ${purse.cap:,.2f}")

    @display(description="Send them this link. It signs them in once, within three days")  # type: ignore[untyped-decorator]
    def invitation(self, user: User) -> str:
        return link_for(user)

    def get_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        if obj == request.user:  # So that the last administrator cannot lock everybody out.
            return ["username", "cap"]
        # With a link to an account that is in use, an administrator could read its studies unseen.
        more = ["is_active", "reset" if obj.last_login else "invitation"] if obj else []
        return ["username", "is_superuser", "cap", *more]

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        return ["invitation"]

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], **how: Any) -> Any:
        context |= {"show_save_and_add_another": False, "show_save_and_continue": False}
        return super().render_change_form(request, context, **how)

    def save_model(self, request: HttpRequest, obj: User, form: AccountForm, change: bool) -> None:
        if not change or form.cleaned_data["reset"]:
            obj.set_unusable_password()
            obj.last_login = None
            Token.objects.filter(user=obj.pk).delete()
        obj.save()
        Purse.objects.filter(pk=Purse.of(obj).pk).update(cap=form.cleaned_data["cap"])

    def response_add(self, request: HttpRequest, obj: User) -> HttpResponse:
        return redirect("admin:auth_user_change", obj.pk)

    def response_change(self, request: HttpRequest, obj: User) -> Any:
        if "reset" in request.POST:
            return self.response_add(request, obj)
        return super().response_change(request, obj)

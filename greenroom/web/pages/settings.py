"""Members, the study file, and deletion."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from greenroom.deletion import delete_study
from greenroom.web.access import Role, Visit, once, study_page
from greenroom.web.downloads import attachment
from greenroom.web.forms.actions import MemberForm
from interviews.members import set_role
from interviews.study_file import as_yaml


@study_page(post=Role.OWNER)
def settings(visit: Visit) -> HttpResponse:
    members = visit.study.memberships.select_related("user")
    if (form := MemberForm(visit.posted)).is_valid():
        with form.refusals():
            set_role(visit.study, **form.cleaned_data)
            if not members.filter(user=visit.request.user).exists():
                return redirect("home")
            return visit.go("settings", saying="Saved.")
    return visit.show("settings", form=form, members=members)


@study_page()
def download(visit: Visit) -> HttpResponse:
    return attachment(visit.study, "yaml", as_yaml(visit.study))


@once
@study_page(get=Role.OWNER, post=Role.OWNER)
def delete(visit: Visit) -> HttpResponse:
    if visit.posted is None:
        return visit.show("delete")
    delete_study(visit.study)
    messages.success(visit.request, f"Deleted: {visit.study}.")
    return redirect("home")

"""A researcher's own files: upload, preview and confirm; read what was kept; delete it."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from greenroom.deletion import delete_with_its_traces
from greenroom.web.access import Role, SignedIn, Visit, once, study_page
from greenroom.web.forms.uploads import Preview
from greenroom.web.paging import page_of
from inference.catalog import configured_models
from intake.errors import BadInput
from intake.files import File, read_stream
from interviews.imports import add_real_interviews, stage, staged
from interviews.loading import ENTRIES


@require_POST
def upload(request: SignedIn, kind: str) -> HttpResponse:
    if kind not in ENTRIES:
        raise Http404
    chosen, error = request.POST, ""
    study_id = chosen.get("study", "")[:9]
    study = request.user.studies.filter(pk=study_id).first() if study_id.isdecimal() else None
    models = study.model_by_role if study else configured_models()
    preview = Preview(kind, File("The pasted text.txt", chosen.get("pasted", "").encode()), chosen)
    try:
        if file := request.FILES.get("upload"):
            preview.file = read_stream(file, str(file))
        elif not preview.file.data.strip():
            return HttpResponse()
        preview.read()
    except BadInput as refusal:
        error = str(refusal)
    if "text" in preview.shown and "confirm" in chosen:
        return render(request, "greenroom/imports/questions.html", preview.shown)
    if preview.material and "confirm" in chosen:
        added = {"stored": stage(request.user, preview.material), "kind": kind, "models": models}
        return render(request, "greenroom/imports/confirmed.html", added)
    uses = chosen.getlist("uses") if "asked" in chosen else ["twin", "findings"]
    context = {"error": error, "models": models, "study": study, "uses": uses}
    a_workbook = kind in ("people", "survey") and preview.file.suffix == ".xlsx"
    context["asks_for_sheet"] = chosen.get("sheet") or (a_workbook and error)
    context["chosen_columns"] = chosen.getlist("columns")
    return render(request, "greenroom/imports/preview.html", vars(preview) | context)


@once
@study_page(post=Role.EDITOR)
def imports(visit: Visit) -> HttpResponse:
    if visit.posted is None:
        return visit.show("imports/list", imports=visit.study.imports.all())
    if not (uploads := staged(visit.request.user, visit.posted.getlist("imports"))):
        messages.error(visit.request, "Choose a transcript and confirm it first.")
        return visit.go("imports")
    add_real_interviews(visit.study, [stored.material for stored in uploads])
    uploads.delete()
    return visit.go(
        "findings", saying="Added. The next report sets it beside the simulated people."
    )


@study_page()
def one_import(visit: Visit, import_id: int) -> HttpResponse:
    stored = get_object_or_404(visit.study.imports, pk=import_id)
    page = page_of(visit.request, list(enumerate(stored.material.texts(), 1)))
    return visit.show("imports/one", stored=stored, page=page)


@once
@study_page(get=Role.EDITOR, post=Role.EDITOR)
def delete(visit: Visit, import_id: int) -> HttpResponse:
    stored = get_object_or_404(visit.study.imports, pk=import_id)
    if visit.posted is None:
        return visit.show("imports/delete", stored=stored, people=stored.people.count())
    try:
        delete_with_its_traces(visit.study, stored)
    except BadInput as refusal:
        messages.error(visit.request, str(refusal))
        return visit.go("imports")
    return visit.go("imports", saying="Deleted, with all that came from it.")

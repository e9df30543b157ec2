"""Designing a study: the form, where it can start from, and help with the questions."""

import re
from collections.abc import Sequence

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from director.wording import check
from greenroom import errands
from greenroom.examples import TEMPLATES, example
from greenroom.models import Errand
from greenroom.nudges import nudge
from greenroom.web.access import Role, SignedIn, Visit, once, study_page
from greenroom.web.forms.study import BriefForm, StudyForm
from greenroom.web.site import show
from inference.catalog import configured_models
from intake.errors import BadInput
from intake.files import MOST_QUESTIONS, read_stream
from intake.slots import slots
from intake.typed import lines
from interviews import studies
from interviews.changes import unstarted
from interviews.imports import stage, staged
from interviews.models import Import, Study
from interviews.reading import read_uploaded_study
from interviews.study_file import as_given

STUDY_SUFFIXES = (".yaml", ".yml", ".json")
SHOWS = re.compile(r"""(?i)\[\s*show\b|\bshow["']?: *["']?concept""")  # As a mark, or in YAML.
GONE = "A file that you added has been used, or is over a day old. Add it again."


@require_http_methods(["GET", "POST"])
@once
def new(request: SignedIn) -> HttpResponse:
    if request.method == "GET":
        if (name := request.GET.get("template")) in TEMPLATES:
            return _form(request, StudyForm.showing(example(name)))
        return _form(request, StudyForm())
    if (form := _posted(request)).is_valid():
        with form.refusals():
            study = studies.create_study(form.spec, request.user, started=False)
            _adopt(request, form, study)
            nudge()
            return redirect("cast", study.pk)
    return _form(request, form)


def from_file(request: SignedIn) -> HttpResponse:
    if request.method != "POST":
        return redirect("new")
    try:
        files = [read_stream(file, str(file)) for file in request.FILES.getlist("file")]
        studies_among = [file for file in files if file.suffix in STUDY_SUFFIXES] or files
        if len(studies_among) != 1:
            raise BadInput("Choose a study file first, with any files that it names.")
        spec = read_uploaded_study(studies_among[0], files)
    except BadInput as error:
        messages.error(request, str(error))
        return redirect("new")
    imports = [stage(request.user, material) for material in spec.materials]
    return _form(request, StudyForm.showing(spec, imports))


@study_page()
def duplicate(visit: Visit) -> HttpResponse:
    given = as_given(visit.study) | {"title": f"{visit.study.title} (copy)"}
    if visit.study.imports.exists():
        messages.warning(visit.request, "Imported files are not copied. Add those that you need.")
    return _form(visit.request, StudyForm.starting_from(given))


@study_page(get=Role.EDITOR, post=Role.EDITOR)
def edit(visit: Visit) -> HttpResponse:
    kept = list(visit.study.imports.all())
    if visit.posted is None:
        with transaction.atomic():
            form = StudyForm.starting_from(as_given(unstarted(visit.study)), kept)
    elif (form := _posted(visit.request, kept)).is_valid():
        with form.refusals():
            studies.revise(visit.study, form.spec, visit.request.user)
            _adopt(visit.request, form, visit.study)
            return visit.go("cast", saying="Saved.")
    return visit.show("design", form=form, models=visit.study.model_by_role)


@require_POST
def advice(request: SignedIn) -> HttpResponse:
    """It changes nothing, and is a POST only because a guide is too long for an address."""
    typed = request.POST.get("questions", "").splitlines()[: 2 * MOST_QUESTIONS]
    found = []
    for text in (line for line in typed if line.strip() and not line.startswith(("  ", "\t"))):
        question = lines.read_question(text)
        if fault := check(question["ask"]):
            first, *others = fault.instead
            offer = lines.write_questions(
                [question | {"ask": first}, *({"ask": q} for q in others)]
            )
            found.append((text, question["ask"], fault, offer))
    boxes = " ".join(request.POST.get(name, "") for name in ("questions", "survey", "later"))
    unshown = typed and request.POST.get("concept", "").strip() and not SHOWS.search(boxes)
    return render(
        request,
        "greenroom/parts/advice.html",
        {"found": found, "unshown": unshown, "slots": slots(typed)},
    )


@require_POST
def order_draft(request: SignedIn) -> HttpResponse:
    if (form := BriefForm(request.POST)).is_valid():
        with form.refusals():
            errand = errands.order_draft(request.user, form.spec)
            nudge()
            return redirect("draft", errand.pk)
    return render(request, "greenroom/parts/draft.html", {"form": form})


@require_safe
def draft(request: SignedIn, errand_id: int) -> HttpResponse:
    errand = get_object_or_404(request.user.errands, pk=errand_id, kind=Errand.Kind.DRAFT)
    text = lines.write_questions(errand.result or [])
    return render(request, "greenroom/parts/draft.html", {"errand": errand, "text": text})


def _posted(request: SignedIn, kept: Sequence[Import] = ()) -> StudyForm:
    ids = request.POST.getlist("imports")
    form = StudyForm(request.POST, [*kept, *(uploads := staged(request.user, ids))])
    if len(uploads) < len(set(ids)):
        form.add_error(None, GONE)
    return form


def _adopt(request: SignedIn, form: StudyForm, study: Study) -> None:
    """The study has its own copy of each upload by now."""
    errands.adopt_draft(request.user, form.cleaned_data["draft"], study)
    staged(request.user, request.POST.getlist("imports")).delete()


def _form(request: SignedIn, form: StudyForm) -> HttpResponse:
    return show(request, "design", form=form, templates=TEMPLATES, models=configured_models())

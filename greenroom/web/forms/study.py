from collections.abc import Sequence
from typing import Any, Self

from django import forms

from greenroom.web.forms.base import SpecForm, box, line, number
from greenroom.web.forms.company import CompanyFields, company_given, company_typed
from greenroom.web.forms.survey import SurveyFields, survey_given, survey_typed
from intake.typed import lines
from intake.typed.yaml_file import Document, write_yaml
from interviews.materials import CustomerList, with_materials
from interviews.models import Import
from interviews.spec import BriefSpec, PanelSpec
from interviews.study_spec import StudySpec

AS_IN_A_FILE = ("scenario", "later")
QUESTIONS_HELP = (
    "One to a line; a pasted list is fine. Each is asked word for word. End a line with "
    "[show concept] to describe the concept first, or with [probes 2] to dig deeper there. "
    "Indent a line to offer it to the interviewer as a probe."
)


class BriefForm(SpecForm[BriefSpec]):
    spec_type = BriefSpec
    goal, audience, concept = box("Goal"), box("Audience"), box("Concept")
    language = line("Language")


class StudyForm(SurveyFields, CompanyFields, SpecForm[StudySpec]):
    spec_type = StudySpec

    title = line("Title")
    goal = box("Goal", "What you want to learn. The people never see it.")
    audience = box("Audience", "Leave your product out of it, or they will be cast to need it.")
    size = number("People", "If empty, 12, or all that you import.")
    skeptics = number("Skeptics, %", "Wary of anything new.", 33)
    enthusiasts = number("Enthusiasts, %", "The rest are neutral.", 0)
    quotas = box("Quotas", "Optional, one to a line.", placeholder="age: 25-44 50%, 45-70 50%")
    language = line("Language", "Optional: what everybody speaks, and findings are written in.")
    people = forms.JSONField(required=False, widget=forms.HiddenInput)
    keep_people = forms.BooleanField(required=False, initial=True)
    concept = box("Concept", "Optional. People hear it only where a question shows it.")
    questions = box("Questions", QUESTIONS_HELP, rows=8)
    draft = forms.IntegerField(required=False, widget=forms.HiddenInput)
    probes = number("Probes", "Extra questions that the interviewer may add to each, at most.", 1)
    budget = number("Budget, $", "The study pauses before it would pass this.", 10)
    later = box(
        "Later waves",
        "As under `later` in a study file. Or add them one by one, once the study has run.",
        rows=5,
        placeholder="- after: 3w\n  events: [Prices went up.]\n  questions: [What has happened?]",
    )
    scenario = box(
        "Scenario",
        "As under `scenario` in a study file; the Scenario template shows how. It has its own "
        "participants, so leave the audience empty. Any questions are asked after the last round.",
        rows=14,
    )

    def __init__(self, data: Any = None, imports: Sequence[Import] = (), **more: Any) -> None:
        super().__init__(data, **more)
        self.imports = imports

    @classmethod
    def showing(cls, spec: StudySpec, imports: Sequence[Import] = ()) -> Self:
        given = spec.model_dump(mode="json", include={"panel", *cls.base_fields} - {"concept"})
        given |= spec.company | {"concept": spec.concept.text, "later": spec.later_waves}
        return cls.starting_from(given, imports)

    @classmethod
    def starting_from(cls, given: dict[str, Any], imports: Sequence[Import] = ()) -> Self:
        panel = given.get("panel", {})
        shares = {name: f"{panel[name]:g}" for name in ("skeptics", "enthusiasts") if name in panel}
        texts = {
            "quotas": lines.write_quotas(panel.get("quotas", {})),
            "questions": lines.write_questions(given.get("questions", [])),
            **{name: write_yaml(given[name]) if given.get(name) else "" for name in AS_IN_A_FILE},
            **company_typed(given),
        }
        return cls(
            imports=imports,
            initial=given | panel | shares | texts | survey_typed(given.get("survey")),
        )

    def listed_names(self) -> str:
        people = getattr(self, "listed", None) or self.initial.get("people", [])
        return ", ".join(str(person.get("name")) for person in people if isinstance(person, dict))

    def clean_people(self) -> list[object]:
        people = self.cleaned_data["people"]
        self.listed = people if isinstance(people, list) else []
        return self.listed

    def given(self) -> dict[str, Any]:
        given = company_given(survey_given(self, super().given()))
        for name in filter(given.get, AS_IN_A_FILE):
            given[name] = self.parsed(name, lambda text: Document(text.encode(), "This box").value)
        del given["draft"]
        given["quotas"] = self.parsed("quotas", lines.read_quotas)
        given["panel"] = {name: given.pop(name) for name in PanelSpec.model_fields}
        given["people"] = given["people"] if given.pop("keep_people") else []
        given["questions"] = lines.read_questions(given["questions"])
        if sum(stored.kind == CustomerList.kind for stored in self.imports) > 1:
            self.add_error(None, "A study takes one customer list. Remove the others.")
        given = with_materials(given, [stored.material for stored in self.imports])
        if isinstance(words := given["concept"], str):  # Never a file's name.
            given["concept"] = {"text": words}
        return given

"""The form that adds a wave."""

import json
from collections import Counter
from typing import Any

from django import forms

from greenroom.web.forms.base import SpecForm, box, number
from greenroom.web.forms.company import CompanyFields, company_given
from greenroom.web.forms.study import QUESTIONS_HELP
from greenroom.web.forms.survey import SurveyFields, survey_given
from intake.typed import lines
from interviews.models import Study
from interviews.spec import FollowUpSpec
from personas.models import Persona


class FollowUpForm(SurveyFields, CompanyFields, SpecForm[FollowUpSpec]):
    spec_type = FollowUpSpec

    questions = box("Questions", QUESTIONS_HELP, rows=5)
    after = forms.IntegerField(
        label="Weeks later",
        help_text="0 is now. The clock moves for the whole panel, and never back.",
        initial=0,
        min_value=0,
        max_value=520,
        required=False,
    )
    probes = number("Probes", "Extra questions that the interviewer may add to each, at most.")
    events = box(
        "Events",
        "One to a line. Marks: [day 5], [for skeptics] or a name, and [gives concept], without "
        "which nobody can use it.",
        placeholder="Your clinic raised its prices.",
    )
    every = forms.IntegerField(
        label="Diary: days between entries",
        help_text="The questions are asked this often, until the weeks have passed.",
        min_value=1,
        required=False,
    )
    no_life = forms.BooleanField(required=False)

    def __init__(self, study: Study, data: Any) -> None:
        super().__init__(data, initial={"probes": study.probes})
        self.everybody = study.panel.people.filter(error="")
        self.filters: dict[str, dict[str, Any]] = {}  # The filter behind each choice.
        segments, people = Counter[tuple[str, str]](), []
        for pk, name, stance, groups in self.everybody.values_list(
            "pk", "name", "stance", "segments"
        ):
            people.append((f"person {pk}", name or "Not yet cast"))
            self.filters[f"person {pk}"] = {"pk": pk}
            self.filters[stance] = {"stance": stance}
            segments[f"Stance: {stance}", stance] += 1
            for quota, group in groups.items():
                key = json.dumps([quota, group])
                self.filters[key] = {"segments__contains": {quota: group}}
                segments[f"{quota.capitalize()}: {group}", key] += 1
        self.options = [
            ("Everyone", [("", f"Everyone ({len(people):,})")]),
            (
                "A segment",
                [(key, f"{name} ({n:,})") for (name, key), n in sorted(segments.items())],
            ),
            ("One person", people),
        ]
        self.fields["who"] = forms.ChoiceField(
            label="Who to ask", required=False, choices=self.options
        )

    def given(self) -> dict[str, Any]:
        given = company_given(survey_given(self, super().given()))
        given["life"] = not given.pop("no_life")
        del given["who"]
        return given | {
            "questions": lines.read_questions(given["questions"]),
            "events": lines.each_line(given["events"]),
            "after": f"{given['after'] or 0}w",
            "every": f"{given['every'] or 0}d",
        }

    def people(self) -> list[Persona]:
        return list(self.everybody.filter(**self.filters.get(self.cleaned_data["who"], {})))

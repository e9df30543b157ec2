"""The forms that act on a study which already exists."""

import json
from collections import Counter
from typing import Any

from django import forms

from greenroom.web.forms.base import Form, SpecForm, box, line, number
from greenroom.web.forms.study import QUESTIONS_HELP
from greenroom.web.forms.survey import SurveyFields, survey_given
from intake import lines
from interviews.models import Flag, Member, Study
from interviews.spec import FlagSpec, FollowUpSpec, PersonSpec, QuestionSpec, ResumeSpec
from personas.models import Persona, Stance


class PersonForm(SpecForm[PersonSpec]):
    spec_type = PersonSpec

    name = line("Name")
    stance = forms.ChoiceField(
        choices=Stance.choices, initial=Stance.NEUTRAL, help_text="To new things in general."
    )
    about = box("Story", "Each sentence becomes a memory.", rows=5)
    attributes = box(
        "Facts",
        "One to a line. They decide which quotas the person counts in.",
        5,
        placeholder="age: 34",
    )
    voice = line("How they talk", placeholder="bluntly, in under 35 words")

    def given(self) -> dict[str, Any]:
        return super().given() | {"attributes": self.parsed("attributes", lines.read_facts)}


class FollowUpForm(SurveyFields, SpecForm[FollowUpSpec]):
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

    def __init__(self, study: Study, data: Any) -> None:
        super().__init__(data, initial={"probes": study.probes})
        self.everybody = study.panel.people.filter(error="")
        self.groups: dict[str, dict[str, Any]] = {}  # The filter behind each choice.
        segments, people = Counter[tuple[str, str]](), []
        for pk, name, stance, groups in self.everybody.values_list(
            "pk", "name", "stance", "segments"
        ):
            people.append((f"person {pk}", name or "Not yet cast"))
            self.groups[f"person {pk}"] = {"pk": pk}
            self.groups[stance] = {"stance": stance}
            segments[f"Stance: {stance}", stance] += 1
            for quota, group in groups.items():
                key = json.dumps([quota, group])
                self.groups[key] = {"segments__contains": {quota: group}}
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
        typed = self.cleaned_data
        questions = lines.read_questions(typed["questions"])
        return {
            "questions": questions,
            "after": f"{typed['after'] or 0}w",
            "probes": typed["probes"],
            "survey": survey_given(self, typed)["survey"],
        }

    def people(self) -> list[Persona]:
        return list(self.everybody.filter(**self.groups.get(self.cleaned_data["who"], {})))


class ChatForm(SpecForm[QuestionSpec]):
    spec_type = QuestionSpec
    ask = box("Your message")


class FlagForm(SpecForm[FlagSpec]):
    spec_type = FlagSpec
    kind = forms.ChoiceField(label="What is wrong with it", choices=Flag.Kind.choices)
    reason = box("Why")


class ResumeForm(SpecForm[ResumeSpec]):
    spec_type = ResumeSpec
    budget = number("Budget, $")


class MemberForm(Form):
    username = forms.CharField()
    role = forms.TypedChoiceField(
        choices=[*Member.Role.choices, ("", "No access")],
        coerce=int,
        empty_value=None,
        required=False,
        initial=Member.Role.VIEWER,
    )

"""The short forms that act on a study which already exists."""

from typing import Any

from django import forms

from greenroom.web.forms.base import Form, SpecForm, box, line, number
from intake.typed import lines
from interviews.models import Flag, Member
from interviews.spec import FlagSpec, PersonSpec, QuestionSpec, ResumeSpec
from personas.models import Stance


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

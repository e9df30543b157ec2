"""The fields of a survey, for any form that can hold one."""

from typing import Any

from django import forms

from greenroom.web.forms.base import SpecForm, box, line
from intake.typed import lines
from intake.typed.closed import read_closed, write_closed

EXAMPLE = """How did you last book? [one]
    - By phone
    - Online
    - Other
How likely are you to use this? [scale likely] [show concept]"""
HELP = (
    "Marks: [one], [any] or [rank] with options under it; [scale likely], agree, satisfied, "
    "important, often or 0-10; [number 0 to 20]; [price range dollars a month]; [prices] with "
    "prices under it. An option may end with [skip to end], or skip to a question's [id name]."
)
NAMES = ("survey", "concepts", "each_sees", "decoy")


class SurveyFields(forms.Form):
    survey = box("Closed-ended", HELP, rows=6, placeholder=EXAMPLE)
    concepts = box(
        "Ideas to compare",
        "Two to five, one to a line. People never see the names. A verdict takes five raters each.",
        placeholder="Basic: Text reminders before each visit.",
    )
    each_sees = forms.ChoiceField(
        label="Each person sees",
        choices=[("one", "One of them"), ("all", "All, in rotated order")],
        required=False,
    )
    decoy = line("Decoy", "A useless idea to test beside them. If empty, one is written. Or: no.")


def survey_given(form: SpecForm[Any], given: dict[str, Any]) -> dict[str, Any]:
    """`given`, with these fields under the one key that a spec has for them."""
    survey = {
        "each_sees": given["each_sees"],
        "decoy": given["decoy"],
        "questions": form.parsed("survey", read_closed),
        "concepts": form.parsed("concepts", lambda text: lines.read_facts(text, "Basic: An app.")),
    }
    rest = {name: value for name, value in given.items() if name not in NAMES}
    return rest | {"survey": survey if survey["questions"] or survey["concepts"] else None}


def survey_typed(survey: dict[str, Any] | None) -> dict[str, Any]:
    survey = survey or {}
    decoy = survey.get("decoy", True)
    return {
        "survey": write_closed(survey.get("questions", [])),
        "concepts": lines.write_facts(survey.get("concepts", {})),
        "each_sees": survey.get("each_sees"),
        "decoy": "" if decoy is True else decoy or "no",
    }

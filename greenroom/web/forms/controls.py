from typing import Any

from django import forms

from findings.spec import ControlSpec
from greenroom.web.forms.base import SpecForm, box, line, number
from intake.typed.lines import each_line
from interviews.materials import Material


class ControlForm(SpecForm[ControlSpec]):
    spec_type = ControlSpec

    kind = forms.CharField(widget=forms.HiddenInput)
    agreed = forms.DecimalField()  # The cost that was shown.
    text = box("Your own decoy", "If empty, the analyst writes one.")
    statements = box("Your own statements", "One to a line. If empty, the main findings.")
    vary = forms.CharField(required=False, widget=forms.HiddenInput)
    model = line("Model", placeholder="anthropic:claude-haiku-5-5")
    examples = box("Your own example answers", "One to a line.")
    temperature = number("Temperature", "From 0 to 2. The usual is 0.7.")

    def __init__(self, data: Any = None, survey: Material | None = None, **more: Any) -> None:
        super().__init__(data, **more)
        self.survey = survey

    def given(self) -> dict[str, Any]:
        given: dict[str, Any] = super().given() | {"survey": self.survey}
        del given["agreed"]
        for name in ("statements", "examples"):
            given[name] = each_line(given[name])
        return given

"""The forms that work on a report."""

from itertools import groupby
from typing import Any

from django import forms

from findings.excerpts import Line
from findings.models import Finding, Quote
from findings.spec import AskSpec, RenameSpec
from greenroom.web.forms.base import Form, SpecForm, box
from interviews.models import Turn


class AskForm(SpecForm[AskSpec]):
    spec_type = AskSpec
    question = box("Your question", placeholder="What did people say about price?")


class RenameForm(SpecForm[RenameSpec]):
    spec_type = RenameSpec
    claim = box("Wording", "The quotes are not checked again. Empty it to undo your wording.")


class MergeForm(Form):
    def __init__(self, finding: Finding, data: Any = None) -> None:
        super().__init__(data)
        others = finding.report.findings.filter(merged_into=None, removed=False)
        self.fields["into"] = forms.ModelChoiceField(
            others.exclude(pk=finding.pk), label="Merge into", empty_label="Choose a finding"
        )


class MarkForm(Form):
    edit = forms.ChoiceField(
        choices=[(e, e) for e in (Quote.Edit.CHOSEN, Quote.Edit.DROPPED)], required=False
    )


class SwapForm(Form):
    def __init__(self, lines: list[Line[Turn]], data: Any) -> None:
        super().__init__(data)
        self.lines = {_key(line): line for line in lines}
        choices = [
            (turn.question, [(_key(line), line.span.text) for line in said])
            for turn, said in groupby(lines, lambda line: line.turn)
        ]
        self.fields["sentence"] = forms.ChoiceField(choices=choices, widget=forms.RadioSelect)

    def line(self) -> Line[Turn]:
        return self.lines[self.cleaned_data["sentence"]]


def _key(line: Line[Turn]) -> str:
    return f"{line.turn.pk}-{line.span.start}"

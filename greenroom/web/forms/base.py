from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

from django import forms
from pydantic import BaseModel, ValidationError

from inference.errors import Misconfigured
from intake.errors import BadInput
from intake.typed.yaml_file import Place
from interviews.questionnaire import KINDS
from interviews.reading import MOST_SHOWN, causes

Spec = TypeVar("Spec", bound=BaseModel)

# The field for one of these keys holds its main part. The others have fields of their own.
MAIN_PART: dict[object, str] = {"survey": "questions", "groups": "size", "word_of_mouth": "news"}


def line(label: str, help: str = "", initial: object = None, **attrs: str) -> forms.CharField:
    widget = forms.TextInput(attrs)
    return forms.CharField(
        label=label, help_text=help, initial=initial, required=False, widget=widget
    )


def box(label: str, help: str = "", rows: int = 2, **attrs: str) -> forms.CharField:
    widget = forms.Textarea({"rows": rows, **attrs})
    return forms.CharField(label=label, help_text=help, required=False, widget=widget)


def number(label: str, help: str = "", initial: object = None) -> forms.CharField:
    """Text, as in a study file, so that the spec reads `33%` and `$10` here too."""
    return line(label, help, initial, inputmode="decimal")


class Form(forms.Form):
    @contextmanager
    def refusals(self, field: str | None = None) -> Iterator[None]:
        """Show a refusal on the form, beside what was typed."""
        try:
            yield
        except (BadInput, Misconfigured) as error:
            self.add_error(field, str(error))


class SpecForm(Form, Generic[Spec]):
    """A form that is valid when it makes a valid spec."""

    spec_type: type[Spec]
    spec: Spec

    def given(self) -> dict[str, Any]:
        """The fields, in the shape of the spec."""
        return dict(self.cleaned_data)

    def parsed(self, field: str, parse: Callable[[str], object]) -> object:
        with self.refusals(field):
            return parse(self.cleaned_data[field])
        return ""

    def clean(self) -> None:
        if self.errors:
            return
        try:
            given = self.given()
            if not self.errors:  # A box that could not be read would also seem to be empty.
                self.spec = self.spec_type.model_validate(given)
        except ValidationError as error:
            for place, cause in list(causes(error))[:MOST_SHOWN]:
                self._blame(place, cause)

    def _blame(self, place: Place, cause: str) -> None:
        cause = cause.replace("`", "")
        depth = next((n for n, part in enumerate(place) if part in self.fields), None)
        if depth is None:
            return self.add_error(None, f"This {' '.join(map(str, place)) or 'study'} {cause}")
        field, *within = place[depth:]
        if field in MAIN_PART and within:
            part, *within = within
            if part != MAIN_PART[field]:  # Then it has a field of its own.
                field = part
        names: list[str] = []
        for part in within:
            if isinstance(part, int):
                names.append(f"{'item' if names else 'Number'} {part + 1}")
            elif part not in ("ask", "text", *KINDS):  # Keys that nobody types into a box.
                names.append(part)
        self.add_error(str(field), f"{', '.join(names) or self[str(field)].label} {cause}")

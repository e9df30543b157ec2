"""Read what a researcher asks for, or say in plain words where and why it cannot be read."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path, PureWindowsPath
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from intake.errors import BadInput
from intake.files import File, read_file
from intake.typed.yaml_file import Document, Place
from interviews.questionnaire import SurveySpec
from interviews.study_spec import StudySpec, cannot_open

Spec = TypeVar("Spec", bound=BaseModel)
Opener = Callable[[str], File]

MOST_SHOWN = 10
WORDING = {
    "missing": "is missing or empty",
    "too_short": "is empty",
    "too_long": "is over the limit of {max_length:,}",
    "string_type": "must be text. Put it in quotes",
    "list_type": "must be a list. In YAML, put `- ` before each item",
    "dict_type": "must be `key: value` lines",
    "model_type": "must be `key: value` lines",
    "int_parsing": "must be a whole number",
    "float_parsing": "must be a number, such as 33.5",
    "decimal_parsing": "must be a number, such as 2.50",
    "greater_than": "must be more than {gt}",
    "greater_than_equal": "must be {ge:,g} or more",
    "less_than_equal": "is over the limit of {le:,.0f}",
    "bool_parsing": "must be yes or no",
    "enum": "must be {expected}",
    "literal_error": "must be {expected}",
    "value_error": "{error}",
}


def read_study_at(path: Path) -> StudySpec:
    """For somebody who may read this machine's files. Paths start from the study file's folder."""
    return read_study(
        read_file(path).data,
        str(path),
        lambda name: read_file(path.parent / name),
    )


def read_at(spec: type[Spec], path: Path) -> Spec:
    document = Document(read_file(path).data, str(path))
    return read(spec, document.value, lambda place: f"{document.locate(place)}: ")


def read_survey_at(path: Path) -> SurveySpec:
    """The file holds what would stand under a study file's `survey`."""
    document = Document(read_file(path).data, str(path))
    given = {"questions": document.value} if isinstance(document.value, list) else document.value
    return read(SurveySpec, given, lambda place: f"{document.locate(place)}: ")


def read_uploaded_study(study: File, others: Sequence[File]) -> StudySpec:
    """A path is only a name among the files that came with it."""
    paths: dict[str, str] = {}

    def among_the_others(path: str) -> File:
        name = PureWindowsPath(path).name
        found = [file for file in others if file.name == name]
        if len(found) > 1 or paths.setdefault(name, path) != path:
            raise BadInput(f"{name}: two files have this name. Rename one.")
        return found[0] if found else cannot_open(path)

    return read_study(study.data, study.name, among_the_others)


def read_study(data: bytes, name: str, open_file: Opener = cannot_open) -> StudySpec:
    """The files that it names are reached only through `open_file`."""
    document = Document(data, name)
    return read(StudySpec, document.value, lambda place: f"{document.locate(place)}: ", open_file)


def read(
    spec: type[Spec],
    given: object,
    locate: Callable[[Place], str] = lambda _: "",
    open_file: Opener = cannot_open,
) -> Spec:
    try:
        return spec.model_validate(given, context=open_file)
    except ValidationError as error:
        lines = [f"{locate(place)}{_name(place)} {cause}" for place, cause in causes(error)]
        raise BadInput("\n".join(lines[:MOST_SHOWN])) from None


def causes(error: ValidationError) -> Iterator[tuple[Place, str]]:
    """Each problem's place, and the rest of a sentence that begins with that place's name."""
    for detail in error.errors(include_input=False):
        context = detail.get("ctx", {})
        wording = WORDING.get(detail["type"])
        cause = wording.format(**context) if wording else detail["msg"]
        place = (*detail["loc"], *context.get("place", ()))
        yield place, cause if cause.endswith((".", "?")) else f"{cause}."


def _name(place: Place) -> str:
    path = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in place)
    return f"`{path[1:]}`" if path else "a study"

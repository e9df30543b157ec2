"""The report as a file."""

from pkgutil import resolve_name
from typing import NamedTuple

from findings.gathering import document
from intake.errors import BadInput
from interviews.models import Study


class Format(NamedTuple):
    name: str
    writer: str  # Imported when it is used, since each brings a library of its own.
    in_full: bool  # Whether it holds the transcripts.


FORMATS = {
    "pdf": Format("PDF", "pdf:write", in_full=False),
    "pptx": Format("PowerPoint", "deck:write", in_full=False),
    "docx": Format("Word", "word:write", in_full=False),
    "html": Format("HTML", "page:write", in_full=True),
    "md": Format("Markdown", "markdown:write", in_full=True),
    "xlsx": Format("Excel", "sheets:write_xlsx", in_full=True),
    "csv": Format("CSV", "sheets:write_csv", in_full=True),
    "json": Format("JSON", "data:write", in_full=True),
    "qdpx": Format("QDPX", "qdpx:write", in_full=True),
}


def export(study: Study, suffix: str) -> bytes:
    if (chosen := FORMATS.get(suffix.lower().lstrip("."))) is None:
        known = ", ".join(f".{name}" for name in FORMATS)
        raise BadInput(f"The file's suffix picks the format, and must be one of {known}.")
    write = resolve_name(f"findings.formats.{chosen.writer}")
    return bytes(write(document(study, in_full=chosen.in_full)))

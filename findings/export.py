"""The report as a file."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import partial

import jinja2

from findings import wording
from findings.document import Document, document
from findings.phrases import Phrases
from intake.errors import BadInput
from interviews.models import Study

# Only what could take effect is escaped, so that the file also reads well as plain text.
MARKDOWN_SYNTAX = re.compile(
    r"[\\`*\[\]<|~]|(?<!\w)_|_(?!\w)|&(?=#?\w+;)|^[#>+=-]|(?<=\s)#+$|\$(?!\d)"
)


def _as_markdown_text(value: object) -> str:
    text = MARKDOWN_SYNTAX.sub(r"\\\g<0>", " ".join(str(value).split()))
    return re.sub(r"^(\d+)([.)] )", r"\1\\\2", text)


_environment = partial(
    jinja2.Environment,
    loader=jinja2.PackageLoader("findings", "formats"),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)


def _render(environment: jinja2.Environment, name: str, doc: Document) -> bytes:
    transcripts = defaultdict(list)
    for turn in doc.turns:
        transcripts[turn.person].append(turn)
    people = {person.id: person for person in doc.people}
    template = environment.get_template(name)
    say = wording.wording_of(doc.fieldwork)
    values = {"say": say, "wording": wording, "state": _state(doc, say)}
    return template.render(values, doc=doc, people=people, transcripts=transcripts).encode()


def _state(doc: Document, say: Phrases) -> str:
    if not doc.fieldwork:
        return say("no_report", status=doc.status)
    if doc.out_of_date:
        return say("out_of_date")
    return "" if doc.findings else say("no_findings")


FORMATS: dict[str, Callable[[Document], bytes]] = {
    "html": partial(_render, _environment(autoescape=True), "report.html"),
    "md": partial(_render, _environment(finalize=_as_markdown_text), "report.md"),
    "json": lambda doc: doc.model_dump_json(indent=2).encode(),
}


def export(study: Study, suffix: str) -> bytes:
    if (write := FORMATS.get(suffix.lower().lstrip("."))) is None:
        known = ", ".join(f".{name}" for name in FORMATS)
        raise BadInput(f"The file's suffix picks the format, and must be one of {known}.")
    return write(document(study))

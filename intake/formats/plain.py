"""Plain text, which may have been typed with Markdown's headings."""

import re
from collections.abc import Iterator

from intake.files import File
from intake.layout import STEP, Line

HEADING = re.compile(r"#{1,6} ")


def read(file: File) -> Iterator[Line]:
    return typed_lines(file.text())


def typed_lines(text: str) -> Iterator[Line]:
    follows = False
    for typed in text.expandtabs(STEP).splitlines():
        if words := " ".join(typed.split()):
            hashes = HEADING.match(words)
            indent = len(typed) - len(typed.lstrip())
            yield Line(words[hashes.end() if hashes else 0 :], indent, "", bool(hashes), follows)
        follows = bool(words)

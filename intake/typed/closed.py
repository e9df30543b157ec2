"""Closed questions as they are typed into a box: each with a mark, and its options under it."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from intake.errors import BadInput
from intake.layout import Line, with_typed_marker

MARKS = {
    "one": "one_of",
    "any": "any_of",
    "rank": "rank",
    "scale": "scale",
    "number": "number",
    "price range": "van_westendorp",
    "prices": "gabor_granger",
    "id": "id",
    "show": "show",
}
MARK = re.compile(rf"\[\s*({'|'.join(MARKS)})\b:?\s*([^\[\]]*?)\s*\]", re.IGNORECASE)
STRAY_MARK = re.compile(r"(\[[^\[\]]*\])$")
SKIP = re.compile(r"\s*\[\s*skip to\s+([^\[\]]+?)\s*\]$", re.IGNORECASE)
WITH_OPTIONS = ("one_of", "any_of", "rank", "scale", "gabor_granger")
UNSTATED = {"number": "any", "van_westendorp": "dollars", "show": "concept"}


def read_closed(text: str) -> list[dict[str, Any]]:
    """An option is indented, or has a bullet or a letter. A question with no mark takes one."""
    typed: list[tuple[str, list[str]]] = []
    for line in filter(str.strip, text.splitlines()):
        item = with_typed_marker(Line(line.strip()))
        lettered = bool(typed) and line.strip()[0].lower() == chr(ord("a") + len(typed[-1][1]))
        if item.marker == "letter" and not lettered:  # “J. Crew” keeps its J.
            item = Line(line.strip())
        is_an_option = line[0].isspace() or item.marker in ("bullet", "letter")
        if typed and is_an_option and not MARK.search(line):
            typed[-1][1].append(item.text)
        else:
            typed.append((item.text, []))
    return [_question(*parts) for parts in typed]


def write_closed(questions: Iterable[Mapping[str, Any]]) -> str:
    lines = []
    for question in questions:
        given = {mark: question[key] for mark, key in MARKS.items() if question.get(key)}
        marks = (f"[{m}]" if isinstance(v, list) else f"[{m} {v}]" for m, v in given.items())
        lines.append(" ".join([*question["ask"].split(), *marks]))
        for option in next((value for value in given.values() if isinstance(value, list)), []):
            lines.append(f"    - {' '.join(option.split())}")
            if target := question.get("skip", {}).get(option):
                lines[-1] += f" [skip to {target}]"
    return "\n".join(lines)


def _question(line: str, options: list[str]) -> dict[str, Any]:
    marks = {MARKS[mark.lower()]: value for mark, value in MARK.findall(line)}
    question: dict[str, Any] = {key: value or UNSTATED.get(key, "") for key, value in marks.items()}
    ask = " ".join(MARK.sub("", line).split())
    if stray := STRAY_MARK.search(ask):
        marks_are = ", ".join(f"[{mark}]" for mark in MARKS)
        raise BadInput(f"{stray[1]} is not a mark. Use one of {marks_are}.")
    kind = next((key for key in marks if key not in ("id", "show")), "one_of")
    if options and (kind not in WITH_OPTIONS or marks.get(kind)):
        raise BadInput(f"“{ask[:60]}” takes no options under it.")
    if not options and not question.get(kind):
        raise BadInput(
            f"Indent the options under “{ask[:60]}”, or add a mark such as [scale likely]."
        )
    skips = {SKIP.sub("", option): found[1] for option in options if (found := SKIP.search(option))}
    listed = {kind: [SKIP.sub("", option) for option in options]} if options else {}
    return question | listed | {"ask": ask, "skip": skips}

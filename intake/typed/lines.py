"""Questions, quotas and facts as people type or paste them into a box: one to a line."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from intake.errors import BadInput
from intake.layout import BULLETS, Line, with_typed_marker
from intake.slots import MARK, shows_only

BULLET = re.compile(rf"^(?:[{BULLETS}]|Q?\d{{1,3}}[.)]|Q\d{{1,3}}:)\s+")
SHARE = re.compile(r"(?<![\d.,])(\d+(?:[.,]\d+)?)\s*%\)?")


def read_question(line: str) -> dict[str, str]:
    marks = {k: v for match in MARK.finditer(line) for k, v in match.groupdict().items() if v}
    return {"ask": BULLET.sub("", MARK.sub("", line).strip()), **marks}


def read_questions(text: str) -> list[dict[str, Any]]:
    """A line that is indented under a question is a probe that the Director may use."""
    questions: list[dict[str, Any]] = []
    margin, mark = 0, ""
    for line in filter(str.strip, text.expandtabs().splitlines()):
        indent = len(line) - len(line.lstrip())
        if shows_only(line):  # It belongs to the next question.
            mark = line
        elif questions and indent > margin + 1:
            probe = with_typed_marker(Line(line.strip())).text
            questions[-1].setdefault("follow_ups", []).append(probe)
        else:
            questions.append(read_question(line + mark))
            margin, mark = indent, ""
    if mark:
        raise BadInput(f"Put {mark.strip()} after the question that shows it, on the same line.")
    return questions


def write_questions(questions: Iterable[Mapping[str, Any]]) -> str:
    return "\n".join(
        " ".join(question["ask"].split())
        + (" [show concept]" if question.get("show") else "")
        + ("" if question.get("probes") is None else f" [probes {question['probes']}]")
        + "".join(f"\n    - {' '.join(probe.split())}" for probe in question.get("follow_ups", []))
        for question in questions
    )


def each_line(text: str) -> list[str]:
    return [BULLET.sub("", line.strip()) for line in text.splitlines() if line.strip()]


def read_facts(text: str, example: str = "occupation: nurse") -> dict[str, str]:
    return dict(_named_lines(text, example))


def write_facts(facts: Mapping[str, str]) -> str:
    return "\n".join(f"{name}: {' '.join(value.split())}" for name, value in facts.items())


def read_quotas(text: str) -> dict[str, dict[str, str]]:
    example = "age: 25-44 50%, 45-70 50%"
    quotas = {}
    for name, line in _named_lines(text, example):
        *parts, rest = SHARE.split(line)
        groups = [group.strip(" \t,;:=(") for group in parts[::2]]
        if rest.strip(" ,;.") or not all(groups):
            raise BadInput(f"Give each group of “{name}” a name and a per cent, as in “{example}”.")
        if len(set(groups)) < len(groups):
            raise BadInput(f"“{name}” has the same group twice.")
        quotas[name] = dict(zip(groups, (p.replace(",", ".") for p in parts[1::2]), strict=True))
    return quotas


def write_quotas(quotas: Mapping[str, Mapping[str, float]]) -> str:
    return "\n".join(
        f"{name}: " + ", ".join(f"{group} {share:g}%" for group, share in shares.items())
        for name, shares in quotas.items()
    )


def _named_lines(text: str, example: str) -> Iterator[tuple[str, str]]:
    seen = set()
    for line in filter(str.strip, text.splitlines()):
        name, _, value = map(str.strip, BULLET.sub("", line.strip()).partition(":"))
        if not name or not value:
            raise BadInput(f"Write “{line.strip()[:60]}” with a colon, as in “{example}”.")
        if name.lower() in seen:
            raise BadInput(f"“{name}” is there twice.")
        seen.add(name.lower())
        yield name, value

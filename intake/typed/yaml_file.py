"""YAML in which every value stays the text that was typed: `No`, `10:30` and `{name}` alike."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any, NoReturn, cast

import yaml

from intake.errors import BadInput

Place = tuple[str | int, ...]
QUOTE_IT = "If this is text, put it in quotes."
DEEPEST = 12
# `#1` or `# of visits?` is part of a sentence, which YAML would silently cut there.
NOT_A_COMMENT = re.compile(r"[ \t]+#(?:[^\s#].*|.*\?[ \t]*)$", re.MULTILINE)
# How JSON writes an emoji, which is the one thing in it that YAML cannot read.
ESCAPED_PAIR = re.compile(r"\\u[dD][89abAB][\da-fA-F]{2}\\u[dD][c-fC-F][\da-fA-F]{2}")
SPLIT_NUMBER, QUOTED = re.compile(r"\d,\d"), re.compile(r"\"[^\"]*\"|'[^']*'")


def write_yaml(value: object) -> str:
    return yaml.dump(value, Dumper=yaml.CSafeDumper, sort_keys=False, allow_unicode=True)


class MaybeText(dict[str, object]):
    """What YAML reads as a mapping but may be a sentence, such as `Think back: what broke?`."""

    typed: str


class Document:
    """A file's value, made of text, lists and mappings, and the line of each part."""

    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        self._lines: dict[Place, int] = {}
        try:
            # YAML and JSON allow the same encodings.
            self._text = "\n".join(data.decode(json.detect_encoding(data)).splitlines())
        except UnicodeDecodeError as error:
            line = data.count(b"\n", 0, error.start) + 1
            self._refuse(line, "this is not UTF-8 text. Save the file as UTF-8.")
        if self._text.lstrip().startswith("{"):
            self._text = ESCAPED_PAIR.sub(lambda pair: json.loads(f'"{pair[0]}"'), self._text)
        self._events: Iterator[Any] = yaml.parse(self._text, yaml.CBaseLoader)
        try:
            self.value = self._read_stream()
        except yaml.MarkedYAMLError as error:
            self._refuse_syntax(error)
        except yaml.YAMLError:
            raise BadInput(f"{name}: this is not a text file.") from None

    def locate(self, place: Sequence[str | int]) -> str:
        """The file and line of a part, or of the nearest part around it."""
        found: Place = ()
        for part in place:  # A short form leaves out a level, such as `questions`.
            if (*found, part) in self._lines:
                found += (part,)
        return f"{self.name}, line {self._lines[found]}" if found else self.name

    def _read_stream(self) -> object:
        next(self._events)
        if isinstance(next(self._events), yaml.StreamEndEvent):
            raise BadInput(f"{self.name}: the file is empty.")
        value = self._read(next(self._events), ())
        for event in self._events:
            if getattr(event, "value", ""):
                self._refuse(event.start_mark.line + 1, "a second document starts after `---`.")
        return value

    def _read(self, event: Any, place: Place) -> object:
        line = self._lines.setdefault(place, event.start_mark.line + 1)
        if len(place) > DEEPEST:
            self._refuse(line, "this is nested too deeply.")
        if getattr(event, "anchor", None) or getattr(event, "tag", None):
            self._refuse(line, f"a value cannot start with *, & or !. {QUOTE_IT}")
        self._end = event.end_mark
        if isinstance(event, yaml.ScalarEvent):
            if not event.style and (cut := NOT_A_COMMENT.match(self._text, self._end.index)):
                self._refuse(
                    self._end.line + 1,
                    f"`{cut[0].strip()}` would be dropped as a comment. {QUOTE_IT} "
                    "If it is a comment, put it on its own line.",
                )
            return event.value
        if isinstance(event, yaml.MappingStartEvent):
            return self._read_mapping(event, place)
        items: list[object] = []
        start: Any = event
        while not isinstance(event := next(self._events), yaml.SequenceEndEvent):
            items.append(self._read(event, (*place, len(items))))
        typed = (
            self._text[start.start_mark.index : cast(Any, event).end_mark.index]
            if start.flow_style
            else ""
        )
        if (
            all(isinstance(item, str) for item in items)
            and ", " in typed
            and SPLIT_NUMBER.search(QUOTED.sub("", typed))
        ):
            self._refuse(
                line, "a comma inside a number splits it in two. Put the number in quotes."
            )
        return items

    def _read_mapping(self, start: Any, place: Place) -> dict[str, object]:
        mapping = MaybeText()
        while not isinstance(event := next(self._events), yaml.MappingEndEvent):
            line = event.start_mark.line + 1
            key = str(self._read(event, place))
            if key in mapping:
                self._refuse(line, f"`{key}` appears twice.")
            self._lines[*place, key] = line
            mapping[key] = self._read(next(self._events), (*place, key))
        if start.flow_style:
            self._end = event.end_mark
        if len(mapping) != 1 or self._end.line != start.start_mark.line:
            return dict(mapping)
        mapping.typed = self._text[start.start_mark.index : self._end.index]
        return mapping

    def _refuse_syntax(self, error: yaml.MarkedYAMLError) -> NoReturn:
        lines = self._text.split("\n")
        mark = error.context_mark if "scanning" in (error.context or "") else error.problem_mark
        number = min(mark.line if mark else 0, len(lines) - 1)
        hint = "Check the indentation, and put quotes around text with `: ` or a leading symbol."
        if "\t" in lines[number]:
            hint = "Use spaces, not tabs."
        self._refuse(number + 1, f"this is not valid YAML ({error.problem}). {hint}")

    def _refuse(self, line: int, cause: str) -> NoReturn:
        raise BadInput(f"{self.name}, line {line}: {cause}") from None

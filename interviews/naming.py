"""Whom a researcher means by a name, an id, a stance or a quota's group."""

import re
from collections import defaultdict
from collections.abc import Sequence

from intake.errors import BadInput
from interviews.models import Study
from personas.models import Persona


def _plain(name: str) -> str:
    return " ".join(name.casefold().replace(":", ": ").split())


class Roll:
    def __init__(self, study: Study) -> None:
        self.people = list(study.panel.people.filter(error=""))
        self._named: dict[str, list[Persona]] = defaultdict(list)
        self._segments: dict[str, list[Persona]] = defaultdict(list)
        for person in self.people:
            for name in {_plain(person.name), str(person.pk)}:
                self._named[name].append(person)
            groups = (f"{quota}: {group}" for quota, group in person.segments.items())
            for segment in (person.stance, f"{person.stance}s", *groups):
                self._segments[_plain(segment)].append(person)

    def find(self, names: Sequence[str]) -> list[Persona]:
        """No names means everybody."""
        return list(dict.fromkeys(p for name in names for p in self._meant(name))) or self.people

    def _meant(self, name: str) -> list[Persona]:
        if segment := self._segments.get(_plain(name)):
            return segment
        several = [part for part in re.split(r"[,;]", name) if part.strip()]
        if len(several) > 1 and _plain(name) not in self._named:
            return self.find(several)
        return [self._one(name)]

    def _one(self, name: str) -> Persona:
        words = set(_plain(name).split())
        found = self._named.get(_plain(name)) or [
            person for person in self.people if words and words <= set(_plain(person.name).split())
        ]
        if len(found) == 1:
            return found[0]
        if found:
            ids = ", ".join(f"{person.pk} ({person})" for person in found[:20])
            raise BadInput(
                f"More than one person is called “{name}”. Give a whole name or an id: {ids}."
            )
        known = [*[p.name for p in self.people if p.name][:20], *list(self._segments)[:20]]
        refusal = f"Nobody in this study is called “{name}”. There are: {', '.join(known)}."
        if not all(person.name for person in self.people):
            refusal += " People get their names when they are cast, so name them after that."
        raise BadInput(refusal)

"""A customer list, less whatever would identify a customer."""

import random
import re
from collections.abc import Sequence
from typing import Annotated, Literal

from intake.columns import (
    MOST_GROUPS,
    NAMES,
    holds_amounts,
    in_groups,
    is_a_name,
    may_hold_names,
    why_private,
)
from intake.contacts import without_contacts
from intake.files import File
from intake.names import name_parts
from intake.pseudonyms import Disguise
from intake.tables import Table, read_table
from interviews.fields import MOST_PEOPLE, Lower, Required, Typed
from interviews.loading.entry import PrivateEntry
from interviews.materials import CustomerList

MIXED_BY = 4  # Columns, unless a researcher chooses them.

Columns = dict[str, Sequence[str]]


class ListEntry(PrivateEntry):
    use: Annotated[Literal["people", "mix"], Lower] = "people"
    sheet: Typed = ""
    columns: list[Required] = []

    def load(self, file: File) -> CustomerList:
        return self.of(file, read_table(file, self.sheet))

    def of(self, file: File, table: Table) -> CustomerList:
        sample = table.rows
        if len(sample) > MOST_PEOPLE:
            sample = random.Random(0).sample(sample, MOST_PEOPLE)
        columns: Columns = dict(zip(table.columns, zip(*sample, strict=True), strict=True))
        private = {name: why for name in columns if (why := why_private(name, columns[name]))}
        kept = self._chosen(file, columns, private)
        names = [columns[name] for name in private if private[name] == NAMES and name not in kept]
        if any(" " in name and is_a_name(name) for name in private if private[name] == NAMES):
            file.refuse("its first row is a person. Add a header row")
        free = {name for name, cells in kept.items() if may_hold_names(name, cells)}
        disguise = Disguise(
            "\n".join(sorted({cell for name in free for cell in kept[name]})),
            sorted({cell for cells in names for cell in cells if free}),
            self.keep,
        )

        def hidden(name: str) -> Sequence[str]:
            if name in free:
                return [
                    disguise(_unnamed(*cells)) for cells in zip(kept[name], *names, strict=True)
                ]
            if holds_amounts(name, kept[name]):
                return kept[name]
            return [without_contacts(cell, disguise.removed) for cell in kept[name]]

        rows = list(filter(any, zip(*map(hidden, kept), strict=True)))
        if not rows:
            file.refuse("nothing is left of it once names and contact details are removed")
        return CustomerList(
            **self.model_dump(include={"use", "sheet"}),
            file=self.name,
            columns=[without_contacts(name, disguise.removed) for name in kept],
            rows=rows,
            total=len(table.rows) - (len(sample) - len(rows)),
            withheld={n: private.get(n, "Not chosen") for n in table.columns if n not in kept},
            **self.traces(disguise),
        )

    def _chosen(self, file: File, columns: Columns, private: dict[str, str]) -> Columns:
        known = {name.casefold(): name for name in columns}
        for name in self.columns:
            if name.casefold() not in known:
                file.refuse(f"no column is called “{name}”. It has {'; '.join(list(columns)[:40])}")
        asked = [known[name.casefold()] for name in self.columns]
        names = asked or [name for name in columns if name not in private]
        if self.use == "people":
            return {name: columns[name] for name in names}
        grouped = {name: groups for name in names if (groups := in_groups(columns[name]))}
        if scattered := [name for name in asked if name not in grouped]:
            file.refuse(f"“{scattered[0]}” has more than {MOST_GROUPS} values, so it gives no mix")
        if not grouped:
            file.refuse("no column sorts the rows into a few groups, so it gives no mix")
        # Facts about people have shorter headers than the questions put to them.
        return {name: grouped[name] for name in asked or sorted(grouped, key=len)[:MIXED_BY]}


def _unnamed(cell: str, *own_names: str) -> str:
    """A note on a customer may name them, and their pseudonym is not known yet."""
    parts = [
        part for name in own_names for part in name_parts(name) if part.lower() in cell.lower()
    ]
    for part in parts:
        cell = re.sub(rf"\b(?:{part}|{part.title()}|{part.upper()})\b", "(name removed)", cell)
    return cell

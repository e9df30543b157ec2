"""A customer list, less whatever would identify a customer."""

import random
import re
from collections.abc import Sequence
from typing import Annotated, Literal

from intake.files import File
from intake.privacy.columns import (
    MOST_GROUPS,
    NAMES,
    freely_written,
    holds_a_known_name,
    holds_amounts,
    private_columns,
)
from intake.privacy.contacts import without_contacts
from intake.privacy.names import name_parts
from intake.privacy.pseudonyms import Disguise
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
        private = private_columns(columns)
        kept = self._chosen(file, columns, private)
        of_names = [name for name in private if private[name] == NAMES]
        if any(" " in name and holds_a_known_name(name) for name in of_names):
            file.refuse("its first row is a person. Add a header row")
        rows, disguise = self._disguised(kept, [columns[n] for n in of_names if n not in kept])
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

    def _disguised(
        self, kept: Columns, names: list[Sequence[str]]
    ) -> tuple[list[tuple[str, ...]], Disguise]:
        """The rows that are kept, with no name from the columns that are not."""
        free = {name: freely_written(name, cells) for name, cells in kept.items()}
        written = sorted(set().union(*free.values()))
        people = sorted(set().union(*names)) if written else []
        disguise = Disguise("\n".join(written), people, self.keep)

        def hidden(name: str) -> Sequence[str]:
            if holds_amounts(name, kept[name]):
                return kept[name]
            return [
                disguise(_unnamed(cell, own))
                if cell in free[name]
                else without_contacts(cell, disguise.removed)
                for cell, *own in zip(kept[name], *names, strict=True)
            ]

        return list(filter(any, zip(*map(hidden, kept), strict=True))), disguise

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


def in_groups(cells: Sequence[str]) -> list[str] | None:
    """Each cell's group, or None if there would be too many. Ages go by decade."""
    filled = set(cells) - {""}
    ages = {cell for cell in filled if re.fullmatch(r"1[3-9]|[2-9]\d|10\d", cell)}
    if len(filled) > MOST_GROUPS and len(ages) > 0.8 * len(filled):
        return [f"{cell[:-1]}0-{cell[:-1]}9" if cell in ages else "" for cell in cells]
    return list(cells) if 0 < len(filled) <= MOST_GROUPS else None


def _unnamed(cell: str, own_names: list[str]) -> str:
    """A note on a customer may name them, and their pseudonym is not known yet."""
    parts = [
        part for name in own_names for part in name_parts(name) if part.lower() in cell.lower()
    ]
    for part in parts:
        cell = re.sub(rf"\b(?:{part}|{part.title()}|{part.upper()})\b", "(name removed)", cell)
    return cell

"""A customer list, less whatever would identify a customer."""

import random
import re
from collections.abc import Sequence
from functools import cache
from typing import Annotated, Literal

from intake.columns import MOST_GROUPS, NAMES, in_groups, why_private
from intake.files import File
from intake.pseudonyms import Disguise, name_parts
from intake.tables import Table, read_table
from interviews.fields import MOST_PEOPLE, Lower, Required, Typed
from interviews.loading.entry import Entry
from interviews.materials import CustomerList

MIXED_BY = 4  # Columns, unless a researcher chooses them.

Columns = dict[str, Sequence[str]]


class ListEntry(Entry):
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
        disguise = Disguise("\n".join(sorted({cell for cells in kept.values() for cell in cells})))
        hidden = cache(disguise)
        rows = [
            [hidden(_unnamed(cell, row[len(kept) :])) for cell in row[: len(kept)]]
            for row in zip(*kept.values(), *names, strict=True)
            if any(row[: len(kept)])
        ]
        if not rows:
            file.refuse("nothing is left of it once names and contact details are removed")
        return CustomerList(
            **self.model_dump(include={"use", "sheet"}),
            file=self.name,
            columns=list(map(disguise, kept)),
            rows=rows,
            total=len(table.rows) - (len(sample) - len(rows)),
            withheld={n: private.get(n, "Not chosen") for n in table.columns if n not in kept},
            removed=disguise.removed,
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


def _unnamed(cell: str, own_names: Sequence[str]) -> str:
    """A note on a customer may name them, however rare the name."""
    if " " not in cell:
        return cell
    parts = [
        part for name in own_names for part in name_parts(name) if part.lower() in cell.lower()
    ]
    for part in parts:
        cell = re.sub(rf"\b(?:{part}|{part.title()}|{part.upper()})\b", "(name removed)", cell)
    return cell

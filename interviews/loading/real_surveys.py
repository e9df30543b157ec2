"""A real survey, parted into what simulated people are told and what is hidden from them."""

import re
from collections import Counter

from intake.files import File
from intake.privacy.columns import MOST_GROUPS
from intake.tables import Table, read_table
from interviews.fields import Required, Typed
from interviews.loading.entry import Entry
from interviews.loading.lists import ListEntry
from interviews.materials import RealSurvey

DEMOGRAPHIC = re.compile(
    r"(?i)(?:\b|_)(?:gender|sex|age|income|education|degree|location|region|state|race|ethnicity"
    r"|marital|occupation|employment)(?:\b|_)"
)
AN_OPINION = re.compile(r"(?i)(?!what(?: is|'s) your).*\?")
MOST_HIDDEN = 30
LONGEST_LABEL = 6  # Words. A longer header is a question.


class RealSurveyEntry(Entry):
    sheet: Typed = ""
    known: list[Required] = []
    hidden: list[Required] = []

    def load(self, file: File) -> RealSurvey:
        return self.of(file, read_table(file, self.sheet))

    def of(self, file: File, table: Table) -> RealSurvey:
        safe = ListEntry(file=self.file).of(file, table)
        names = {name.casefold(): name for name in safe.columns}
        if unknown := [name for name in self.known + self.hidden if name.casefold() not in names]:
            file.refuse(f"no column that may be sent is called “{unknown[0]}”")
        known, hidden = (
            [names[n.casefold()] for n in given] for given in (self.known, self.hidden)
        )
        if both := set(known) & set(hidden):
            file.refuse(f"“{min(both)}” cannot be both known and hidden")
        known = known or [
            name
            for name in safe.columns
            if DEMOGRAPHIC.search(name)
            and not AN_OPINION.match(name)
            and len(name.split()) <= LONGEST_LABEL
            and name not in hidden
        ]
        cells = dict(zip(safe.columns, zip(*safe.rows, strict=True), strict=True))
        closed = [name for name in cells if name not in known and _is_closed(cells[name])]
        if open_ended := [name for name in hidden if name not in closed]:
            file.refuse(f"“{open_ended[0]}” is not a choice among 2 to {MOST_GROUPS} answers")
        if not (hidden := (hidden or closed)[:MOST_HIDDEN]):
            file.refuse("it has no closed question to hide")
        rows = list(zip(*(cells[name] for name in known + hidden), strict=True))
        if not any(any(row[: len(known)]) and any(row[len(known) :]) for row in rows):
            file.refuse("say which columns are `known`, such as age and gender")
        return RealSurvey(file=self.name, known=known, hidden=hidden, rows=rows)


def _is_closed(cells: tuple[str, ...]) -> bool:
    counts = Counter(filter(None, cells))
    distinct = len({" ".join(cell.casefold().split()).rstrip(".") for cell in counts}) == len(
        counts
    )
    return distinct and 2 <= len(counts) <= min(MOST_GROUPS, counts.total() // 2)

"""A customer list or a survey export: find the header, and name each column once."""

import re
from collections import Counter
from itertools import takewhile, zip_longest
from typing import NamedTuple

from intake.files import LONGEST_FIELD, File, LeftOut
from intake.vetting import vet

SUFFIXES = (".csv", ".tsv", ".xlsx", ".txt")
LOOKED_AT, MOST_COLUMNS, MOST_CELLS = 100, 2_000, 20_000_000
LONGEST_FOOTER = 5  # Rows.
NO_SUBHEADING = {"", "Response", "Open-Ended Response"}  # SurveyMonkey's.
QUALTRICS_CODES = {"StartDate", "ResponseId", "V1"}
QUALTRICS_WORDS = {"Start Date", "Response ID", "ResponseID"}
A_VALUE = re.compile(r"[^\s@]+@[^\s@]+\.\w+|(?!(?:19|20)\d\d$)\d[\d.,/-]+")
DIGIT, BREAK = re.compile(r"\d"), re.compile(r"<br ?/?>")
TOTAL = re.compile(r"(?i)(?:grand |sub)?totals?:?|sum|summe|gesamt|`+")


class Table(NamedTuple):
    columns: list[str]
    rows: list[list[str]]
    left_out: list[LeftOut]


class Row(NamedTuple):
    line: int
    cells: list[str]
    after_gap: bool

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")

    def left_out(self, why: str) -> LeftOut:
        return LeftOut(why, ", ".join(filter(None, self.cells)))


def read_table(file: File, sheet: str = "") -> Table:
    if not (rows := _filled_rows(file, sheet)):
        file.refuse("the file is empty")
    start = _header_at(rows[:LOOKED_AT])
    names, height = _header(file, rows[start : start + 3])
    header, body = rows[start], rows[start + height :]
    left_out = [row.left_out("A title") for row in rows[:start]]
    if body and not body[0].cells[0] and len(_words_over_numbers(body)) == body[0].filled:
        left_out.append(body.pop(0).left_out("Units"))
    above_any_footer = body[: max(2, len(body) - LONGEST_FOOTER)]
    if start and not header.after_gap and any(len(row.cells) == 1 for row in above_any_footer):
        file.refuse("this is a title, or the header of one column. Save it as .xlsx", rows[0].line)
    while body and _is_a_footer(body, header):
        left_out.insert(start, body.pop().left_out("A footer"))
    left_out += [row.left_out("The header again") for row in body if row.cells == header.cells]
    if not (body := [row for row in body if row.cells != header.cells]):
        file.refuse("there is a header, but no row under it")
    _check_sizes(file, [header, *body], width := len(names))
    cells = [row.cells[:width] + [""] * (width - len(row.cells)) for row in body]
    used = [x for x, name in enumerate(names) if name or any(row[x] for row in cells)]
    if len(used) < width:
        cells = [[row[x] for x in used] for row in cells]
    named = [names[x] or f"Column {number}" for number, x in enumerate(used, 1)]
    return Table(_distinct(named), cells, left_out)


def _filled_rows(file: File, sheet: str) -> list[Row]:
    vet(file, "a customer list", SUFFIXES)
    if file.suffix == ".xlsx":
        from intake.formats import excel

        numbered = excel.read(file, sheet)
    else:
        from intake.formats import delimited

        numbered = delimited.read(file)
    rows, gap = [], False
    for line, cells in numbered:
        if any(cells):
            rows.append(Row(line, cells, gap))
        gap = not any(cells)
    return rows


def _header_at(rows: list[Row]) -> int:
    titles = takewhile(lambda index: _is_a_title(rows, index), range(len(rows) - 1))
    return len(list(titles))


def _is_a_title(rows: list[Row], index: int) -> bool:
    """It is narrower than the table, and has some other sign of being no header."""
    row, below, widest = rows[index], rows[index + 1], max(row.filled for row in rows)
    first = next(filter(None, row.cells))
    only_an_index = not row.cells[0] and row.filled == widest - 1 == len(row.cells) - 1
    if row.filled >= widest or only_an_index or _has_subheadings(row, below):
        return first.startswith("sep=")
    double_spaced = len(rows) > 2 and all(row.after_gap for row in rows[2:])
    over_a_header = row.filled < below.filled and (
        below.filled - row.filled > 1 or _words_over_numbers(rows[index + 1 :])
    )
    return bool(
        row.filled == 1
        or row.filled * 3 <= widest
        or first.endswith(":")
        or first.startswith("#")
        or (below.after_gap and not double_spaced)
        or (over_a_header and not any(map(A_VALUE.fullmatch, below.cells)))
    )


def _words_over_numbers(rows: list[Row]) -> list[str]:
    """The first row's cells that have no digit, in columns where every later cell has one."""
    columns = zip_longest(*(row.cells for row in rows[:LOOKED_AT]), fillvalue="")
    return [
        top
        for top, *under in columns
        if top
        and not DIGIT.search(top)
        and any(under)
        and all(map(DIGIT.search, filter(None, under)))
    ]


def _has_subheadings(row: Row, below: Row) -> bool:
    """SurveyMonkey's second row has nothing under the respondent's id."""
    if below.cells[0] or not row.cells[0] or row.filled < 2:
        return False
    pairs = list(zip_longest(row.cells, below.cells, fillvalue=""))
    spans = any(sub and not name for name, sub in pairs)
    return any(NO_SUBHEADING.intersection(below.cells)) or (spans and "Respondent" in row.cells[0])


def _header(file: File, rows: list[Row]) -> tuple[list[str], int]:
    """The columns' names, and how many rows they take."""
    first, second, third = (
        [" ".join(BREAK.sub(" ", c).split()) for c in r.cells] for r in (rows + rows[-1:] * 2)[:3]
    )
    pairs = list(zip_longest(first, second, fillvalue=""))
    if any(cell.startswith('{"ImportId"') for cell in third):
        return [words or code for code, words in pairs], 3
    if QUALTRICS_CODES.intersection(first) and QUALTRICS_WORDS.intersection(second):
        return [words or code for code, words in pairs], 2
    if len(rows) > 1 and _has_subheadings(rows[0], rows[1]):
        names, question = [], ""
        for name, sub in pairs:
            question = name or question
            names.append(name if sub in NO_SUBHEADING else f"{question} ({sub})")
        return names, 2
    numbers_its_questions = "9" in first  # So that “10” is no value.
    if (value := next(filter(A_VALUE.fullmatch, first), None)) and not numbers_its_questions:
        file.refuse(f"“{value}” is no name for a column. Add a header row", rows[0].line)
    return first, 1


def _is_a_footer(body: list[Row], header: Row) -> bool:
    last = body[-1]
    if last.filled < header.filled and TOTAL.fullmatch(next(filter(None, last.cells))):
        return True
    tail = reversed(body[-LONGEST_FOOTER:])
    notes = next((row for row in tail if row.after_gap or row.filled > 1), None)
    return header.filled > 1 and len(body) > 1 and bool(notes and notes.filled == 1)


def _check_sizes(file: File, rows: list[Row], width: int) -> None:
    if width > MOST_COLUMNS or width * len(rows) > MOST_CELLS:
        file.refuse(f"a list may have {MOST_COLUMNS:,} columns and {MOST_CELLS:,} cells at most")
    for line, cells, _ in rows:
        if any(cells[width:]):
            file.refuse(
                f"this row has {len(cells)} cells, and the header has {width}. "
                "Put quotes around a cell that holds the separator",
                line,
            )
        if max(map(len, cells)) > LONGEST_FIELD:
            file.refuse(f"a cell is over the limit of {LONGEST_FIELD:,} characters", line)


def _distinct(names: list[str]) -> list[str]:
    taken, seen, distinct = set(names), Counter[str](), []
    for name in names:
        seen[name] += 1
        while seen[name] > 1 and f"{name} ({seen[name]})" in taken:
            seen[name] += 1
        distinct.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return distinct

"""CSV and Excel: a row for every turn. No text is read as a formula, and none is cut."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO, StringIO
from itertools import zip_longest

import xlsxwriter

from findings.document import Document
from intake.errors import BadInput

Row = Sequence[str | float]

# Excel keeps 32,767 UTF-16 units of a cell, and an emoji takes two.
CELL_UNITS, PIECE = 32_000, 16_000
FORMULA_SIGNS = ("=", "+", "-", "@")
WIDE = {"question", "answer", "flags", "themes", "themes_against", "claim", "value"}


def write_csv(doc: Document) -> bytes:
    rows = ([_defused(cell) for cell in row] for row in _whole(_turns(doc)))
    csv.writer(text := StringIO()).writerows(rows)
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel garbles accents.


def write_xlsx(doc: Document) -> bytes:
    sheets = {"Turns": _turns, "Findings": _findings}
    if doc.results:
        sheets["Survey"] = _results
    if doc.real:
        sheets["Real quotes"] = _real_quotes
    with xlsxwriter.Workbook(content := BytesIO(), {"in_memory": True}) as book:
        for name, rows in (sheets | {"About": _about}).items():
            _sheet(book, name, list(_whole(rows(doc))))
    return content.getvalue()


def _turns(doc: Document) -> Iterator[Row]:
    people, claims = {p.id: p for p in doc.people}, {f.id: f.claim for f in doc.findings}
    facts = sorted({name for person in doc.people for name in person.attributes})
    of_surveys = ["concept", "price", "reason", "order_shown", "chances"] if doc.responses else []
    yield [
        *("turn", "participant", "person", "name", "stance", "wave", "kind", "question", "answer"),
        *("checked", "flags", "themes", "themes_against", *(f"person: {name}" for name in facts)),
        *of_surveys,
    ]
    for turn in doc.turns:
        person = people[turn.person]
        themes = (
            "\n".join(dict.fromkeys(claims[c.finding] for c in turn.themes if c.supports == side))
            for side in (True, False)
        )
        yield [
            *(turn.id, "simulated", person.id, person.name, person.stance, turn.wave, turn.kind),
            *(turn.question, turn.answer, "yes" if turn.checked else "no"),
            "\n".join(f"{flag.kind}: {flag.reason}" for flag in turn.flags),
            *themes,
            *(person.attributes.get(name, "") for name in facts),
            *[""] * len(of_surveys),
        ]
    for said in doc.responses:
        person = people[said.person]
        yield [
            *("", "simulated", person.id, person.name, person.stance, said.wave, "survey"),
            *(said.question, said.answer or "", "", "", "", ""),
            *(person.attributes.get(name, "") for name in facts),
            *(said.concept, said.price, said.reason, "\n".join(said.shown)),
            "\n".join(f"{option}: {chance:.2f}" for option, chance in said.chances.items()),
        ]


def _results(doc: Document) -> Iterator[Row]:
    yield ["wave", "question", "concept", "kind", "label", "count", "of", "value", "low", "high"]
    for result in doc.results:
        for figure in filter(None, [*result.figures, result.mean]):
            about = (result.wave, result.ask, result.concept, result.kind, figure.label or "mean")
            yield [*about, figure.count, figure.of, figure.value, *(figure.interval or ("", ""))]


def _findings(doc: Document) -> Iterator[Row]:
    yield ["finding", "claim", "people", "with_flagged", "against", "volunteered", "heard"]
    heard = doc.fieldwork.heard if doc.fieldwork else []
    for number, f in enumerate(doc.findings, 1):
        counted = (f.people, f.people_with_flagged, f.people_against, f.volunteered, heard)
        yield [number, f.claim, *map(len, counted)]


def _real_quotes(doc: Document) -> Iterator[Row]:
    yield ["finding", "claim", "raised_by", "participant", "pseudonym", "side", "answer"]
    numbers = {finding.id: number for number, finding in enumerate(doc.findings, 1)}
    for theme in doc.real.themes if doc.real else []:
        number = numbers.get(theme.finding, "")  # Blank, if only real people raised it.
        for quote in theme.quotes:
            side = "for" if quote.supports else "against"
            yield [number, theme.claim, theme.raised_by, "real", quote.pseudonym, side, quote.text]


def _about(doc: Document) -> Iterator[Row]:
    yield ["about", "value"]
    names = ("notice", "title", "goal", "audience", "concept", "status", "written", "out_of_date")
    yield from ([name, str(value)] for name in names if (value := getattr(doc, name)))
    yield from ([f"{role} model", model] for role, model in sorted(doc.models.items()))


def _whole(rows: Iterable[Row]) -> Iterator[Row]:
    """A text too long for one cell goes on in the rows below, under the same first cell."""
    for row in rows:
        first, *more = zip_longest(*map(_pieces, row), fillvalue="")
        yield first
        yield from ([row[0], *rest[1:]] for rest in more)


def _pieces(cell: str | float) -> Row:
    if (
        not isinstance(cell, str)
        or len(cell) < PIECE
        or len(cell.encode("utf-16")) < 2 * CELL_UNITS
    ):
        return [cell]
    return [cell[start : start + PIECE] for start in range(0, len(cell), PIECE)]


def _defused(cell: str | float) -> str | float:
    return f"'{cell}" if str(cell).lstrip().startswith(FORMULA_SIGNS) else cell


def _sheet(book: xlsxwriter.Workbook, name: str, rows: list[Row]) -> None:
    sheet, header = book.add_worksheet(name), rows[0]
    if len(rows) > sheet.xls_rowmax or len(header) > sheet.xls_colmax:
        raise BadInput("This study has more rows or columns than Excel holds. Export it as CSV.")
    bold = book.add_format({"bold": True, "bottom": 1})
    body = book.add_format({"text_wrap": True, "valign": "top"})
    for x, title in enumerate(header):
        sheet.set_column(x, x, 56 if title in WIDE else max(14, len(str(title)) + 4))
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            put = sheet.write_string if isinstance(cell, str) else sheet.write_number
            put(y, x, cell, body if y else bold)
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(rows) - 1, len(header) - 1)

"""One sheet of a workbook, with each cell as the text that Excel shows."""

import re
from collections.abc import Iterator
from datetime import datetime
from io import BytesIO
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

from python_calamine import CalamineSheet, SheetVisibleEnum, load_workbook

from intake.errors import BadInput
from intake.files import File

Place = tuple[int, int]

PERCENTS = {"9": "0%", "10": "0.00%"}  # Excel's own formats, by number.
CHANGES_DIGITS = re.compile(r"0(?:\\?[ -]?0)+|0(?:\.0+)?%")


def read(file: File, sheet: str = "") -> Iterator[tuple[int, list[str]]]:
    """Each row, after its number."""
    try:
        chosen = _choose(file, sheet)
        formats = _formats(ZipFile(BytesIO(file.data)), chosen.name)
    except Exception as error:  # The zip, the XML and the library each raise kinds of their own.
        if isinstance(error, BadInput):
            raise
        if "limit exceeded" in str(error):
            file.refuse("a cell lies far outside the table. Copy the table to a new workbook")
        file.refuse("this Excel file is damaged. Open it in Excel, and save it again")
    for y, row in enumerate(chosen.to_python(skip_empty_area=False), 1):
        yield y, [
            cell.strip() if isinstance(cell, str) else _shown(cell, formats.get((y, x), ""))
            for x, cell in enumerate(row, 1)
        ]  # fmt: skip


def _choose(file: File, name: str) -> CalamineSheet:
    book = load_workbook(BytesIO(file.data))
    shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    if name and name not in book.sheet_names:
        file.refuse(f"no sheet is called “{name}”. It has {_listed(shown)}")
    sheets = [
        book.get_sheet_by_name(n, load_merged_cells=False) for n in ([name] if name else shown)
    ]
    filled = [sheet for sheet in sheets if sheet.height > 1]
    tables = [sheet for sheet in filled if sheet.width > 1] or filled or sheets[:1]
    if len(tables) > 1:
        names = _listed([sheet.name for sheet in tables])
        file.refuse(f"more than one sheet has a table: {names}. Say which `sheet` to read")
    return tables[0]


def _formats(archive: ZipFile, sheet: str) -> dict[Place, str]:
    """The cells shown with leading zeros or as a per cent. The library gives only values."""
    if "xl/styles.xml" not in archive.namelist():
        return {}
    styles = fromstring(archive.read("xl/styles.xml"))
    custom = {f.attrib["numFmtId"]: f.attrib["formatCode"] for f in styles.iterfind("*/{*}numFmt")}
    used = (
        (PERCENTS | custom).get(s.get("numFmtId", ""), "") for s in styles.iterfind("{*}cellXfs/*")
    )
    if not (codes := {str(n): c for n, c in enumerate(used) if CHANGES_DIGITS.fullmatch(c)}):
        return {}
    entries = fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/*")
    ids = next(set(entry.attrib.values()) for entry in entries if entry.get("name") == sheet)
    links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = next(link.attrib["Target"] for link in links if link.get("Id") in ids)
    xml = archive.read(target[1:] if target.startswith("/") else f"xl/{target}").decode()
    cells = re.findall(rf'<(?:\w+:)?c r="([A-Z]+)(\d+)"[^<>]*? s="({"|".join(codes)})"', xml)
    return {(int(row), _column(letters)): codes[style] for letters, row, style in cells}


def _column(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _shown(value: object, code: str) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if not isinstance(value, int | float):
        return f"{value:%Y-%m-%d %H:%M:%S}" if isinstance(value, datetime) else str(value)
    if code.endswith("%"):
        return f"{value:.{code.count('0') - 1}%}"
    plain = f"{value:.0f}" if value % 1 == 0 else f"{value:.15g}"
    if not plain.isdecimal() or len(plain) > code.count("0"):
        return plain
    digits = iter(plain.zfill(code.count("0")))
    return re.sub("0", lambda _: next(digits), code.replace("\\", ""))


def _listed(names: list[str]) -> str:
    return ", ".join(f"“{name}”" for name in names)

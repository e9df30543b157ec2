"""Files in each format, written as the programs that users have would write them."""

import json
import re
from functools import cache
from io import BytesIO

import docx
import typst
import xlsxwriter
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from PIL import Image

from intake.files import File


def typed(name, text, encoding="utf-8"):
    return File(name, text.encode(encoding))


def word(*parts, name="a.docx"):
    """Each part is text, `(text, style)`, rows of a table, or XML."""
    document = docx.Document()
    for part in parts:
        if isinstance(part, list):
            table = document.add_table(len(part), len(part[0]))
            for row, texts in zip(table.rows, part, strict=True):
                for cell, text in zip(row.cells, texts, strict=True):
                    cell.text = text
        elif isinstance(part, tuple):
            document.add_paragraph(*part)
        elif part.startswith("<w:"):
            xml = parse_xml(f"<w:body {nsdecls('w')}>{part}</w:body>")
            document.element.body.sectPr.addprevious(xml[0])
        else:
            document.add_paragraph(part)
    document.save(content := BytesIO())
    return File(name, content.getvalue())


def pdf(*paragraphs, name="a.pdf"):
    """On small pages, each with a running head and its number."""
    source = b"""#set page(width: 12cm, height: 6cm, header: [Acme Research], numbering: "1")
        #for text in json(bytes(sys.inputs.data)) { par(text) }"""
    return File(name, typst.compile(source, sys_inputs={"data": json.dumps(paragraphs)}))


def workbook(name="a.xlsx", **sheets):
    """A cell is a value, or `(value, number format)`."""
    with xlsxwriter.Workbook(content := BytesIO(), {"strings_to_formulas": False}) as book:
        style = cache(lambda code: book.add_format({"num_format": code}))
        for title, rows in sheets.items():
            sheet = book.add_worksheet(title)
            for y, row in enumerate(rows):
                for x, cell in enumerate(row):
                    value, code = cell if isinstance(cell, tuple) else (cell, "General")
                    sheet.write(y, x, value, style(code))
    return File(name, content.getvalue())


def picture(name="a.png", size=(40, 30), kind="PNG", **options):
    Image.new("RGB", size, "teal").save(content := BytesIO(), kind, **options)
    return File(name, content.getvalue())


TALK = """Interviewer: What is your name?
Zelda: I am Zelda Quuxley, on zq@example.org or 614-555-0123.
Interviewer: How are evenings?
Zelda: Hopeless, with my ferret.
Interviewer: Mm-hmm.
Zelda: And it is dear."""
PRIVATE = re.compile(r"Zelda|Quuxley|Xivvy|example\.org|555-01|10\.0\.0|40\.71")
LIST = "Name;E-mail;IP;Lat;Plan;Age;Notes\n" + "".join(
    "Xivvy "
    f"Zor{'b' * n};x{n}@example.org;10.0.0.{n};40.7128;{'paid' if n % 4 else 'free'};{20 + n};"
    f"Xivvy rang from 614-555-01{n:02}\n"
    for n in range(1, 21)
)
_FILES = [
    typed("talk.txt", TALK),
    typed("nameless.txt", "I ring them. It takes ages."),
    typed("list.csv", LIST),
    typed(
        "long.txt",
        f"Ann: Why?\nBo: {'The parking was dear again. ' * 400}\nAnn: Who is at home?\n"
        "Bo: Only my ferret.",
    ),
    typed(
        "guide.md",
        "Is it ok if I record?\n\n1. How do you use [thing]?\n   - Isn't it slow?\n   - Who pays?",
    ),
    typed(
        "reviews.txt",
        "The lift broke and I missed my slot. Mail zq@example.org\n\n"
        "Parking cost me more than the filling.",
    ),
    picture("mock.png"),
    pdf("A page", name="deck.pdf"),
]
FILES = {file.name: file for file in _FILES}

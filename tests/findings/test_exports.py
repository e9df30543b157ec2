import csv
import json
import re
from functools import partial
from html import unescape
from io import BytesIO, StringIO
from xml.etree import ElementTree
from zipfile import ZipFile

import docx
import openpyxl
import pptx
import pypdf
import pytest
import typst
from markdown_it import MarkdownIt
from PIL import ImageFont
from pptx.util import Pt

from findings import edits
from findings.export import FORMATS, export
from findings.models import Finding, Quote
from greenroom.accounts import owner
from inference.errors import Misconfigured
from intake.errors import BadInput
from tests.clinic import DEAR, SCARCE
from tests.conftest import MARIA
from tests.crowd import crowd

NASTY = "{{ 7*7 }} {name} <script>alert(1)</script> **b** __u__ [x](y) `c` _i_ &amp; $x$ %s"
NASTY += ' #panic("é") | Я'
QDA = {"": "urn:QDA-XML:project:1.0"}


def slide_texts(slide):
    cells = (c for s in slide.shapes if s.has_table for c in s.table.iter_cells())
    return [shape.text for shape in slide.shapes if shape.has_text_frame] + [c.text for c in cells]


def read_back(study, suffix):
    """The words of an export, as another program reads them."""
    file = BytesIO(export(study, suffix))
    match suffix:
        case "pdf":
            parts = [page.extract_text() for page in pypdf.PdfReader(file).pages]
        case "docx":
            parts = [paragraph.text for paragraph in docx.Document(file).paragraphs]
        case "pptx":
            parts = [
                text for slide in pptx.Presentation(file).slides for text in slide_texts(slide)
            ]
        case "xlsx":
            sheets = openpyxl.load_workbook(file)
            parts = [str(cell) for sheet in sheets for row in sheet.values for cell in row]
        case "csv":
            parts = [
                c for row in csv.reader(StringIO(file.read().decode("utf-8-sig"))) for c in row
            ]
        case "json":
            parts = [str(json.load(file))]
        case "qdpx":
            archive = ZipFile(file)
            parts = [archive.read(name).decode() for name in archive.namelist() if "txt" in name]
            parts += ElementTree.fromstring(archive.read("project.qde")).itertext()
        case "html" | "md":
            page = file.read().decode()
            page = MarkdownIt().enable("table").render(page) if suffix == "md" else page
            assert not re.search("<script|src=|<link", page)
            assert page.count("<h1") == 1
            parts = [unescape(page)]
    return " ".join(" ".join(parts).split())


def test_text_reaches_the_person_and_every_format_as_typed(run_study, model):
    model.rule("Answer", lambda _: {"answer": f"# \x1b\x00{NASTY}\x0b\ufffe", "importance": 5})
    model.script("Themes", {"claims": [NASTY]})
    study = run_study(title=NASTY, questions=[NASTY], people=[MARIA | {"name": NASTY}])
    assert model.asked("Answer")[0].messages[-1].startswith(NASTY)
    for suffix in FORMATS:
        text = read_back(study, suffix)
        assert f"# {NASTY}" in text, suffix
        assert "simulated" in text, suffix
        assert suffix == "pdf" or text.count(NASTY) == text.count("7*7"), suffix


def test_a_study_with_no_report_still_exports(new_study):
    study = new_study()
    texts = {suffix: read_back(study, suffix) for suffix in FORMATS}
    assert all("no report yet" in texts[suffix] for suffix in ("pdf", "pptx", "docx", "html", "md"))
    assert export(study, ".HTML") == export(study, "html")
    with pytest.raises(BadInput, match=r"\.pdf, \.pptx, \.docx"):
        export(study, ".txt")


def test_the_documents_have_charts_styles_and_page_numbers(clinic):
    page = export(clinic, "html").decode()
    assert ("<polyline" in page, page.count('class="sides"')) == (True, 2)
    assert set(re.findall(r'href="#(.+?)"', page)) <= set(re.findall(r'id="(.+?)"', page))
    assert re.search(r"Simulated participants 1 / \d", read_back(clinic, "pdf"))
    file = docx.Document(BytesIO(export(clinic, "docx")))
    styles = {paragraph.text.split("\n")[0]: paragraph.style.name for paragraph in file.paragraphs}
    assert (styles["Dentists"], styles[f"1. {SCARCE}"]) == ("Title", "Heading 2")
    assert (styles["“Evenings are hopeless.”"], len(file.inline_shapes)) == ("Quote", 1)


@pytest.mark.parametrize(
    ("title", "font"), [("你好", "Noto Sans CJK for “你”"), ("Hi 😀", "Noto Color Emoji for “😀”")]
)
def test_a_pdf_names_the_font_that_it_lacks(new_study, monkeypatch, title, font):
    monkeypatch.setattr("typst.compile", partial(typst.compile, ignore_system_fonts=True))
    assert "Café Привет" in read_back(new_study(title="Café Привет"), "pdf")
    with pytest.raises(Misconfigured, match=font):
        export(new_study(title=title), "pdf")


def test_no_text_leaves_its_box_and_no_box_its_slide(model, transactional_db):
    study, long = crowd(owner(), people=60, questions=1), "Wide Words Want Much More Room " * 99
    study.title = study.goal = study.concept = long
    study.panel.people.update(name=long[:200])
    study.turns.update(answer=long)
    Quote.objects.update(end=len(long))
    Finding.objects.update(theme=long[:500], question=long)
    deck = pptx.Presentation(BytesIO(export(study, "pptx")))
    assert deck.slide_width / deck.slide_height == 16 / 9
    titles = [slide.shapes.title.text for slide in deck.slides]
    assert [title.split(".")[0] for title in titles if title[0].isdigit()] == [
        str(n) for n in range(1, 11)
    ]
    for slide in deck.slides:
        for shape in slide.shapes:
            assert shape.top + shape.height <= deck.slide_height
            assert shape.left + shape.width <= deck.slide_width
            if shape.has_text_frame:
                assert _height_of(shape.text_frame, shape.width.pt) <= shape.height.pt
            for row in shape.table.rows if shape.has_table else []:
                for cell, column in zip(row.cells, shape.table.columns, strict=True):
                    assert _height_of(cell.text_frame, column.width.pt - 10) <= row.height.pt - 9
    assert (
        long
        in deck.slides[
            titles.index(next(t for t in titles if t[0] == "1"))
        ].notes_slide.notes_text_frame.text
    )


def _height_of(frame, width):
    """By another font's measure than the deck's own."""
    height = 0
    for paragraph in frame.paragraphs:
        size = max((run.font.size.pt for run in paragraph.runs if run.font.size), default=12)
        font, lines = ImageFont.load_default(size), [""]
        for word in paragraph.text.split():
            if font.getlength(f"{lines[-1]} {word}") > width:
                lines.append("")
            lines[-1] += f" {word}"
        height += 1.2 * size * len(lines) + (paragraph.space_before or 0) / Pt(1)
    return height


def test_a_spreadsheet_holds_every_turn_as_text_and_cuts_none(clinic_of):
    long = "é😀" * 20_000
    study = clinic_of(
        {"Maria": "=1+1 hopeless", "Tom": "-easy", "Ann": "@Genius", "Bo": "<r>+</r>"}
    )
    study.turns.filter(answer="<r>+</r>").update(question=long)
    content = export(study, "csv")
    assert content.startswith(b"\xef\xbb\xbf")
    sheet = openpyxl.load_workbook(BytesIO(export(study, "xlsx")))["Turns"]
    assert {cell.data_type for row in sheet for cell in row} == {"s", "n"}
    for (header, *rows), mark in (
        (csv.reader(StringIO(content.decode("utf-8-sig"))), "'"),
        (sheet.values, ""),
    ):
        maria, tom, ann, *bo = (dict(zip(header, row, strict=True)) for row in rows)
        assert [row["answer"] for row in (maria, tom, ann, bo[0])] == [
            *(mark + text for text in ("=1+1 hopeless", "-easy", "@Genius")),
            "<r>+</r>",
        ]
        assert (maria["themes"], tom["themes_against"]) == (SCARCE, SCARCE)
        assert (maria["person: plan"], ann["flags"][:12]) == ("free", "sycophantic:")
        assert "".join(row["question"] for row in bo) == long
        assert max(len(row["question"].encode("utf-16-le")) for row in bo) <= 2 * 32_767


def test_a_qdpx_keeps_its_names_and_its_quotes_slice_exactly(clinic):
    edits.rename(Finding.objects.get(theme=SCARCE), "Coût & <délai>")
    archive = ZipFile(BytesIO(export(clinic, "qdpx")))
    project = ElementTree.fromstring(archive.read("project.qde"))
    parts = [element.tag.split("}")[1] for element in project]
    assert parts == ["CodeBook", "Variables", "Cases", "Sources", "Description"]
    guids = [element.get("guid") for element in project.iterfind(".//*[@guid]")]
    assert len(guids) == len(set(guids))
    assert {e.get("targetGUID") for e in project.iterfind(".//*[@targetGUID]")} <= set(guids)
    codes = {code.get("guid"): code.get("name") for code in project.iterfind(".//Code", QDA)}
    coded = set()
    for source in project.iterfind(".//TextSource", QDA):
        text = archive.read(source.get("plainTextPath").replace("internal:/", "sources")).decode()
        for part in source.iterfind("PlainTextSelection", QDA):
            code = codes[part.find(".//CodeRef", QDA).get("targetGUID")]
            coded.add((code, text[int(part.get("startPosition")) : int(part.get("endPosition"))]))
    assert coded >= {
        ("Coût & <délai>", "Evenings are hopeless."),
        (DEAR, "It is dear too."),
        ("Disagrees", "Evenings are easy."),
        ("Flagged: sycophantic", "Genius, so hopeless!"),
    }


def test_a_deck_keeps_a_table_that_follows_a_chart(run_study):
    study = run_study(word_of_mouth={"news": "NEWS.", "tell": "Tom", "days": 1})
    assert "Density of ties" in read_back(study, "pptx")


def test_a_surveys_splits_are_a_table_which_a_deck_keeps_in_its_notes(run_study):
    study = run_study(survey=[{"ask": "How?", "one_of": ["Phone", "Web"]}], questions=[])
    assert "| Group (people) | Phone | Web |" in export(study, "md").decode()
    assert "Group (people)" not in read_back(study, "pptx")
    slides = pptx.Presentation(BytesIO(export(study, "pptx"))).slides
    assert any("Skeptic (1) |" in slide.notes_slide.notes_text_frame.text for slide in slides)

"""A 16:9 PowerPoint file in the report's colours, and the ways to put things on its slides."""

import re
from collections.abc import Iterable, Sequence
from copy import deepcopy
from io import BytesIO
from typing import Any, NamedTuple

import pptx
from pptx.dml.color import RGBColor
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE, PP_ALIGN
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml.shapes.autoshape import CT_Shape
from pptx.oxml.xmlchemy import OxmlElement
from pptx.util import Pt

from findings.blocks import GREEN, SOFT
from findings.formats.fitting import Run, Text

COVER, CONTENT, TWO_COLUMNS, TITLE_ONLY = 0, 1, 3, 5  # Layouts of the library's template.
FOOTER, SLIDE_NUMBER = 11, 12
CELL_MARGIN = 5
LIGHT_TABLE = "{3B4B98B0-60AC-42C2-AFA5-B58CD77FA1E5}"  # PowerPoint's Light Style 1, Accent 1.


class Box(NamedTuple):
    """In points."""

    left: float
    top: float
    width: float
    height: float

    @property
    def emus(self) -> list[int]:
        return [Pt(length) for length in self]


SLIDE, BAND = Box(0, 0, 960, 540), Box(0, 0, 14, 540)
TITLE, BODY, FOOT = Box(54, 26, 852, 76), Box(54, 116, 852, 378), Box(54, 506, 600, 18)


class Slides:
    def __init__(self, title: str, footer: str) -> None:
        self.file: Any = pptx.Presentation()
        self.footer = Text([Run(footer, 12, SOFT)]).clipped(FOOT.width, 1)
        about = self.file.core_properties
        about.title, about.comments = title[:255], ""
        about.author = about.last_modified_by = "Greenroom"
        self._widen()
        self._restyle()

    def add(self, layout: int, notes: Iterable[str]) -> Any:
        slide = self.file.slides.add_slide(self.file.slide_layouts[layout])
        slide.notes_slide.notes_text_frame.text = "\n".join(notes)
        for shape in slide.slide_layout.placeholders:  # The library leaves these two behind.
            if shape.placeholder_format.idx in (FOOTER, SLIDE_NUMBER):
                slide.shapes._spTree.append(copy := deepcopy(shape.element))
                copy.nvSpPr.cNvPr.id = 100 + shape.placeholder_format.idx
        place(slide.placeholders[FOOTER], FOOT, [self.footer])
        return slide

    def content(self) -> bytes:
        self.file.save(content := BytesIO())
        return content.getvalue()

    def _widen(self) -> None:
        stretch, master = Pt(SLIDE.width) / self.file.slide_width, self.file.slide_master
        self.file.slide_width, self.file.slide_height = SLIDE.emus[2:]
        self.file.element.sldSz.attrib.pop("type")
        for page in (master, *master.slide_layouts):
            for shape in filter(lambda shape: shape.element.xfrm is not None, page.shapes):
                shape.left, shape.width = int(shape.left * stretch), int(shape.width * stretch)
        for shape, box in zip(master.placeholders, (TITLE, BODY), strict=False):
            place(shape, box)

    def _restyle(self) -> None:
        master = self.file.slide_master
        band = CT_Shape.new_autoshape_sp(99, "Band", "rect", *BAND.emus)
        master.shapes._spTree.append(band)
        shape = master.shapes[-1]
        shape.fill.solid()
        shape.fill.fore_color.theme_color = MSO_THEME_COLOR.ACCENT_1
        shape.line.fill.background()
        shape.shadow.inherit = False
        theme = master.part.part_related_by(RELATIONSHIP_TYPE.THEME)
        xml = theme.blob.decode().replace('latin typeface="Calibri"', 'latin typeface="Arial"')
        theme._blob = re.sub(r'(<a:accent1>\s*<a:srgbClr val=")\w+', rf"\g<1>{GREEN}", xml).encode()
        (title,) = master.element.xpath("p:txStyles/p:titleStyle/a:lvl1pPr")
        title.set("algn", "l")
        for font in title.iter("{*}defRPr"):
            font.attrib.update({"sz": "2800", "b": "1"})


def place(shape: Any, box: Box, texts: Sequence[Text] = ()) -> None:
    shape.left, shape.top, shape.width, shape.height = box.emus
    frame = shape.text_frame
    frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = 0
    frame.word_wrap, frame.auto_size = True, MSO_AUTO_SIZE.NONE
    _write(frame, texts)


def add_table(
    slide: Any, top: float, widths: list[float], rows: list[list[Text]], centred_from: int
) -> None:
    box = Box(BODY.left, top, BODY.width, 0)
    table = slide.shapes.add_table(len(rows), len(widths), *box.emus).table
    next(table._tbl.iter("{*}tableStyleId")).text, table.horz_banding = LIGHT_TABLE, True
    for column, width in zip(table.columns, widths, strict=True):
        column.width = Pt(width)
    for row, texts in zip(table.rows, rows, strict=True):
        row.height = Pt(row_height(texts, widths))
        for column, (cell, text) in enumerate(zip(row.cells, texts, strict=True)):
            cell.margin_left = cell.margin_right = Pt(CELL_MARGIN)
            cell.margin_top = cell.margin_bottom = Pt(CELL_MARGIN)
            cell.vertical_anchor = MSO_ANCHOR.MIDDLE
            _write(cell.text_frame, [text], centred=column >= centred_from)


def row_height(texts: list[Text], widths: list[float]) -> float:
    margins = 2 * CELL_MARGIN
    return margins + max(t.height(w - margins) for t, w in zip(texts, widths, strict=True))


def _write(frame: Any, texts: Sequence[Text], centred: bool = False) -> None:
    for number, text in enumerate(texts):
        paragraph = frame.add_paragraph() if number else frame.paragraphs[0]
        paragraph.alignment = PP_ALIGN.CENTER if centred else PP_ALIGN.LEFT
        paragraph.space_before = Pt(text.space_before)
        layout = paragraph._p.get_or_add_pPr()
        layout.set("marL", str(Pt(text.indent)))
        layout.set("indent", str(Pt(-text.indent * text.bullet)))
        if not text.bullet:
            layout.append(OxmlElement("a:buNone"))
        for run in text.runs:
            font = (added := paragraph.add_run()).font
            added.text, font.size, font.bold = run.text or " ", Pt(run.size), run.bold
            font.color.rgb = RGBColor.from_string(run.colour)

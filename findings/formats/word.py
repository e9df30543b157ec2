"""Word, in named styles, so that a team's own template can restyle it."""

from io import BytesIO
from typing import Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Mm, Pt, RGBColor

from findings.blocks import (
    AMBER,
    GREEN,
    INK,
    LINE,
    SOFT,
    Block,
    Bullets,
    Curve,
    Network,
    Paragraph,
    Quotation,
    Table,
    coloured,
)
from findings.document import Document
from findings.formats.pdf import picture
from findings.outline import outline

WIDTH = Mm(162)
STYLES = {  # Size, colour, bold, and the space before and after, in points.
    "Normal": (11, INK, False, 0, 6),
    "Title": (26, GREEN, True, 0, 14),
    "Heading 1": (16, GREEN, True, 22, 6),
    "Heading 2": (13, INK, True, 18, 3),
    "Lead": (13, INK, False, 0, 8),
    "Count": (14, GREEN, True, 0, 2),
    "Soft": (9.5, SOFT, False, 0, 3),
    "Warning": (11, AMBER, False, 0, 6),
    "Question": (11, INK, True, 8, 3),
    "Quote": (11, INK, False, 6, 6),
    "Quote Against": (11, INK, False, 6, 6),
    "Table Text": (10, INK, False, 3, 3),
    "Table Mark": (10, INK, False, 3, 3),
    "Caption": (9.5, SOFT, False, 0, 6),
    "Footer": (9, SOFT, False, 0, 0),
}
OTHER_NAMES = {"plain": "Normal", "split": "Soft"}


def write(doc: Document) -> bytes:
    report, file = outline(doc), docx.Document()
    _set_up(file, report.footer)
    about = file.core_properties
    about.title, about.author, about.comments = doc.title[:255], "Greenroom", ""
    for section in (report.cover, *report.body, *report.appendix):
        file.add_heading(section.title, section.level)
        for block in section.blocks:
            _draw(file, block)
    file.save(content := BytesIO())
    return content.getvalue()


def _draw(file: Any, block: Block) -> None:
    match block:
        case Paragraph():
            paragraph = file.add_paragraph(style=OTHER_NAMES.get(block.style, block.style.title()))
            paragraph.add_run(block.label and f"{block.label} ", "Strong")
            paragraph.add_run(block.text)
            paragraph.add_run(block.aside and f" {block.aside}", "Aside")
        case Quotation():
            style = "Quote" if block.supports else "Quote Against"
            paragraph = file.add_paragraph(f"“{block.text}”\n", style)
            paragraph.add_run(f"{block.speaker} {block.warning}".strip(), "Aside")
        case Bullets():
            for row in block.rows:
                file.add_paragraph(row, "List Bullet")
        case Table():
            _table(file, block)
        case Curve() | Network():
            file.add_picture(BytesIO(picture(block)), WIDTH)
            for paragraph in file.paragraphs[-2:]:  # What it shows, the chart, then its caption.
                paragraph.paragraph_format.keep_with_next = True
            file.add_paragraph(block.caption, "Caption")


def _table(file: Any, block: Table) -> None:
    table = file.add_table(0, len(block.header), "Report Table")
    table.autofit = False
    for column, width in zip(table.columns, block.widths, strict=True):
        column.width = int(WIDTH * width / sum(block.widths))
    # Naming a style searches all of them, which takes seconds in a grid of a thousand people.
    text, mark = (file.styles[name].style_id for name in ("Table Text", "Table Mark"))
    for values in (block.header, *block.rows):
        row = table.add_row()
        row._tr.get_or_add_trPr().append(
            _xml("tblHeader" if values is block.header else "cantSplit")
        )
        for column, (cell, value) in enumerate(zip(row.cells, values, strict=True)):
            paragraph = cell.paragraphs[0]
            paragraph._p.style = mark if column >= block.centred_from else text
            for words, colour in coloured(value):
                run = paragraph.add_run(words)
                if colour:
                    run.font.color.rgb = RGBColor.from_string(colour)


def _set_up(file: Any, footer: str) -> None:
    page, styles = file.sections[0], file.styles
    page.page_width, page.page_height = Mm(210), Mm(297)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(24)
    numbered = page.footer.paragraphs[0]
    numbered.add_run(f"{footer} · ")
    numbered._p.append(_xml("fldSimple", "<w:r><w:t>1</w:t></w:r>", 'w:instr="PAGE"'))
    for name, (size, colour, bold, before, after) in STYLES.items():
        if name not in styles:
            styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = styles["Normal"]
        font, spacing = styles[name].font, styles[name].paragraph_format
        font.name, font.size, font.bold, font.italic = "Calibri", Pt(size), bold or None, False
        font.color.rgb = RGBColor.from_string(colour)
        spacing.space_before, spacing.space_after, spacing.line_spacing = (
            Pt(before),
            Pt(after),
            1.05,
        )
    for name in ("Count", "Question", "Soft"):
        styles[name].paragraph_format.keep_with_next = True
    styles["Table Mark"].paragraph_format.alignment = WD_ALIGN_PARAGRAPH.CENTER
    aside = styles.add_style("Aside", WD_STYLE_TYPE.CHARACTER).font
    aside.size, aside.bold, aside.color.rgb = Pt(9.5), False, RGBColor.from_string(SOFT)
    _rule(styles)


def _rule(styles: Any) -> None:
    """Borders, for which the library has no names."""
    for border in styles["Title"].element.xpath(".//w:pBdr"):
        border.getparent().remove(border)
    for name, colour in (("Quote", GREEN), ("Quote Against", AMBER)):
        styles[name].paragraph_format.left_indent = Pt(10)
        styles[name].paragraph_format.keep_together = True
        line = f'<w:left w:val="single" w:sz="18" w:space="8" w:color="{colour}"/>'
        styles[name].element.pPr.spacing.addprevious(_xml("pBdr", line))
    table = styles.add_style("Report Table", WD_STYLE_TYPE.TABLE)
    table.base_style = styles["Normal Table"]
    lines = (f'<w:{at} w:val="single" w:sz="4" w:color="{LINE}"/>' for at in ("bottom", "insideH"))
    table.element.append(_xml("tblPr", f"<w:tblBorders>{''.join(lines)}</w:tblBorders>"))
    table.element.append(_xml("tblStylePr", "<w:rPr><w:b/></w:rPr>", 'w:type="firstRow"'))


def _xml(tag: str, content: str = "", attributes: str = "") -> Any:
    return parse_xml(f"<w:{tag} {nsdecls('w')} {attributes}>{content}</w:{tag}>")

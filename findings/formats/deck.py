"""A deck with one finding a slide. What would not fit is clipped, and stands whole in the notes."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from io import BytesIO
from typing import Any, TypeVar

from findings.blocks import (
    AMBER,
    GREEN,
    INK,
    SOFT,
    Bar,
    Block,
    Bullets,
    Paragraph,
    Picture,
    Quotation,
    Section,
    Table,
    coloured,
)
from findings.document import Document
from findings.formats import slides
from findings.formats.fitting import Run, Text
from findings.formats.pdf import picture
from findings.formats.slides import BODY, TITLE, Box, Slides, place
from findings.outline import outline

T = TypeVar("T")

MOST_ROWS = 24
LOOKS = {  # Size, colour and whether bold.
    "plain": (18, INK, False),
    "lead": (26, INK, False),
    "soft": (16, SOFT, False),
    "warning": (18, AMBER, False),
    "question": (18, INK, True),
}
COVER_TITLE, COVER_TEXT = Box(54, 70, 852, 120), Box(54, 196, 852, 298)
COUNTS, QUOTES = BODY._replace(width=270), BODY._replace(left=360, width=546)


def write(doc: Document) -> bytes:
    report = outline(doc)
    deck = Slides(doc.title, report.footer)
    cover = _slide(deck, slides.COVER, report.cover, COVER_TITLE, largest=40)
    place(cover.placeholders[1], COVER_TEXT, _squeezed(report.cover.blocks, COVER_TEXT))
    for section in (section.abridged(MOST_ROWS, report.say) for section in report.body):
        if section.finding:
            _finding(deck, section)
        else:
            _flowing(deck, section, [b for b in section.blocks if not b.minor])
    return deck.content()


def _finding(deck: Slides, section: Section) -> None:
    slide, blocks = _slide(deck, slides.TWO_COLUMNS, section), section.blocks
    counts = [b for b in blocks if isinstance(b, Paragraph) and b.style != "plain"]
    place(slide.placeholders[1], COUNTS, _squeezed(counts, COUNTS))
    place(slide.placeholders[2], QUOTES, _squeezed([b for b in blocks if b not in counts], QUOTES))


def _flowing(deck: Slides, section: Section, blocks: Sequence[Block]) -> None:
    """Text over as many slides as it takes. With a table or a chart, it heads each of those."""
    if not (figures := [block for block in blocks if isinstance(block, Table | Picture)]):
        texts = [text.clipped(BODY.width, 6) for block in blocks for text in _texts(block)]
        for page in _pages(_kept_together(texts), BODY.height, lambda t: _height(t, BODY)):
            slide = _slide(deck, slides.CONTENT, section)
            place(slide.placeholders[1], BODY, [text for together in page for text in together])
        return
    end = blocks.index(figure := figures[0]) + 1
    if len(figures) > 1 or len(blocks) > end + 1:  # More than a note follows it.
        _flowing(deck, section, blocks[:end])
        _flowing(deck, section, blocks[end:])
        return
    texts = _squeezed([b for b in blocks if b is not figure], BODY._replace(height=90))
    above = BODY._replace(height=_height(texts, BODY) + 12 if texts else 0)
    rest = BODY._replace(top=BODY.top + above.height, height=BODY.height - above.height)

    def new_slide() -> Any:
        slide = _slide(deck, slides.CONTENT if texts else slides.TITLE_ONLY, section)
        if texts:
            place(slide.placeholders[1], above, texts)
        return slide

    if isinstance(figure, Table):
        _table(figure, rest, new_slide)
    else:
        _chart(figure, rest, new_slide())


def _table(table: Table, box: Box, new_slide: Callable[[], Any]) -> None:
    widths = [box.width * width / sum(table.widths) for width in table.widths]
    for size in (18, 16, 14, 12):  # The largest that takes one slide, if any does.
        header, *rows = (
            [
                _cell(cell, size, row is table.header).clipped(width - 2 * slides.CELL_MARGIN, 5)
                for cell, width in zip(row, widths, strict=True)
            ]
            for row in (table.header, *table.rows)
        )
        room = box.height - slides.row_height(header, widths)
        if len(pages := list(_pages(rows, room, partial(slides.row_height, widths=widths)))) == 1:
            break
    for page in pages:
        slides.add_table(new_slide(), box.top, widths, [header, *page], table.centred_from)


def _chart(shown: Picture, box: Box, slide: Any) -> None:
    caption = box._replace(top=box.top + box.height - 50, height=50)
    left, top, _, height = box._replace(height=box.height - 54).emus
    chart = slide.shapes.add_picture(BytesIO(picture(shown)), left, top, height=height)
    chart.element.nvPicPr.cNvPr.set("descr", shown.caption)
    texts = _squeezed([Paragraph(shown.caption, style="soft")], caption)
    place(slide.shapes.add_textbox(*caption.emus), caption, texts)


def _slide(deck: Slides, layout: int, section: Section, box: Box = TITLE, largest: int = 28) -> Any:
    texts = (text for block in section.blocks for text in _texts(block))
    notes = ("".join(run.text for run in text.runs) for text in texts)
    rows = (row for b in section.blocks if isinstance(b, Table) for row in (b.header, *b.rows))
    cells = (" | ".join(cell for cell in row if isinstance(cell, str)) for row in rows)
    slide = deck.add(layout, [section.title, *notes, *cells])
    titles = [Text([_run(section.title, size, GREEN, True)]) for size in range(largest, 17, -2)]
    title = next((t for t in titles if t.height(box.width) <= box.height), None)
    place(slide.shapes.title, box, [title or titles[-1].clipped(box.width, 3)])
    return slide


def _squeezed(blocks: Sequence[Block], box: Box) -> list[Text]:
    """As large as fits one box; failing that, small and clipped; failing that, the first few."""
    for scale, lines in ((1, 9), (0.9, 9), (0.8, 9), (0.7, 6), (0.7, 3), (0.7, 2), (0.7, 1)):
        texts = [text.clipped(box.width, lines) for b in blocks for text in _texts(b, scale)]
        if _height(texts, box) <= box.height:
            return texts
    return next(_pages(texts, box.height, lambda text: text.height(box.width)))


def _texts(block: Block, scale: float = 1) -> Iterator[Text]:
    match block:
        case Paragraph(style="split"):  # With each group on its own line.
            yield Text([_run(block.label.rstrip("."), 16 * scale, SOFT, True)], 12 * scale)
            yield from (Text([_run(part, 16 * scale, SOFT)]) for part in block.text.split("; "))
        case Paragraph(style="count"):
            yield Text([_run(block.text, 48 * scale, GREEN, True)])
            if block.aside:
                yield Text([_run(block.aside, 16 * scale, AMBER, True)])
        case Paragraph():
            size, colour, bold = LOOKS[block.style]
            runs = [_run(block.text, size * scale, colour, bold)]
            if block.label:
                runs.insert(0, _run(f"{block.label} ", size * scale, colour, True))
            if block.aside:
                runs.append(_run(f" {block.aside}", 16 * scale, SOFT))
            yield Text(runs, 0.7 * size * scale, with_next=block.style == "question")
        case Quotation():
            said = _run(f"“{block.text}”", 22 * scale, INK if block.supports else AMBER)
            yield Text([said], 18 * scale, with_next=True)
            yield Text([_run(f"{block.speaker} {block.warning}", 15 * scale, SOFT)], 2)
        case Bullets():
            yield from (Text([_run(row, 18 * scale)], 8, 18, bullet=True) for row in block.rows)


def _cell(cell: str | Bar, size: int, bold: bool) -> Text:
    return Text([_run(text, size, colour or INK, bold) for text, colour in coloured(cell)])


def _run(text: str, size: float, colour: str = INK, bold: bool = False) -> Run:
    return Run(re.sub(r"\s+", " ", text), round(size), colour, bold)


def _height(texts: list[Text], box: Box) -> float:
    return sum(text.height(box.width) for text in texts)


def _kept_together(texts: list[Text]) -> list[list[Text]]:
    groups: list[list[Text]] = []
    for text in texts:
        if groups and groups[-1][-1].with_next:
            groups[-1].append(text)
        else:
            groups.append([text])
    return groups


def _pages(items: list[T], room: float, height: Callable[[T], float]) -> Iterator[list[T]]:
    page, used = list[T](), 0.0
    for item in items:
        if page and used + height(item) > room:
            yield page
            page, used = [], 0
        page, used = [*page, item], used + height(item)
    yield page

"""A PDF's text, without the lines that head or foot every page."""

import re
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager

import pypdfium2

from intake.files import File, tidy
from intake.layout import Line

MOST_PAGES, EDGE = 2_000, 2  # `EDGE` is in lines.
PAGE_NUMBER = re.compile(r"(?i)(?:\bpage |^\W*)\d+(?: ?(?:of|/) ?\d+)?\W*$|^page \d+\b|\| ?\d+$")
SOFT_HYPHENS = dict.fromkeys([0x02, 0xFFFE])

_one_at_a_time = threading.Lock()  # PDFium is not safe in threads.


@contextmanager
def opened(file: File) -> Iterator[pypdfium2.PdfDocument]:
    try:
        with _one_at_a_time, closing(pypdfium2.PdfDocument(file.data)) as document:
            yield document
    except pypdfium2.PdfiumError as error:
        if "password" in str(error):
            file.refuse("this is encrypted. Save a copy with no password")
        file.refuse("this PDF is damaged")


def read(file: File) -> Iterator[Line]:
    with opened(file) as document:
        if len(document) > MOST_PAGES:
            file.refuse(f"a PDF may have {MOST_PAGES:,} pages at most")
        pages = [_lines(page) for page in document]
    if not any(pages):
        file.refuse("this PDF has no text, and may be a scan. Put it through OCR first")
    places = [[_place(page, number) for number in range(len(page))] for page in pages]
    counts = Counter(place for page in places for place in page)
    inside = {text for edge, text in counts if not edge}
    running = {
        (edge, text)
        for (edge, text), count in counts.items()
        if edge and (not text or (count > max(1, 0.6 * len(pages)) and text not in inside))
    }
    for page, its_places in zip(pages, places, strict=True):
        kept = (text for text, place in zip(page, its_places, strict=True) if place not in running)
        yield from (Line(text, follows=True) for text in kept)
    yield from (Line(text, marker="note") for _, text in sorted(running) if text)


def _place(page: list[str], number: int) -> tuple[int, str]:
    """Counted from the top, or back from the bottom. It is 0 away from both."""
    edge = number + 1 if number < EDGE else number - len(page) if number >= len(page) - EDGE else 0
    return edge, PAGE_NUMBER.sub("", page[number][:300])


def _lines(page: pypdfium2.PdfPage) -> list[str]:
    with closing(page):
        text = tidy(page.get_textpage().get_text_range().translate(SOFT_HYPHENS))
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]

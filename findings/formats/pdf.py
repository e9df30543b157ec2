"""PDF, typeset by Typst. The report goes in as data, so no text of it is ever read as markup."""

import json
import re
import unicodedata
from dataclasses import asdict
from importlib.resources import files

import typst

from findings import blocks
from findings.document import Document
from findings.formats.charts import chart
from findings.outline import outline
from inference.errors import Misconfigured

TEMPLATE = files("findings.formats") / "templates" / "report.typ"
MOST_ROWS = 300  # Typst takes about 25 kB a cell.
NO_GLYPH = re.compile(r'the text `"(.+)"` could not be displayed')
PICTURE = b"#set page(width: auto, height: auto, margin: 0pt)\n#image(bytes(sys.inputs.svg))"


def write(doc: Document) -> bytes:
    report = outline(doc)
    sections = [
        s.abridged(MOST_ROWS, report.say) for s in (report.cover, *report.body, *report.appendix)
    ]
    data = {
        "sections": [vars(s) | {"blocks": list(map(_as_data, s.blocks))} for s in sections],
        "footer": report.footer,
        "language": (re.findall(r"^[a-z]{2,3}\b", report.say("language_tag")) or ["en"])[0],
        "colours": [blocks.GREEN, blocks.AMBER, blocks.INK, blocks.SOFT, blocks.LINE],
    }
    try:
        # A plain PDF drops a character that no font has, without a word. PDF/A refuses to.
        return typst.compile(
            TEMPLATE.read_bytes(), sys_inputs={"data": json.dumps(data)}, pdf_standards="a-2b"
        )
    except typst.TypstError as error:
        if fonts := {_font_for(text): text for text in NO_GLYPH.findall(error.diagnostic)[::-1]}:
            needed = " and ".join(f"{font} for “{text}”" for font, text in fonts.items())
            raise Misconfigured(
                f"The PDF needs a font that this machine lacks. Install {needed}, "
                "or export another format."
            ) from None
        raise


def _as_data(block: blocks.Block) -> dict[str, object]:
    if isinstance(block, blocks.Picture):
        return {"kind": block.kind, "svg": chart(block), "caption": block.caption}
    return asdict(block)


def picture(block: blocks.Picture) -> bytes:
    """As PNG, for the formats that take no SVG."""
    return typst.compile(PICTURE, sys_inputs={"svg": chart(block)}, format="png", ppi=200)


def _font_for(text: str) -> str:
    script = unicodedata.name(text[0], "?").split()[0]
    if script in ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "IDEOGRAPHIC", "FULLWIDTH"):
        return "Noto Sans CJK"
    if unicodedata.category(text[0]).startswith(("L", "M")):
        return f"Noto Sans {script.title()}"
    return "Noto Color Emoji" if ord(text[0]) > 0x2300 else "Noto Sans"

"""A price as somebody typed it: `$9.99`, `9,99 €` or `1,200`."""

import re
from decimal import Decimal
from typing import NamedTuple

PRICE = re.compile(r"(?P<before>[^\d.,]*)(?P<digits>[.,]?\d[\d.,'’ ]*?)(?P<after>[^\d.,][^\d]*)?")
SHAPES = (  # The mark between thousands, and the one before the cents.
    (r"\d*(?:\.\d\d?)?|\d{1,3}(?:,\d{2,3})*,\d{3}(?:\.\d\d?)?", ",", "."),
    (r"\d*,\d\d?|\d{1,3}(?:\.\d{3})+,\d\d?|\d{1,3}(?:\.\d{3}){2,}", ".", ","),
)


class Price(NamedTuple):
    amount: Decimal
    unit: str


def read_price(text: str) -> Price:
    if not (match := PRICE.fullmatch(" ".join(text.split()))) or len(text) > 60:
        raise ValueError("must be a price, such as $9.99, 9,99 € or 1,200")
    if re.search(r"[-−–—(]", match["before"]) or match["after"] == "-":
        raise ValueError("is negative")
    if re.match(r"(?i)(?:k|m|bn|thousand|million)\b", match["after"] or ""):
        raise ValueError("must be written out in digits")
    digits, unit = re.sub(r"['’ ]", "", match["digits"]), match["before"] + (match["after"] or "")
    for shape, thousands, point in SHAPES:
        if re.fullmatch(shape, digits) and not re.match(r"0,\d{3}", digits):
            return Price(Decimal(digits.replace(thousands, "").replace(point, ".")), unit.strip())
    whole = re.sub(r"[.,]", "", digits)
    raise ValueError(
        f"is unclear. Is “{text}” {whole}, or does it have decimals? Write two at most"
    )

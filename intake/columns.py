"""Which columns of a customer list would identify somebody, and which sort people into groups."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from intake.contacts import CONTACT, without_contacts
from intake.pseudonyms import given_names

NAMES = "Names"
BY_HEADER = {
    NAMES: r"(?:(?:first|last|full|given|family|middle|nick|user|customer|client|contact|recipient"
    r"|respondent|participant|patient|member|display|account|(?:what is |what['’]s )?your) ?)*"
    r"(?:name|surname|forename|nom|prénom|nom de famille|nombre|apellidos?|nome|cognome|sobrenome"
    r"|vorname|nachname|naam|navn|namn|imię|nazwisko|имя|фамилия|фио|名前|氏名|姓名)"
    r"(?: \(.*\))?\W*|.*\((?:first |last |full )?name\W*\)",
    "Contact details": r"(?:\w+ ){0,2}(?:e ?mail|phone|telephone|mobile|cell|tel|fax|téléphone"
    r"|telefon|teléfono|street|address|adresse|dirección|straße)"
    r"(?: address| number| no| line)?(?: ?\(?\d\)?)?\W*",
    "Locations": r"(?:\w+ )?(?:lat|latitude|lon|lng|longitude|coordinates|gps|ip)|long",
    "Dates of birth": r"dob|date of birth|birth ?(?:date|day)",
    "Identifiers": r"(?:\w+ ){0,2}(?:id|uuid|ssn|iban|passport)|external (?:data )?reference",
    "Survey bookkeeping": r"(?:start|end|recorded) date|duration \(in seconds\)|response type"
    r"|progress|finished|distribution channel|timestamp",
}
PRIVATE = {why: re.compile(pattern, re.IGNORECASE) for why, pattern in BY_HEADER.items()}
ABOUT_PLACES = re.compile(
    r"(?i)city|town|state|region|country|location|place|company|brand|product"
)
A_DEGREE = re.compile(r"-?\d{1,3}[.,]\d{4,}")
LOOKED_AT, MOST_GROUPS = 200, 12


def why_private(header: str, cells: Sequence[str]) -> str:
    """Empty if it is not."""
    words = re.sub(r"[_.-]+|(?<=[a-z])(?=[A-Z])", " ", header).strip()
    filled = list(filter(None, cells))[:LOOKED_AT]
    why = next((why for why, pattern in PRIVATE.items() if pattern.fullmatch(words)), "")
    if why == "Contact details" and not any(re.search(r"[\d@]", cell) for cell in filled):
        why = ""  # “Mobile” may be a question, answered yes or no.
    tests: dict[str, Callable[[str], object]] = {
        "Contact details": _is_a_contact,
        "Locations": A_DEGREE.fullmatch,
    }
    if not ABOUT_PLACES.search(words):
        tests[NAMES] = _is_a_name
    mostly = (
        why for why, test in tests.items() if sum(map(bool, map(test, filled))) > len(filled) / 2
    )
    return why or next(mostly, "")


def in_groups(cells: Sequence[str]) -> list[str] | None:
    """Each cell's group, or None if there would be too many. Ages go by decade."""
    filled = set(cells) - {""}
    if len(filled) > MOST_GROUPS and all(c.isdecimal() and 12 < int(c[:4]) < 110 for c in filled):
        return [cell and f"{cell[:-1]}0-{cell[:-1]}9" for cell in cells]
    return list(cells) if 0 < len(filled) <= MOST_GROUPS else None


def _is_a_contact(cell: str) -> bool:
    return bool(CONTACT.fullmatch(cell)) and without_contacts(cell, Counter()) != cell


def _is_a_name(cell: str) -> bool:
    words = cell.replace(",", "").split()
    return 0 < len(words) < 4 and cell.istitle() and not given_names().isdisjoint(words)

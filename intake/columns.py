"""Which columns of a customer list would identify somebody, and which sort people into groups."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from intake.contacts import CONTACT, without_contacts
from intake.lexicon import common_words, surnames
from intake.names import is_a_given_name

NAMES = "Names"
BY_HEADER = {
    NAMES: r"(?:\S+ ){0,3}(?:(?:first|last|full|nick|user|[fl])?name|surname|forename|nom|prénom"
    r"|nombre|apellidos?|nome|cognome|sobrenome|vorname|nachname|naam|navn|namn|imię|nazwisko"
    r"|имя|фамилия|фио|名前|氏名|姓名)(?: de famille| ?\d| \(.*\))?\W*|first|last|name of \w+"
    r"|next of kin|emergency contact|referred by|spouse|assigned to|account (?:owner|manager)"
    r"|.*\byour (?:first |last |full )?name\b.*|.*\((?:first |last |full )?name\W*\)",
    "Contact details": r"(?:\w+ ){0,2}(?:e ?mail|phone|telephone|mobile|cell|tel|fax|téléphone"
    r"|telefon|teléfono|street|address|adresse|dirección|straße)"
    r"(?: address| number| no| line)?(?: ?\(?\d\)?)?\W*",
    "Locations": r"(?:\w+ )?(?:lat|latitude|lon|lng|longitude|coordinates|gps|ip)|long"
    r"|(?:\w+ )?(?:zip(?: ?code)?|post(?:al)? ?code)",
    "Dates of birth": r"(?:\w+ ){0,2}(?:d ?o ?b|date of birth|birth ?(?:date|day))"
    r"(?: \(.*\))?\W*|born",
    "Identifiers": r"(?:\w+ ){0,2}(?:id|uuid|ssn|iban|passport|mrn)(?: number| no)?\W*"
    r"|(?:\w+ )?(?:customer|client|account|member(?:ship)?|patient|policy|card|record|security)"
    r" ?(?:number|no|nr|#)\W*|external (?:data )?reference",
    "Survey bookkeeping": r"(?:start|end|recorded) date|duration \(in seconds\)|response type"
    r"|progress|finished|distribution channel|timestamp",
}
PRIVATE = {why: re.compile(pattern, re.IGNORECASE) for why, pattern in BY_HEADER.items()}
ABOUT_THINGS = re.compile(
    r"(?i)\b(?:city|town|state|region|country|location|place|office|store|branch|company|business"
    r"|employer|organi[sz]ation|school|brand|product|plan|item|campaign|model|car|month|the name)\b"
)
ABOUT_AMOUNTS = re.compile(
    r"(?i)revenue|income|salary|price|spen[dt]|amount|total|value|balance|score|rating|mean|average"
    r"|weight|\brate\b|date|sign ?up|joined"
)
A_PERSON = re.compile(r"(?i)customer|client|contact|owner|person|respondent|participant|patient")
A_DEGREE, A_NUMBER = re.compile(r"-?\d{1,3}(?:\.\d{3}|[.,]\d{4})\d*"), re.compile(r"[\d.,]+")
LOOKED_AT, MOST_GROUPS = 200, 12


def why_private(header: str, cells: Sequence[str]) -> str:
    """Empty if it is not."""
    words = re.sub(r"[_.-]+|(?<=[a-z])(?=[A-Z])", " ", header).strip()
    filled = list(filter(None, cells))[:LOOKED_AT]
    why = next((why for why, pattern in PRIVATE.items() if pattern.fullmatch(words)), "")
    if why == "Contact details" and not any(re.search(r"[\d@]", cell) for cell in filled):
        why = ""  # “Mobile” may be a question, answered yes or no.
    tests: dict[str, Callable[[str], object]] = {}
    if not holds_amounts(words, filled):
        tests |= {"Contact details": _is_a_contact, "Locations": A_DEGREE.fullmatch}
    if ABOUT_THINGS.search(words):
        why = why.replace(NAMES, "")
    elif A_PERSON.fullmatch(words) and len(set(filled)) > 0.8 * len(filled):
        tests[NAMES] = lambda cell: len(cell.split()) in (2, 3) or is_a_name(cell)
    else:
        tests[NAMES] = is_a_name
    mostly = (
        why for why, test in tests.items() if sum(map(bool, map(test, filled))) > len(filled) / 2
    )
    return why or next(mostly, "")


def holds_amounts(header: str, cells: Sequence[str]) -> bool:
    return bool(ABOUT_AMOUNTS.search(header)) and all(map(A_NUMBER.fullmatch, filter(None, cells)))


def may_hold_names(header: str, cells: Sequence[str]) -> bool:
    """Elsewhere, “Gold” and “Charlotte” are a plan and a town."""
    distinct = set(cells) - {""}
    varied = len(distinct) > min(MOST_GROUPS, len(list(filter(None, cells))) / 2)
    longest = max((len(cell.split()) for cell in distinct), default=0)
    return varied and longest > (3 if ABOUT_THINGS.search(header) else 1)


def in_groups(cells: Sequence[str]) -> list[str] | None:
    """Each cell's group, or None if there would be too many. Ages go by decade."""
    filled = set(cells) - {""}
    ages = {cell for cell in filled if re.fullmatch(r"1[3-9]|[2-9]\d|10\d", cell)}
    if len(filled) > MOST_GROUPS and len(ages) > 0.8 * len(filled):
        return [f"{cell[:-1]}0-{cell[:-1]}9" if cell in ages else "" for cell in cells]
    return list(cells) if 0 < len(filled) <= MOST_GROUPS else None


def is_a_name(cell: str) -> bool:
    words = cell.replace(",", "").split()
    known = any(map(is_a_given_name, words)) or (len(words) > 1 and _is_only_a_surname(words[-1]))
    return len(words) < 4 and known and (cell.istitle() or cell.isupper() or cell.islower())


def _is_only_a_surname(word: str) -> bool:
    return word in surnames() and word.lower() not in common_words()


def _is_a_contact(cell: str) -> bool:
    return bool(CONTACT.fullmatch(cell)) and without_contacts(cell, Counter()) != cell

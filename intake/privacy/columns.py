"""Which columns of a customer list would identify somebody."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from intake.lexicon import common_words, surnames
from intake.privacy.contacts import CONTACT, without_contacts
from intake.privacy.names import is_a_given_name, known_full_names

NAMES, CONTACTS, LOCATIONS, BIRTHS = "Names", "Contact details", "Locations", "Dates of birth"
BY_HEADER = {
    NAMES: r"(?:\S+ ){0,3}(?:(?:first|last|full|nick|user|[fl])?name|surname|forename|nom|prénom"
    r"|nombre|apellidos?|nome|cognome|sobrenome|vorname|nachname|naam|navn|namn|imię|nazwisko"
    r"|имя|фамилия|фио|名前|氏名|姓名)(?: de famille| ?\d| \(.*\))?\W*|first|last|name of \w+"
    r"|next of kin|emergency contact|referred by|spouse|assigned to|account (?:owner|manager)"
    r"|.*\byour (?:first |last |full )?name\b.*|.*\((?:first |last |full )?name\W*\)",
    CONTACTS: r"(?:\w+ ){0,2}(?:e ?mail|phone|telephone|mobile|cell|tel|fax|téléphone"
    r"|telefon|teléfono|street|address|adresse|dirección|straße)"
    r"(?: address| number| no| line)?(?: ?\(?\d\)?)?\W*"
    r"|.*\b(?:(?:your|home|street|billing|shipping|mailing|postal) address|street ?\d)\b.*",
    LOCATIONS: r"(?:\w+ )?(?:lat|latitude|lon|lng|longitude|coordinates|gps|ip)|long"
    r"|.*\b(?:zip(?:code)?|post(?:al)? ?code|plz|postleitzahl|c[oó]d(?:e|igo) postal)\b.*",
    BIRTHS: r"(?:\w+ ){0,2}(?:d ?o ?b|birth ?day)(?: \(.*\))?\W*|born|.*\b(?:date of birth"
    r"|birth ?date|your birthday\W*$|geburtsdatum|date de naissance|fecha de nacimiento).*",
    "Identifiers": r"(?:\w+ ){0,2}(?:id|uuid|ssn|iban|passport|mrn)(?: number| no)?\W*"
    r"|(?:\w+ )?(?:customer|client|account|member(?:ship)?|patient|policy|card|record|security)"
    r" ?(?:number|no|nr|#)\W*|external (?:data )?reference",
    "Survey bookkeeping": r"(?:start|end|recorded) date|duration \(in seconds\)|response type"
    r"|progress|finished|distribution channel|timestamp",
}
WITH_DIGITS = (CONTACTS, LOCATIONS, BIRTHS)
PRIVATE = {why: re.compile(pattern, re.IGNORECASE) for why, pattern in BY_HEADER.items()}
ABOUT_THINGS = re.compile(
    r"(?i)\b(?:city|town|state|region|country|location|place|office|store|branch|company|business"
    r"|employer|organi[sz]ation|school|brand|product|plan|item|campaign|model|car|month|the name)\b"
)
A_CATEGORY = re.compile(
    r"(?i)\b(?:ethnicity|race|nationality|origin|language|religion|occupation)\b"
)
A_POST = re.compile(r"(?i)\b(?:owner|manager|contact|rep|representative|person|agent)\b")
A_REMARK = re.compile(r"(?i)\b(?:notes?|comments?|remarks?|feedback)\b")
ABOUT_AMOUNTS = re.compile(
    r"(?i)revenue|income|salary|price|spen[dt]|amount|total|value|balance|score|rating|mean|average"
    r"|weight|\brate\b|date|sign ?up|joined"
)
A_PERSON = re.compile(r"(?i)customer|client|contact|owner|person|respondent|participant|patient")
A_DEGREE, A_NUMBER = re.compile(r"-?\d{1,3}(?:\.\d{3}|[.,]\d{4})\d*"), re.compile(r"[\d.,]+")
A_PLAIN_ANSWER = re.compile(r"[^\d@]*|\d\d?")
LOOKED_AT, MOST_GROUPS = 200, 12
LONGEST_LABEL = 3  # Words.


def private_columns(columns: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """Each with the reason."""
    reasons = {header: _why_private(header, cells) for header, cells in columns.items()}
    degrees = [header for header, cells in columns.items() if _holds_degrees(header, cells)]
    if len(degrees) > 1:  # One alone is some other measure.
        reasons |= dict.fromkeys(degrees, LOCATIONS)
    return {header: why for header, why in reasons.items() if why}


def holds_amounts(header: str, cells: Sequence[str]) -> bool:
    return bool(ABOUT_AMOUNTS.search(header)) and all(map(A_NUMBER.fullmatch, filter(None, cells)))


def freely_written(header: str, cells: Sequence[str]) -> set[str]:
    """The cells that may name somebody. In the rest, “White” and “Charlotte” are only labels."""
    counts = Counter(filter(None, cells))
    varied = len(counts) > min(MOST_GROUPS, counts.total() / 2)
    of_things = _is_about_things(header)
    if varied and any(" " in c for c in counts) and not of_things and not A_CATEGORY.search(header):
        return set(counts)
    longest_label = 0 if A_REMARK.search(header) else LONGEST_LABEL
    return {
        cell
        for cell, times in counts.items()
        if ((varied or times == 1) and len(cell.split()) > longest_label)
        or (not of_things and any(known_full_names(cell)))
    }


def holds_a_known_name(cell: str) -> bool:
    words = cell.replace(",", "").split()
    known = any(map(is_a_given_name, words)) or (len(words) > 1 and _is_only_a_surname(words[-1]))
    return len(words) < 4 and known and (cell.istitle() or cell.isupper() or cell.islower())


def _why_private(header: str, cells: Sequence[str]) -> str:
    words = re.sub(r"[_.-]+|(?<=[a-z])(?=[A-Z])", " ", header).strip()
    filled = list(filter(None, cells))[:LOOKED_AT]
    why = next((why for why, pattern in PRIVATE.items() if pattern.fullmatch(words)), "")
    if why and not _only_sounds_private(why, words, cells):
        return why
    if not holds_amounts(words, filled) and _mostly(_is_a_contact, filled):
        return CONTACTS
    if _is_about_things(words):
        return ""
    if A_PERSON.fullmatch(words) and len(set(filled)) > 0.8 * len(filled):
        return NAMES if _mostly(_may_be_a_name, filled) else ""
    return NAMES if _mostly(holds_a_known_name, filled) else ""


def _only_sounds_private(why: str, header: str, cells: Sequence[str]) -> bool:
    """“Plan name” is nobody's, and “Mobile” may be answered with yes or no, or from 1 to 5."""
    if why == NAMES:
        return _is_about_things(header)
    return why in WITH_DIGITS and all(map(A_PLAIN_ANSWER.fullmatch, set(cells)))


def _holds_degrees(header: str, cells: Sequence[str]) -> bool:
    filled = list(filter(None, cells))[:LOOKED_AT]
    return not holds_amounts(header, filled) and _mostly(A_DEGREE.fullmatch, filled)


def _mostly(test: Callable[[str], object], cells: Sequence[str]) -> bool:
    return sum(bool(test(cell)) for cell in cells) > len(cells) / 2


def _is_about_things(header: str) -> bool:
    return bool(ABOUT_THINGS.search(header)) and not A_POST.search(header)


def _may_be_a_name(cell: str) -> bool:
    return len(cell.split()) in (2, 3) or holds_a_known_name(cell)


def _is_only_a_surname(word: str) -> bool:
    return word in surnames() and word.lower() not in common_words()


def _is_a_contact(cell: str) -> bool:
    return bool(CONTACT.fullmatch(cell)) and without_contacts(cell, Counter()) != cell

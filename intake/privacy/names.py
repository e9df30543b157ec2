"""Finding people's names in a text. In doubt, a word is a name."""

import re
from collections.abc import Callable, Iterator

from intake.lexicon import common_words, folded, given_names, rarer_names, surnames

WORD = re.compile(r"[^\W\d_]+(?:['’](?=[A-Z])[^\W\d_]+)?")
CAPITAL = r"(?:[OD]['’])?[A-ZÀ-ÖØ-ÞĆČŁŚŠŻŽ][^\W\d_]+"
PARTICLE = r"(?:[A-Z]\.? |(?:van|von|de|der|den|da|di|la|del) ){0,2}"
RELATIVE = (
    "wife|husband|partner|son|daughter|sister|brother|friend|boss|manager|colleague|mum|mom|dad"
)
FULL_NAME = re.compile(rf"\b({CAPITAL})(?=[ -]{PARTICLE}({CAPITAL})\b)")
# Whatever stands here is a name, known or not.
INTRODUCED = re.compile(
    rf"(?:\b[Mm]y name(?: is|['’]s)|\bcalls? me|\b(?i:{RELATIVE}),?|\b(?:Mrs?|Ms|Dr|Prof)\.?"
    r"|\b(?i:reviewed|written|posted|referred) by:?|\b(?:From|Name|[Rr]egards)[:,])"
    rf" ({CAPITAL})\b|(?:^|(?<=\W)|\n)[-–—] ({CAPITAL}) (?:[A-Z]\.(?!\w)|{CAPITAL}(?=,|$|\n))"
)
# Among all the world's names are brands and towns, so a rarer one counts only in a person's place.
DEALINGS = "said|says|told|asked|helped|called|rang|emailed|texted|met|thanked|recommended"
AS_A_PERSON = re.compile(
    rf"\b(?:{DEALINGS}|(?:spoke|speak|talk|talked|chat) (?:to|with)|[Tt]hanks|[Hh]i|[Hh]ello),? "
    rf"({CAPITAL})\b|\b({CAPITAL})(?= (?:{DEALINGS}|and I\b|[A-Z]\.|(?=\w{{3}}){CAPITAL}[,\n]))"
)
SPELT = re.compile(r"\b[A-Za-z](?:-[A-Za-z]){2,}\b")
ALONE = re.compile(rf"(?<!\bin )(?<!\bnear )\b({CAPITAL})\b")
NOT_A_PERSON = re.compile(
    r"(?i)speaker|unknown|participant|interview(?:er|ee)|moderator|respondent|researcher|facilitator"
    r"|customer|user|client|host|guest|question|answer|room|iphone|ipad|product|manager|support"
    r"|team|agent|sales|admin|external|mrs?|ms|dr|prof|he|him|she|her|they|them|you|me|the|and"
    r"|van|von|de|der|den|da|di|la|del|[a-z]|i+"
)


def name_parts(label: str) -> list[str]:
    """The given name first. `Speaker 2` has none, and `P3 (Ann Lee)` has two."""
    for piece in re.split(r"[(\[|@]| [-–] ", label):
        family, _, given = piece.partition(",")
        if parts := [w for w in WORD.findall(f"{given} {family}") if not NOT_A_PERSON.fullmatch(w)]:
            return parts
    return []


def first_names_in(text: str) -> Iterator[str]:
    introduced = (name for pair in INTRODUCED.findall(text) for name in pair if name)
    yield from (n for n in introduced if folded(n) in given_names() or could_be_a_surname(n))
    everyday = {word for word in WORD.findall(text) if word.islower()}
    for word in dict.fromkeys(ALONE.findall(text)):
        if is_a_given_name(word) and not word.isupper() and word.lower() not in everyday:
            yield word
    for word in (word for places in AS_A_PERSON.findall(text) for word in places if word):
        if is_a_given_name(word, rarer_names) and word.lower() not in everyday:
            yield word
    yield from known_full_names(text)


def known_full_names(text: str) -> Iterator[str]:
    """The given name of each, even of “Mark Brown”."""
    pairs = FULL_NAME.findall(text)
    return (
        given for given, family in pairs if folded(given) in given_names() and family in surnames()
    )


def is_a_given_name(word: str, among: Callable[[], frozenset[str]] = given_names) -> bool:
    key = folded(word)
    return key in among() and key not in common_words() and not NOT_A_PERSON.fullmatch(key)


def could_be_a_surname(word: str) -> bool:
    return word in surnames() or not (folded(word) in common_words() or word.isupper())

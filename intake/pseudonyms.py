"""Finding real people's names in a text, and putting others in their place."""

import hashlib
import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from importlib import import_module
from typing import Any

from intake.contacts import without_contacts

# None of these says whether its bearer is a woman or a man.
GIVEN = """Alex Ariel Avery Bailey Blair Cameron Carey Casey Charlie Dana Darcy Devon Eden Ellis
Emery Finley Frankie Harper Hayden Jamie Jesse Jordan Jules Kai Kendall Kerry Leslie Logan Marlow
Morgan Noor Parker Quinn Reese Remy Riley Robin Rowan Sam Sasha Shay Sidney Skyler Taylor Toni"""
LOCALES = ("en_US", "en_GB", "en_IN", "en_NG", "es_MX", "fr_FR", "de_DE", "it_IT", "pt_BR", "pl_PL")
WORD = re.compile(r"[^\W\d_]+(?:['’](?=[A-Z])[^\W\d_]+)?")
CAPITALISED = r"[A-ZÀ-ÖØ-ÞĆČŁŚŠŻŽ][^\W\d_]+(?:-[^\W\d_]+)?|[OD]['’][A-Z]\w+"
PARTICLE = r"(?:[A-Z]\.? |(?:van|von|de|der|den|da|di|la|del) ){0,2}"
FULL_NAME = re.compile(rf"\b({CAPITALISED})(?= {PARTICLE}({CAPITALISED})\b)")
INTRODUCED = re.compile(
    rf"\b(?:[Mm]y name(?: is|['’]s)|(?:Mrs?|Ms|Dr)\.?) ({CAPITALISED})\b(?!\.? ?[A-Z]\.)"
)
ADDRESSED = re.compile(
    r"\b(?:I['’]m|I am|[Tt]his is|Hi|Hello|Dear|[Tt]hanks|[Tt]hank you|[Rr]egards|From:),? "
    rf"({CAPITALISED})\b"
)
NOT_A_PERSON = re.compile(
    r"(?i)speaker|unknown|participant|interview(?:er|ee)|moderator|respondent|researcher|facilitator"
    r"|customer|user|client|host|guest|question|answer|room|iphone|ipad|mrs?|ms|dr|he|him|she|her"
    r"|they|them|van|von|de|der|den|da|di|la|del|the|and|external|you|me|.|i+"
    r"|january|april|june|july|august|monday|friday|sunday|new|north|south|san|santa"
)
SENTENCE_START = re.compile(r"(?:^|[.?!] |\n)$")


class Disguise:
    """One text with other names, and no contact details. The same text gets the same names."""

    def __init__(self, text: str, people: Iterable[str] = ()) -> None:
        self.removed = Counter[str]()
        text, people = without_contacts(text, Counter()), list(people)
        words = set(WORD.findall(text))
        rng = random.Random(hashlib.sha256(text.encode(errors="ignore")).digest())
        taken = {word.casefold() for word in (*words, *WORD.findall(" ".join(people)))}
        self._fresh = {
            True: _draws(GIVEN.split(), taken, rng),
            False: _draws(surnames(), taken, rng),
        }
        self._instead: dict[str, str] = {}
        self._names = {person: self._name(name_parts(person)) for person in people}
        self._in_any_case = {part for part in self._instead if len(part) > 3} - common_words()
        self._everyday = ({w for w in words if w.islower()} | common_words()) - self._in_any_case
        self._find_others(text)

    def __call__(self, text: str) -> str:
        return WORD.sub(self._replace, without_contacts(text, self.removed))

    def name_of(self, person: str) -> str:
        return " ".join(self._names[person])

    def _name(self, parts: list[str]) -> list[str]:
        """A surname that is learnt later takes the place that is kept for it here."""
        given = [self._for(part, given=True) for part in parts[:-1] or parts]
        family = [self._for(part, given=False) for part in parts[1:][-1:]]
        return [(given or [next(self._fresh[True])])[0], (family or [next(self._fresh[False])])[0]]

    def _find_others(self, text: str) -> None:
        everyday = self._everyday
        for name in INTRODUCED.findall(text):
            self._for(name, given=True)
        for name in ADDRESSED.findall(text):
            if name in given_names() and not NOT_A_PERSON.fullmatch(name):
                self._for(name, given=True)
        kept = dict(self._names.values())
        for given, family in FULL_NAME.findall(text):
            known = given.casefold() in self._instead
            likely = given in given_names() and not NOT_A_PERSON.fullmatch(given)
            if not known and not (
                likely and (given.lower() not in everyday or family in surnames())
            ):
                continue
            if family in surnames() or not (family.lower() in everyday or family.isupper()):
                own = kept.pop(self._for(given, given=True), None)
                if own and own not in self._instead.values():
                    self._instead.setdefault(family.casefold(), own)
                self._for(family, given=False)

    def _for(self, name: str, given: bool) -> str:
        for part in WORD.findall(name.casefold()):
            if part not in self._instead:
                self._instead[part] = next(self._fresh[given])
        return self._instead.setdefault(name.casefold(), self._instead[part])

    def _replace(self, word: re.Match[str]) -> str:
        if not (other := self._instead.get(word[0].casefold())) or self._is_just_a_word(word):
            return word[0]
        self.removed["real name"] += 1
        return other

    def _is_just_a_word(self, word: re.Match[str]) -> bool:
        """As in “Will you mark it?”, whoever is on the call."""
        if word[0].islower():
            return word[0] not in self._in_any_case
        before, after = (
            word.string[max(0, word.start() - 2) : word.start()],
            word.string[word.end() :][:3],
        )
        opens = SENTENCE_START.search(before) and re.match(r" (?:[a-z]|I )", after)
        return bool(opens) and word[0].lower() in self._everyday


def name_parts(label: str) -> list[str]:
    """The given name first. `Speaker 2` has none."""
    family, _, given = re.sub(r"[(\[|@].*| [-–] .*", "", label).partition(",")
    return [word for word in WORD.findall(f"{given} {family}") if not NOT_A_PERSON.fullmatch(word)]


def pseudonyms(seed: int) -> Iterator[str]:
    """No two alike."""
    rng, given, family = random.Random(seed), GIVEN.split(), sorted(surnames())
    for number in rng.sample(range(size := len(given) * len(family)), size):
        yield f"{given[number % len(given)]} {family[number // len(given)]}"


@cache
def given_names() -> frozenset[str]:
    return frozenset(name for locale in LOCALES for name in _known(locale).first_names)


@cache
def surnames() -> frozenset[str]:
    return frozenset(_known("en_US").last_names)


@cache
def common_words() -> frozenset[str]:
    english = import_module("faker.providers.lorem.en_US").Provider
    return frozenset(english.word_list).union(*english.parts_of_speech.values())


def _known(locale: str) -> Any:
    return import_module(f"faker.providers.person.{locale}").Provider


def _draws(names: Iterable[str], taken: set[str], rng: random.Random) -> Iterator[str]:
    free = sorted(name for name in names if name.casefold() not in taken) or ["Anon"]
    while True:
        yield from rng.sample(free, len(free))

"""Putting other names in the place of real people's."""

import hashlib
import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from intake.lexicon import common_words, folded, surnames
from intake.privacy.contacts import without_contacts
from intake.privacy.names import (
    FULL_NAME,
    SPELT,
    WORD,
    could_be_a_surname,
    first_names_in,
    name_parts,
)

# None of these says whether its bearer is a woman or a man.
GIVEN = """Alex Ariel Avery Bailey Blair Cameron Carey Casey Charlie Dana Darcy Devon Eden Ellis
Emery Finley Frankie Harper Hayden Jamie Jesse Jordan Jules Kai Kendall Kerry Leslie Logan Marlow
Morgan Noor Parker Quinn Reese Remy Riley Robin Rowan Sam Sasha Shay Sidney Skyler Taylor
Toni""".split()  # noqa: SIM905
UNSPACED = re.compile(r"[\u3040-\u9fff\uac00-\ud7af]+")
SENTENCE_START = re.compile(r"(?:^|[.?!] |\n)$")
AFTER_A_VERB = re.compile(r" (?:you|I|we|it|they|he|she|the|that|this|there|my|a)\b")


class Disguise:
    """One text with other names, and no contact details. The same text gets the same names."""

    def __init__(self, text: str, people: Sequence[str] = (), keep: Iterable[str] = ()) -> None:
        self.removed, self.replaced = Counter[str](), dict[str, None]()
        text = without_contacts(text, Counter())
        rng = random.Random(hashlib.sha256(text.encode(errors="ignore")).digest())
        taken = set(map(folded, set(WORD.findall(" ".join([text, *people])))))
        self._given, self._family = (
            _draws(GIVEN, taken, rng),
            _draws(surnames(), taken, rng),
        )
        self._instead: dict[str, str] = {}
        self._names = {person: self._name(name_parts(person)) for person in people}
        self._in_any_case = {key for key in self._instead if len(key) > 2} - common_words()
        self._find_others(text)
        for word in WORD.findall(" ".join(keep)):
            self._instead.pop(folded(word), None)
        self._unspaced = sorted(filter(UNSPACED.fullmatch, self._instead), key=len, reverse=True)

    def __call__(self, text: str) -> str:
        text = without_contacts(text, self.removed)
        text = SPELT.sub(self._unspelt, text)
        for name in self._unspaced:
            text = text.replace(name, f" {name} ")
        return WORD.sub(self._replace, text)

    def name_of(self, person: str) -> str:
        return " ".join(self._names[person])

    def _name(self, parts: list[str]) -> tuple[str, str]:
        given = [self._for(part, self._given) for part in parts[:-1] or parts]
        family = [self._for(part, self._family) for part in parts[1:][-1:]]
        return (given or [next(self._given)])[0], (family or [next(self._family)])[0]

    def _find_others(self, text: str) -> None:
        """A speaker's surname, once it is heard, is the one that their pseudonym already has."""
        for name in first_names_in(text):
            self._for(name, self._given)
        heard = set(self._instead.values())
        unheard = {given: family for given, family in self._names.values() if family not in heard}
        families = {key for key, other in self._instead.items() if other not in GIVEN}
        for given, family in FULL_NAME.findall(text):
            if folded(family) in families and folded(given) not in common_words():
                self._for(given, self._given)
            if (other := self._instead.get(folded(given))) and could_be_a_surname(family):
                if other in unheard:
                    self._instead[folded(family)] = unheard.pop(other)
                self._for(family, self._family)

    def _for(self, name: str, fresh: Iterator[str]) -> str:
        if (key := folded(name)) not in self._instead:
            self._instead[key] = next(fresh)
        return self._instead[key]

    def _unspelt(self, letters: re.Match[str]) -> str:
        name = letters[0].replace("-", "").title()
        return name if folded(name) in self._instead else letters[0]

    def _replace(self, word: re.Match[str]) -> str:
        if not (other := self._instead.get(folded(word[0]))) or self._is_just_a_word(word):
            return word[0]
        self.removed["real name"] += 1
        self.replaced[word[0]] = None
        return other

    def _is_just_a_word(self, word: re.Match[str]) -> bool:
        """As in “Will you mark it? Price matters”, whoever is on the call."""
        key, text = folded(word[0]), word.string
        if word[0].islower():
            return key not in self._in_any_case
        opens = SENTENCE_START.search(text[max(0, word.start() - 2) : word.start()])
        if not opens or key not in common_words():
            return False
        is_a_surname = self._instead[key] not in GIVEN
        return bool(AFTER_A_VERB.match(text, word.end())) or is_a_surname


def pseudonyms(seed: int) -> Iterator[str]:
    """No two alike."""
    rng, given, family = random.Random(seed), GIVEN, sorted(surnames())
    for number in rng.sample(range(size := len(given) * len(family)), size):
        yield f"{given[number % len(given)]} {family[number // len(given)]}"


def _draws(names: Iterable[str], taken: set[str], rng: random.Random) -> Iterator[str]:
    free = sorted(name for name in names if folded(name) not in taken) or ["Anon"]
    while True:
        yield from rng.sample(free, len(free))

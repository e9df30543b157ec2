"""What code draws for a person, because a model left to choose makes everybody alike."""

import random
import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, Literal, TypeVar

if TYPE_CHECKING:
    from faker import Faker

T = TypeVar("T")
Gender = Literal["woman", "man"]

TEMPERAMENTS = (
    "impatient and practical",
    "easy-going and forgetful",
    "anxious and thorough",
    "stubborn and set in your ways",
    "busy and distracted",
    "thrifty and organised",
    "dry and hard to impress",
    "sociable and opinionated",
    "private and cautious",
)
VOICES = (
    "tersely, in under 12 words.",
    "in a rambling way, with one aside and an “anyway”, in under 60 words.",
    "bluntly, with no softening, in under 30 words.",
    "unsure of yourself, with an “um” and a “maybe”, in under 35 words.",
    "precisely, with times and amounts, in under 40 words.",
    "bored. You haven't thought about it and don't much care. Under 20 words.",
    "casually, with some slang, in under 35 words.",
)
# What the last thing that happened to them turned on. As many go well as badly.
EVENTS = (
    "a cost",
    "a kindness",
    "a mix-up",
    "a lucky find",
    "a disagreement",
    "help from a relative or friend",
    "a clash with work",
    "something that went smoothly",
    "a dull routine",
)
MEANS = ("money is tight", "gets by", "comfortable", "gets by", "well off")

LOCALES = {
    "United States": "en_US",
    "United Kingdom": "en_GB",
    "Ireland": "en_IE",
    "Australia or New Zealand": "en_NZ",
    "India": "en_IN",
    "Pakistan": "en_PK",
    "Nigeria": "en_NG",
    "Kenya": "en_KE",
    "South Africa": "zu_ZA",
    "Germany": "de_DE",
    "France": "fr_FR",
    "Spain": "es_ES",
    "Mexico": "es_MX",
    "Colombia": "es_CO",
    "Argentina": "es_AR",
    "Brazil": "pt_BR",
    "Portugal": "pt_PT",
    "Italy": "it_IT",
    "Netherlands": "nl_NL",
    "Sweden": "sv_SE",
    "Norway": "no_NO",
    "Denmark": "da_DK",
    "Finland": "fi_FI",
    "Poland": "pl_PL",
    "Czechia": "cs_CZ",
    "Romania": "ro_RO",
    "Greece": "el_GR",
    "Ukraine": "uk_UA",
    "Russia": "ru_RU",
    "Turkey": "tr_TR",
    "Israel": "he_IL",
    "Arab world": "ar_AA",
    "Iran": "fa_IR",
    "China": "zh_CN",
    "Japan": "ja_JP",
    "South Korea": "ko_KR",
    "Vietnam": "vi_VN",
    "Thailand": "th_TH",
    "Indonesia": "id_ID",
}
FAMILY_NAME_FIRST = ("zh_CN", "ja_JP", "ko_KR", "vi_VN")


def deck(cards: Sequence[T], rng: random.Random) -> Iterator[T]:
    """Endless draws in which nothing comes twice before everything has come once."""
    while True:
        yield from rng.sample(cards, len(cards))


def draw_name(country: str, gender: Gender, taken: set[str], rng: random.Random) -> str:
    """A name that is not yet `taken`, nor either half of it while fresh ones can be found."""
    locale, sex = LOCALES[country], "female" if gender == "woman" else "male"
    names = _faker(locale)
    names.seed_instance(rng.random())
    for attempt in range(1_000):
        parts = [getattr(names, f"{part}_name_{sex}")() for part in ("first", "last")]
        name = " ".join(parts[::-1] if locale in FAMILY_NAME_FIRST else parts)
        if name not in taken and (attempt > 10 or taken.isdisjoint(parts)):
            break
    taken.update([name, *parts])
    return name


def age_range(group: str) -> tuple[int, int] | None:
    """The ages that a quota's group stands for: `25-44`, `65+`, `under 30` or `40`."""
    match [int(number) for number in re.findall(r"\d+", group)]:
        case [low, high] if low <= high:
            return low, high
        case [low] if re.search(r"\+|>|over|older|above|up", group, re.IGNORECASE):
            return low + group.lower().startswith(("over", "above", ">")), low + 25
        case [high] if re.search("<|under|younger|below", group, re.IGNORECASE):
            return min(18, high - 1), high - 1
        case [decade] if group.endswith("0s"):
            return decade, decade + 9
        case [age] if group.isdigit():
            return age, age
    return None


@cache
def _faker(locale: str) -> "Faker":
    from faker import Faker  # Slow to import.

    return Faker(locale, providers=["faker.providers.person"])

"""Word lists for telling a name from another word. They come with Faker."""

import pkgutil
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib import import_module
from typing import Any

LOCALES = ("en_US", "en_GB", "en_IN", "en_NG", "es_MX", "fr_FR", "de_DE", "it_IT", "pt_BR", "pl_PL")
NAME_LISTS = ("first_names", "first_romanized_names")
SHORT_FORMS = "Andy Ben Bob Chris Dan Dave Jen Jim Joe Kate Liz Matt Mike Nick Rob Sam Steve Tom"
BRANDS = "visa siri delta tesla zara oral sephora canva asana miro mercedes nike dell venmo"
CALENDAR = "january april may june july august monday friday sunday summer autumn"


@lru_cache(50_000)
def folded(word: str) -> str:
    """Captions drop accents, and capitals too."""
    parts = unicodedata.normalize("NFD", word.casefold())
    return "".join(part for part in parts if not "\u0300" <= part <= "\u036f")


@cache
def given_names() -> frozenset[str]:
    known = (name for locale in LOCALES for name in _provider(f"person.{locale}").first_names)
    return frozenset(map(folded, [*known, *SHORT_FORMS.split()])) - set(CALENDAR.split())


@cache
def rarer_names() -> frozenset[str]:
    """The given names of every other country, less those that are also places or brands."""
    locales = pkgutil.iter_modules(import_module("faker.providers.person").__path__)
    providers = [_provider(f"person.{locale.name}") for locale in locales]
    lists = (getattr(p, name, ()) for p in providers for name in NAME_LISTS)
    names = {name for names in lists if isinstance(names, Iterable) for name in names}
    places = [country.capital for country in _provider("date_time").countries]
    places += [city for _, _, city, *_ in _provider("geo").land_coords]
    return frozenset(map(folded, names)) - set(
        map(folded, [*places, *BRANDS.split(), *CALENDAR.split()])
    )


@cache
def surnames() -> frozenset[str]:
    return frozenset(_provider("person.en_US").last_names)


@cache
def common_words() -> frozenset[str]:
    """And the names of countries and American states."""
    english, places = _provider("lorem.en_US"), _provider("address.en_US")
    words = set(english.word_list).union(*english.parts_of_speech.values())
    return frozenset(map(folded, words.union(places.states, places.countries)))


def _provider(name: str) -> Any:
    return import_module(f"faker.providers.{name}").Provider

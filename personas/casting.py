"""Casting: code draws who each person is, and the model writes a life around that.

Nothing here can see a study's goal or concept, or it would invent people who need the product.
"""

import random
from collections import defaultdict
from typing import Literal

from django.db import transaction
from django.utils import timezone
from pydantic import BaseModel, Field

from inference.catalog import Role
from inference.errors import Unusable
from inference.llm import LLM
from inference.prompts import Template, digest
from inference.text import FilledText, Text
from personas import traits
from personas.memory import remember_stories
from personas.models import Panel, People, Persona

Group = tuple[tuple[str, str], ...]
Age = Literal[13, 16, 18, 21, 25, 30, 35, 40, 45, 50, 55, 60, 65, 70, 75, 80, 90]

FEWEST_CHOICES, MOST_CHOICES = 3, 15  # With one, a recast would get the same job again.
TAKES = 3
TOO_ALIKE = 0.6  # Cosine between two stories' word pairs.


class Milieu(BaseModel):
    country: Literal[tuple(traits.LOCALES)]  # type: ignore[valid-type]
    city: Text | None
    genders: Literal["both", "women only", "men only"]
    youngest: Age
    oldest: Age
    occupations: list[FilledText] = Field(min_length=1)
    places: list[FilledText] = Field(min_length=1)
    situations: list[FilledText] = Field(min_length=1)


class Life(BaseModel):
    work: FilledText
    habit: FilledText
    event: FilledText

    @property
    def story(self) -> str:
        parts = (self.work, self.habit, self.event)
        return " ".join(f"{part}." if part[-1].isalnum() else part for part in parts)


MILIEU = Template("personas", "milieu", Role.PERSONA, Milieu, max_tokens=800, prose=True)
LIFE = Template("personas", "life", Role.PERSONA, Life, max_tokens=400, creative=True, prose=True)
GENDERS: dict[str, list[traits.Gender]] = {
    "both": ["woman", "man"],
    "women only": ["woman"],
    "men only": ["man"],
}


def cast(llm: LLM, panel: Panel, seed: int | None = None) -> None:
    """Fill every empty seat. A person who cannot be cast is left with an `error`."""
    rng = random.Random(seed)
    _draw_people(llm, panel, rng)
    drawn = panel.people.uncast().exclude(name="")  # A seat opened meanwhile waits its turn.
    for take in range(TAKES):
        _write_lives(llm, panel, drawn, take, rng)
    drawn.update(error="Their story kept coming out like somebody else's.")


def _draw_people(llm: LLM, panel: Panel, rng: random.Random) -> None:
    groups: dict[Group, list[Persona]] = defaultdict(list)
    for person in panel.people.uncast().filter(name=""):
        groups[tuple(sorted(person.segments.items()))].append(person)

    def imagine(group: Group) -> Milieu | Unusable:
        count = min(max(len(groups[group]), FEWEST_CHOICES), MOST_CHOICES)
        prompt = MILIEU.fill(audience=panel.audience, group=group, count=count)
        seats = digest((person.pk, person.recasts) for person in groups[group])
        try:
            return llm.ask(prompt, f"panel/{panel.pk}/milieu/{seats}")
        except Unusable as error:
            return error

    milieus = llm.map(Role.PERSONA, imagine, groups)
    names = panel.people.values_list("name", flat=True)
    taken = {part for name in names for part in (name, *name.split())}
    temperaments, voices = traits.deck(traits.TEMPERAMENTS, rng), traits.deck(traits.VOICES, rng)
    means = traits.deck(traits.MEANS, rng)
    genders = {allowed: traits.deck(cards, rng) for allowed, cards in GENDERS.items()}
    for people, milieu in zip(groups.values(), milieus, strict=True):
        if isinstance(milieu, Unusable):
            panel.people.filter(pk__in=[person.pk for person in people]).update(error=str(milieu))
            continue
        # Asked for places, a small model strays from the one city that the audience names.
        towns = [milieu.city] if milieu.city and milieu.city in panel.audience else milieu.places
        jobs, places = traits.deck(milieu.occupations, rng), traits.deck(towns, rng)
        situations = traits.deck(milieu.situations, rng)
        for person in people:
            gender = next(genders[milieu.genders])
            ages = _quota_ages(person)
            low, high = ages or sorted((milieu.youngest, milieu.oldest))
            drawn = {
                "age": str(rng.randint(low, high)),
                "gender": gender,
                "occupation": next(jobs),
                "place": next(places),
                "finances": next(means),
                "situation": next(situations),
            }
            # A quota's group stands as written, but for a range of ages.
            fixed = {name.lower() for name in person.segments} - ({"age"} if ages else set())
            person.attributes = {name: value for name, value in drawn.items() if name not in fixed}
            person.name = traits.draw_name(milieu.country, gender, taken, rng)
            person.temperament, person.voice = next(temperaments), next(voices)
        Persona.objects.bulk_update(people, ["name", "attributes", "temperament", "voice"], 500)


def _quota_ages(person: Persona) -> tuple[int, int] | None:
    groups = (group for name, group in person.segments.items() if name.lower() == "age")
    return traits.age_range(next(groups, ""))


def _write_lives(llm: LLM, panel: Panel, seats: People, take: int, rng: random.Random) -> None:
    def write(person: Persona) -> None:
        prompt = LIFE.fill(audience=panel.audience, person=person, event=events[person], take=take)
        try:
            person.story = llm.ask(prompt, f"person/{person.pk}/life/{person.recasts}/{take}").story
        except Unusable as error:
            person.error = str(error)

    if not (people := list(seats.all())):
        return
    events = dict(zip(people, traits.deck(traits.EVENTS, rng), strict=False))
    llm.map(Role.PERSONA, write, people)
    written = [person for person in people if person.story]
    settled = list(panel.people.exclude(story="").values_list("story", flat=True))
    copies = near_copies(settled + [person.story for person in written])
    for index, person in enumerate(written, start=len(settled)):
        if index in copies:
            person.story = ""
    with transaction.atomic():
        still_uncast = set(seats.select_for_update())
        people = [person for person in people if person in still_uncast]
        Persona.objects.bulk_update(people, ["story", "error"], 500)
        remember_stories(people, timezone.now())  # Later waves may have moved the panel's clock.


def near_copies(stories: list[str]) -> set[int]:
    """The index of each story that is too like an earlier one."""
    if len(stories) < 2:
        return set()
    from sklearn.feature_extraction.text import HashingVectorizer  # Slow to import.

    vectors = HashingVectorizer(ngram_range=(2, 2), binary=True).transform(stories)
    later, earlier = (vectors @ vectors.T > TOO_ALIKE).nonzero()
    return set(later[later > earlier].tolist())

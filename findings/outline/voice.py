"""How a report words a count, a name or a quote, wherever one appears."""

from collections.abc import Sequence

from findings.blocks import Quotation
from findings.counts import Counted, Quoted, Share
from findings.document import Document
from findings.phrases import Phrases
from inference.catalog import Model, Role
from personas.models import Persona
from surveys.results import Figure

MOST_NAMES = 8


class Voice:
    def __init__(self, doc: Document) -> None:
        work = doc.fieldwork
        self.doc = doc
        self.say = Phrases(work.phrases if work else {})
        self.heard = work.heard if work else []
        self.waves = work.waves if work else 0
        self.small_analyst = Model.parse(doc.models[Role.ANALYST]).profile.small
        self.people = {person.id: person for person in doc.people}
        self.numbers = {finding.id: n for n, finding in enumerate(doc.findings, 1)}

    def title(self, finding: Counted) -> str:
        return f"{self.numbers[finding.id]}. {finding.claim}"

    def of(self, some: int, all: int) -> str:
        return self.say("count", some=some, all=all)

    def count(self, finding: Counted) -> str:
        return self.of(len(finding.people), len(self.heard))

    def share(self, share: Share) -> str:
        return self.of(share.some, share.all)

    def figure(self, figure: Figure, places: int = 1) -> str:
        """With its interval, unless all agreed: one of no width would claim certainty."""
        ends = [f"{end:,.{places}f}" for end in figure.interval or ()]
        between = f" ({self.say('between', low=ends[0], high=ends[1])})" if len({*ends}) > 1 else ""
        return f"{figure.value:,.{places}f}{between}"

    def splits(self, finding: Counted) -> list[tuple[str, list[Share]]]:
        """By stance and by each quota, wherever there is more than one group."""
        stances = [s.model_copy(update={"group": self.say(s.group)}) for s in finding.by_stance]
        splits = [(self.say("stance"), stances), *finding.by_segment.items()]
        return [(capital(name), shares) for name, shares in splits if len(shares) > 1]

    def speaker(self, person: int) -> str:
        """Beside real people, each says that it is simulated. A twin's name says so already."""
        who = self.people[person]
        if who.origin in (Persona.Origin.TWIN, Persona.Origin.PLAYER):
            return who.name
        name = f"{who.name} ({self.say('one_simulated')})" if self.doc.real else who.name
        return f"{name}, {self.say(who.stance)}"

    def in_wave(self, title: str, wave: int) -> str:
        return f"{title}, {self.say('wave', number=wave)}" if self.waves > 1 else title

    def names(self, people: Sequence[int]) -> str:
        return ", ".join(self.first([self.people[pk].name for pk in people], MOST_NAMES))

    def first(self, items: list[str], most: int) -> list[str]:
        """And how many more there are."""
        rest = items[most:]
        return [*items[:most], self.say("and_more", number=len(rest))] if rest else items

    def quotation(self, quote: Quoted) -> Quotation:
        source = [self.speaker(quote.person), self.say("answer", number=quote.turn)]
        if self.waves > 1:
            source.insert(1, self.say("wave", number=quote.wave))
        return Quotation(quote.text, " · ".join(source), quote.supports, quote.turn, id=quote.id)


def capital(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters as they are."""
    return text[:1].upper() + text[1:]

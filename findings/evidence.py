"""Where each person stands on each theme. A quote must pass two separate readings."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Literal

from pydantic import BaseModel

from findings.excerpts import Evidence, Excerpt, Proposal, Said
from findings.judging import ForEach
from findings.reading import Reading
from findings.sifting import Dissent, raises, sift
from inference.catalog import Role
from inference.llm import LLM
from inference.text import numbered
from interviews.models import Study, Turn


class Position(BaseModel):
    sentence: int
    stance: Literal["supports", "opposes", "silent"]
    prompted: bool


EVIDENCE = ForEach("evidence", Position, tokens_each=50)
# A wrong quote is worse than a missing one.
CHECK = ForEach("check", Literal["agrees", "disagrees", "unclear"], tokens_each=12, sure=0.8)


def gather(llm: LLM, study: Study, themes: list[str], reading: Reading) -> list[Evidence | None]:
    """With None for each quote that the second reading refused."""
    # Flagged answers are read apart, so that they cannot crowd a sound quote out of the count.
    pieces = reading.excerpts(flagged_apart=True) if themes else []

    def checked(
        propose: Callable[[Excerpt[Turn]], Iterable[Proposal[Turn]]],
    ) -> list[Evidence | None]:
        def read(piece: Excerpt[Turn]) -> list[Evidence | None]:
            return [p and _evidence(llm, p) for p in second_reading(llm, study, propose(piece))]

        return reading.each(read, pieces)

    found = checked(partial(first_reading, llm, study, themes))
    if llm.profile(Role.ANALYST).small:
        found += checked(Dissent(llm, list(filter(None, found))).sift)
    return found


def first_reading(
    llm: LLM, study: Study, themes: list[str], excerpt: Excerpt[Said]
) -> Iterator[Proposal[Said]]:
    if llm.profile(Role.ANALYST).small:
        yield from sift(llm, study, themes, excerpt)
        return
    positions = EVIDENCE.ask(llm, themes, excerpt.step, study=study, excerpt=excerpt)
    for theme, position in zip(themes, positions, strict=True):
        if position.stance != "silent":
            for line in numbered(excerpt.lines, [position.sentence]):
                yield Proposal(theme, line, position.stance == "supports", position.prompted)


def second_reading(
    llm: LLM, study: Study, proposed: Iterable[Proposal[Said]]
) -> list[Proposal[Said] | None]:
    """It sees one sentence and one claim, and not what the first made of them."""
    if not (proposals := list(proposed)):
        return []
    pairs = [f"{p.line.in_context(study.concept)}\nClaim: {p.theme}" for p in proposals]
    verdicts = CHECK.ask(llm, pairs, proposals[0].line.turn.conversation)
    return [
        proposal if verdict == ("agrees" if proposal.supports else "disagrees") else None
        for proposal, verdict in zip(proposals, verdicts, strict=True)
    ]


def _evidence(llm: LLM, proposal: Proposal[Turn]) -> Evidence:
    theme, (turn, span), supports, prompted = proposal
    prompted = turn.shows_concept or (
        raises(llm, turn.question, theme) if prompted is None else prompted
    )
    return Evidence(theme, turn, span.start, span.end, supports, prompted)

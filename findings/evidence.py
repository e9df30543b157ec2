"""Where each person stands on each theme. A quote must pass two separate readings."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Literal

from pydantic import BaseModel

from findings.excerpts import Evidence, Excerpt, Proposal
from findings.judging import ForEach
from findings.reading import Reading
from findings.sifting import Dissent, raises, sift
from inference.catalog import Role
from inference.llm import LLM
from inference.text import numbered
from interviews.models import Study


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

    def checked(propose: Callable[[Excerpt], Iterable[Proposal]]) -> list[Evidence | None]:
        return reading.each(lambda piece: _check(llm, study, list(propose(piece)), piece), pieces)

    if not llm.profile(Role.ANALYST).small:
        return checked(partial(_read, llm, study, themes))
    support = checked(partial(sift, llm, study, themes))
    return support + checked(Dissent(llm, [found for found in support if found]).sift)


def _read(llm: LLM, study: Study, themes: list[str], excerpt: Excerpt) -> Iterator[Proposal]:
    positions = EVIDENCE.ask(llm, themes, excerpt.step, study=study, excerpt=excerpt)
    for theme, position in zip(themes, positions, strict=True):
        for line in numbered(excerpt.lines, [position.sentence] * (position.stance != "silent")):
            yield Proposal(theme, line, position.stance == "supports", position.prompted)


def _check(
    llm: LLM, study: Study, proposals: list[Proposal], excerpt: Excerpt
) -> list[Evidence | None]:
    """The second reading sees one sentence and one claim, and not what the first made of them."""
    pairs = [f"{p.line.in_context(study.concept)}\nClaim: {p.theme}" for p in proposals]
    verdicts = CHECK.ask(llm, pairs, f"interview/{excerpt.interview_id}")
    return [
        _evidence(llm, proposal)
        if verdict == ("agrees" if proposal.supports else "disagrees")
        else None
        for proposal, verdict in zip(proposals, verdicts, strict=True)
    ]


def _evidence(llm: LLM, proposal: Proposal) -> Evidence:
    theme, (turn, span), supports, prompted = proposal
    prompted = turn.shows_concept or (
        raises(llm, turn.question, theme) if prompted is None else prompted
    )
    return Evidence(theme, turn, span.start, span.end, supports, prompted)

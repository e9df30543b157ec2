"""Which themes real people raised, beside which the simulated ones did."""

from collections import defaultdict
from typing import Literal

from pydantic import BaseModel

from findings.counts import Counted
from findings.fieldwork import Fieldwork
from findings.models import RealQuote, Report
from findings.votes import TELLING_LENGTH
from interviews.imports import imported
from interviews.materials import RealInterview


class RealWords(BaseModel):
    interview: int
    pseudonym: str
    answer: int  # From 1.
    text: str
    supports: bool


class Compared(BaseModel):
    finding: int
    claim: str
    raised_by: Literal["both", "real", "simulated"]
    simulated: tuple[int, int]  # For and against.
    real: tuple[int, int]
    quotes: list[RealWords]  # One from each real person, on the side where they ended up.


class Comparison(BaseModel):
    heard: list[str]  # Pseudonyms.
    simulated: int  # How many people they are set beside.
    gaps: dict[str, str]
    themes: list[Compared]


def compare(
    report: Report, work: Fieldwork, counted: list[Counted], twins: set[int]
) -> Comparison | None:
    """Twins only echo the real interviews, so they are left out unless they are everybody."""
    if not work.real_heard and not work.real_gaps:
        return None
    interviews = {stored.pk: real for stored, real in imported(report.study, RealInterview)}
    said: dict[int, dict[int, list[RealWords]]] = defaultdict(lambda: defaultdict(list))
    for quote in RealQuote.objects.filter(finding__report=report).select_related("finding"):
        real, finding = interviews[quote.interview_id], quote.finding
        words = RealWords(
            interview=quote.interview_id,
            pseudonym=real.pseudonym,
            answer=quote.answer + 1,
            text=real.answers[quote.answer].answer[quote.start : quote.end],
            supports=quote.supports,
        )
        said[finding.merged_into_id or finding.pk][quote.interview_id].append(words)
    others = set(work.heard) - twins or set(work.heard)
    sides = {f.id: (len(others & {*f.people}), len(others & {*f.people_against})) for f in counted}
    themes = [
        _compared(
            finding.pk,
            finding.claim,
            sides.get(finding.pk, (0, 0)),
            list(map(_best, said[finding.pk].values())),
        )
        for finding in report.findings.filter(removed=False, merged_into=None)
        if said[finding.pk] or any(sides.get(finding.pk, ()))
    ]
    return Comparison(
        heard=[interviews[pk].pseudonym for pk in work.real_heard],
        simulated=len(others),
        gaps={interviews[pk].pseudonym: cause for pk, cause in work.real_gaps.items()},
        themes=sorted(themes, key=lambda theme: (-theme.real[0], -theme.simulated[0])),
    )


def _best(said: list[RealWords]) -> RealWords:
    alike = (words for words in said if words.supports == said[-1].supports)
    return min(alike, key=lambda words: abs(len(words.text) - TELLING_LENGTH))


def _compared(pk: int, claim: str, simulated: tuple[int, int], quotes: list[RealWords]) -> Compared:
    agree = sum(quote.supports for quote in quotes)
    # A theme that a group only spoke against was not raised by it, unless nobody was for it.
    if agree or simulated[0]:
        by_real, by_simulated = agree > 0, simulated[0] > 0
    else:
        by_real, by_simulated = bool(quotes), simulated[1] > 0
    return Compared(
        finding=pk,
        claim=claim,
        raised_by="simulated" if not by_real else "both" if by_simulated else "real",
        simulated=simulated,
        real=(agree, len(quotes) - agree),
        quotes=quotes,
    )

"""The first wave again, with one thing changed: which findings and rankings come back?"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from findings.evidence import gather
from findings.models import Quote
from findings.reading import Reading
from findings.votes import histories, load_votes, side
from inference.catalog import Role
from inference.errors import Unusable
from interviews.conducting import conduct
from interviews.copies import copy_study
from interviews.due import fail_uncast
from interviews.models import Interview, Study
from interviews.talking import Commit
from personas.casting import cast
from surveys.models import Control
from surveys.outcomes import Refound, Reranked, RerunOutcome
from surveys.polling import poll
from surveys.results import FEWEST_FOR_A_VERDICT, Figure, Result
from surveys.tally import tally


def rerun(control: Control, commit: Commit) -> RerunOutcome:
    study, given = control.study, control.given
    with commit():
        copy = study.copies.first() or copy_study(
            study, given["vary"] == "cast", **_changes(study, given)
        )
    llm = copy.llm
    cast(llm, copy.panel)
    fail_uncast(copy)
    people = list(copy.panel.people.values_list("pk", flat=True))
    llm.map(Role.PERSONA, lambda person: conduct(person, commit, lambda *_: None, poll), people)
    if not Interview.objects.filter(wave__study=copy, state=Interview.State.DONE).exists():
        raise Unusable("No interview of the rerun finished.")
    findings, rankings = list(_findings(study, copy)), list(_rankings(study, copy))
    if not findings and not rankings:
        raise Unusable("The rerun had no finding or result to compare.")
    return RerunOutcome(**given, findings=findings, rankings=rankings)


def _changes(study: Study, given: dict[str, Any]) -> dict[str, Any]:
    """Only the people change. With another analyst too, nobody could say which had mattered."""
    if model := given.get("model"):
        return {"model_by_role": study.model_by_role | {Role.PERSONA: model}}
    return {"tuning": {name: given[name] for name in ("temperature", "examples") if name in given}}


def _findings(study: Study, copy: Study) -> Iterator[Refound]:
    """The copy's interviews are read for the report's own themes."""
    report = study.reports.last()
    if not report or not (reading := Reading(study.llm, copy)).heard:
        return
    heard = report.fieldwork["heard"]
    first_wave = Quote.objects.filter(finding__report=report, turn__interview__wave__number=1)
    before = {
        pk: len(side(histories(votes), True)) for pk, votes in load_votes(first_wave, heard).items()
    }
    parts = {
        f.theme: f.whole
        for f in report.findings.all()
        if before.get(f.whole.pk) and not f.whole.removed
    }
    sides: dict[int, dict[int, bool]] = defaultdict(dict)
    evidence = filter(None, gather(study.llm, copy, list(parts), reading))
    for found in sorted(evidence, key=lambda found: (found.turn.pk, found.start)):
        if not found.turn.open_flags and found.turn.interview_id not in reading.gaps:
            sides[parts[found.theme].pk][found.turn.interview_id] = found.supports
    heard_again = len(reading.heard)
    widest_first = sorted(set(parts.values()), key=lambda f: (-before[f.pk], f.pk))
    for finding in widest_first if heard_again else []:
        was, now = (before[finding.pk], len(heard)), (sum(sides[finding.pk].values()), heard_again)
        yield Refound(claim=finding.claim, before=was, after=now)


def _rankings(study: Study, copy: Study) -> Iterator[Reranked]:
    again = {(r.number, r.kind, r.concept): r for r in tally(copy)[0]}
    for result in tally(study)[0]:
        other = again.get((result.number, result.kind, result.concept))
        if other and result.wave == 1 and (before := _ranked(result)) and (after := _ranked(other)):
            asked = f"{result.ask} {result.concept}".strip()
            yield Reranked(ask=asked, before=before, after=after, moved=_moved(result, other))


def _moved(before: Result, after: Result) -> bool | None:
    """Whether a mean or a price left its interval behind. None for a ranking, or for too few."""
    if min(before.answered, after.answered) < FEWEST_FOR_A_VERDICT:
        return None
    if before.mean and after.mean:
        return _apart(before.mean, after.mean)
    if before.kind == "van_westendorp":
        return any(map(_apart, before.figures, after.figures))
    return None


def _apart(*figures: Figure) -> bool:
    lows, highs = zip(*(f.interval or (f.value, f.value) for f in figures), strict=True)
    return bool(max(lows) > min(highs))


def _ranked(result: Result) -> list[str]:
    """Or, where there is nothing to rank, its main figures in one."""
    if result.mean:
        return [f"{result.mean.value:,.1f}"]
    if result.kind == "van_westendorp" and result.figures:
        return [f"{result.figures[0].value:,.2f}–{result.figures[-1].value:,.2f}"]
    if result.kind == "gabor_granger" and result.figures:
        return ["; ".join(f"{f.label}: {f.count}/{f.of}" for f in result.figures)]
    ordered = sorted(result.figures, key=lambda f: f.value if result.kind == "rank" else -f.value)
    places = groupby(ordered, lambda figure: round(figure.value, 1))
    return [" = ".join(sorted(figure.label for figure in level)) for _, level in places]

"""Write a report: read every interview, form themes, gather and check evidence, then sum up."""

from contextlib import suppress
from functools import partial
from operator import call
from typing import Any

from django.db import transaction

from findings.edition import Edition
from findings.evidence import gather
from findings.excerpts import Excerpt, Said, excerpts
from findings.fieldwork import Fieldwork
from findings.models import Report
from findings.phrases import phrases_for
from findings.reading import Reader, Reading, excerpt_room
from findings.real import RealReading
from findings.summary import MAIN_FINDINGS, write_questions, write_summary
from findings.themes import are_crowded, form_themes, take_notes
from findings.uncounting import numbers_in
from groups.tally import tally_company
from inference.catalog import Role
from inference.errors import Unusable
from inference.llm import LLM
from interviews.changes import locked
from interviews.models import Study, Turn
from surveys.outcomes import Checked, Numbers
from surveys.tally import tally


def write_report(llm: LLM, study: Study) -> None:
    """Repeating this pays for no call twice: each reply is stored under what it read."""
    reading, real = Reading(llm, study), RealReading(llm, study)
    report = Report(study=study, revision=study.revision)
    themes, crowded = _themes(llm, report, reading, real)
    proposed = gather(llm, study, themes, reading)
    evidence = [e for e in proposed if e and e.turn.interview_id not in reading.gaps]
    results, surveyed = tally(study)
    report.numbers = Numbers(results=results, controls=_latest_controls(study)).model_dump()
    report.company = tally_company(study).model_dump(exclude_defaults=True)
    work = reading.fieldwork(len(proposed), proposed.count(None), surveyed)
    real_quotes = real.gather(themes)
    work.real_heard, work.real_gaps, work.crowded = real.heard, real.gaps, crowded

    ranked = Edition(report, themes, evidence).ranked(work.heard)
    main = ranked[: max(MAIN_FINDINGS, llm.profile(Role.ANALYST).judgements)]
    writing: list[Any] = [
        partial(write_summary, llm, study, ranked, len(work.heard)),
        partial(write_questions, llm, study, [standing.claim for standing in main]),
        partial(phrases_for, llm, _parts_of(report, work)),
    ]
    report.summary, questions, work.phrases = llm.map(Role.ANALYST, call, writing)
    report.fieldwork, report.unanalysed = work.model_dump(), reading.unanalysed
    with transaction.atomic():
        if not locked(study).reports.filter(revision__gte=report.revision).exists():
            # The last report's edits are read afresh, in case one was made meanwhile.
            Edition(report, themes, evidence).save(questions, real_quotes)


def read_ahead(study: Study, turns: list[Turn]) -> None:
    """Take notes on one interview as it ends. The report will find them in the ledger."""
    checked = [turn for turn in turns if turn.checked]
    with suppress(Unusable):
        for excerpt in excerpts(checked, study.concept, excerpt_room(study.llm, study)):
            take_notes(study.llm, study, excerpt)


def _parts_of(report: Report, work: Fieldwork) -> list[str]:
    """Those that not every report has, as `phrases.toml` names them."""
    has = {"real": work.real_heard or work.real_gaps, **report.numbers, **report.company}
    return [part for part, content in has.items() if content]


def _latest_controls(study: Study) -> list[Checked]:
    """A control gives way only to the very same one, and a result never to a failure."""
    ended = sorted(study.controls.exclude(result__isnull=True, error=""), key=lambda c: not c.error)
    latest = {repr([c.kind, c.given, c.source_id]): c for c in ended}
    return [
        Checked(kind=c.kind, result=c.result, error=c.error)
        for c in sorted(latest.values(), key=lambda c: c.pk)
    ]


def _themes(
    llm: LLM, report: Report, reading: Reading, real: RealReading
) -> tuple[list[str], bool]:
    """Those of the last report, so that waves compare and edits hold, and any more since.

    Also whether the first of them filled their room.
    """
    study, previous = report.study, report.study.reports.last()
    themes = [finding.theme for finding in previous.findings.all()] if previous else []
    report.noted = list(previous.noted if previous else [])
    answers = [turn.answer for turn in reading.turns] + [turn.answer for turn in real.turns]
    given = numbers_in([study.goal, study.concept, *answers])

    def add_themes(reader: Reader, pieces: list[Excerpt[Said]]) -> list[str]:
        noted = set(report.noted)
        fresh = [excerpt for excerpt in pieces if excerpt.step not in noted]
        notes = reader.each(partial(take_notes, llm, study), fresh)
        report.noted += [e.step for e in fresh if e.interview_id not in reader.gaps]
        themes.extend(form_themes(llm, study, notes, list(themes), given))
        return notes

    # Apart, or a hundred simulated people would drown what two real ones said.
    notes = add_themes(reading, reading.excerpts(flagged_apart=False))
    crowded = (
        Fieldwork(**previous.fieldwork).crowded if previous else are_crowded(llm, notes, themes)
    )
    add_themes(real, real.excerpts())
    return themes, crowded

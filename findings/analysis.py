"""Write a report: read every interview, form themes, gather and check evidence, then sum up."""

from functools import partial
from operator import call
from typing import Any

from django.db import transaction

from findings.edition import Edition, known_themes
from findings.evidence import gather
from findings.models import Report
from findings.numbers import numbers_in
from findings.phrases import phrases_for
from findings.reading import Reading
from findings.summary import MAIN_FINDINGS, write_questions, write_summary
from findings.themes import form_themes, take_notes
from inference.catalog import Role
from inference.llm import LLM
from interviews.changes import locked
from interviews.models import Study


def write_report(llm: LLM, study: Study) -> Report:
    """Repeating this pays for no call twice: each reply is stored under what it read."""
    reading = Reading(llm, study)
    report = Report(study=study, revision=study.revision)
    themes = _themes(llm, report, reading)
    proposed = gather(llm, study, themes, reading)
    evidence = [found for found in proposed if found]
    work = reading.fieldwork(len(proposed), quotes_refused=len(proposed) - len(evidence))

    ranked = Edition(report, themes, evidence).ranked(work.heard)
    main = ranked[: max(MAIN_FINDINGS, llm.profile(Role.ANALYST).judgements)]
    writing: list[Any] = [
        partial(write_summary, llm, study, [standing for _, standing in ranked], len(work.heard)),
        partial(write_questions, llm, study, [finding.claim for finding, _ in main]),
        partial(phrases_for, llm),
    ]
    report.summary, questions, work.phrases = llm.map(Role.ANALYST, call, writing)
    report.fieldwork, report.unanalysed = work.model_dump(), reading.unanalysed
    with transaction.atomic():
        locked(study)  # The last report's edits are read afresh, in case one was made meanwhile.
        Edition(report, themes, evidence).save(questions)
    return report


def _themes(llm: LLM, report: Report, reading: Reading) -> list[str]:
    """Those of the last report, and any more in what has been said since."""
    study, previous = report.study, report.study.reports.last()
    known, noted = known_themes(previous), set(previous.noted if previous else [])
    fresh = [excerpt for excerpt in reading.excerpts(False) if excerpt.step not in noted]
    notes = reading.each(partial(take_notes, llm, study), fresh)
    report.noted = [*noted, *(e.step for e in fresh if e.interview_id not in reading.gaps)]
    given = numbers_in([study.goal, study.concept, *(turn.answer for turn in reading.turns)])
    return known + form_themes(llm, study, notes, known, given)

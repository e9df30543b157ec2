"""A researcher's changes to the newest report. Each can be undone, and outlasts a rewrite."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from findings.excerpts import Line
from findings.models import Finding, Quote
from inference.text import sentences
from intake.errors import BadInput
from interviews.changes import locked
from interviews.models import Turn

Edit = Quote.Edit


def rename(finding: Finding, name: str) -> None:
    """With no name, the analyst's wording comes back."""
    with _editing(finding):
        finding.name = "" if name == finding.theme else name
        finding.save()


def set_removed(finding: Finding, removed: bool) -> None:
    with _editing(finding):
        finding.whole.removed = removed
        finding.whole.save()


def merge(finding: Finding, into: Finding | None) -> None:
    """Merged into nothing, a finding stands alone again."""
    with _editing(finding):
        if into:
            into = finding.report.findings.get(pk=into.pk).whole
            if into == finding or into.removed:
                raise BadInput("These two have been merged or removed in the meantime.")
            finding.parts.update(merged_into=into)
        finding.merged_into, finding.removed = into, False
        finding.save()


def mark(quote: Quote, edit: str) -> None:
    with _editing(quote.finding):
        _mark(quote, edit)


def swap(quote: Quote, line: Line[Turn]) -> None:
    """Put another of the speaker's sentences in a quote's place, on the same side."""
    with _editing(quote.finding):
        _mark(quote, Edit.DROPPED)
        new, added = quote.finding.quotes.get_or_create(
            turn=line.turn,
            start=line.span.start,
            end=line.span.end,
            defaults={
                "supports": quote.supports,
                "prompted": quote.prompted or line.turn.shows_concept,
                "flagged": False,
                "edit": Edit.ADDED,
            },
        )
        if not added and new.edit != Edit.ADDED:
            _mark(new, Edit.CHOSEN)


def alternatives(quote: Quote) -> list[Line[Turn]]:
    """From the same interview, or a swap would pass for a change between waves."""
    turns = quote.turn.interview.turns.sound()
    opposed = quote.finding.whole.evidence().filter(turn__in=turns).exclude(supports=quote.supports)
    taken = {(other.turn_id, other.start) for other in (quote, *opposed)}
    lines = (Line(turn, span) for turn in turns for span in sentences(turn.answer))
    return [line for line in lines if (line.turn.pk, line.span.start) not in taken]


def _mark(quote: Quote, edit: str) -> None:
    """Merged findings may each have the sentence. One that was added goes when it is unmarked."""
    alike = quote.finding.whole.evidence().filter(turn=quote.turn, start=quote.start)
    if edit != Edit.CHOSEN:
        alike.filter(edit=Edit.ADDED).delete()
    alike.exclude(edit=Edit.ADDED).update(edit=edit)


@contextmanager
def _editing(finding: Finding) -> Iterator[None]:
    """A rewrite saves under the same lock, so it either carries an edit or comes before it."""
    with transaction.atomic():
        if locked(finding.report.study).reports.last() != finding.report:
            raise BadInput("There is a newer report, so this was not changed. Edit that one.")
        finding.refresh_from_db()
        yield

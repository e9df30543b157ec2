"""A researcher's changes to the newest report. Each can be undone, and outlasts a rewrite."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet

from findings.excerpts import Line
from findings.models import Finding, Quote
from inference.text import sentences
from intake.errors import BadInput
from interviews.changes import locked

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
        _alike(quote).update(edit=edit)


def swap(quote: Quote, line: Line) -> None:
    """Put another of the same person's sentences in a quote's place, on the same side."""
    with _editing(quote.finding):
        _alike(quote).update(edit=Edit.DROPPED)
        chosen = {"supports": quote.supports, "flagged": False, "edit": Edit.CHOSEN}
        quote.finding.quotes.update_or_create(
            turn=line.turn,
            start=line.span.start,
            end=line.span.end,
            defaults=chosen,
            create_defaults=chosen | {"prompted": quote.prompted or line.turn.shows_concept},
        )


def alternatives(quote: Quote) -> list[Line]:
    """The speaker's sentences that may be evidence."""
    said = quote.finding.report.study.turns.filter(interview__persona=quote.turn.interview.persona)
    return [Line(turn, span) for turn in said.sound() for span in sentences(turn.answer)]


def _alike(quote: Quote) -> QuerySet[Quote]:
    """Merged findings may each have the same sentence."""
    return quote.finding.whole.evidence().filter(turn=quote.turn, start=quote.start)


@contextmanager
def _editing(finding: Finding) -> Iterator[None]:
    """A rewrite saves under the same lock, so it either carries an edit or comes before it."""
    with transaction.atomic():
        if locked(finding.report.study).reports.last() != finding.report:
            raise BadInput("There is a newer report, so this was not changed. Edit that one.")
        finding.refresh_from_db()
        yield

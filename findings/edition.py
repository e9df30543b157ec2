"""A new report's findings and quotes, with a researcher's edits to the one before."""

from collections import defaultdict
from collections.abc import Iterable

from findings.excerpts import Evidence, Proposal, RealTurn
from findings.models import Finding, Quote, RealQuote, Report
from findings.summary import Standing
from findings.votes import Vote, histories, rank, side


class Edition:
    def __init__(self, report: Report, themes: list[str], evidence: Iterable[Evidence]) -> None:
        self.report = report
        self.findings = {theme: Finding(report=report, theme=theme) for theme in themes}
        self.quotes: dict[tuple[str, int, int], Quote] = {}
        for found in evidence:
            self._add(found)
        if previous := report.study.reports.last():
            self._carry(previous)

    def ranked(self, heard: list[int]) -> list[Standing]:
        """The findings that somebody spoke of, the widest first."""
        votes, people = defaultdict(list), set(heard)
        for quote in self.quotes.values():
            if (vote := Vote.of(quote)).person in people:
                votes[quote.finding.whole.theme].append(vote)
        said = {theme: histories(votes[theme]) for theme in self.findings}
        ranked = sorted(self.findings.values(), key=lambda finding: rank(said[finding.theme]))
        return [
            Standing(f.claim, len(side(said[f.theme], True)), len(side(said[f.theme], False)))
            for f in ranked
            if said[f.theme] and not f.removed
        ]

    def save(self, questions: dict[str, str], real: Iterable[Proposal[RealTurn]]) -> None:
        self.report.save()
        for finding in sorted(self.findings.values(), key=lambda f: f.merged_into is not None):
            finding.question = questions.get(finding.claim, finding.question)
            finding.save()
        Quote.objects.bulk_create(self.quotes.values(), 1_000)
        RealQuote.objects.bulk_create(
            RealQuote(
                finding=self.findings[theme],
                interview_id=turn.interview_id,
                answer=turn.pk,
                start=span.start,
                end=span.end,
                supports=supports,
            )
            for theme, (turn, span), supports, _ in real
        )

    def _add(self, found: Evidence, edit: str = "") -> None:
        theme, turn, start, end, supports, prompted = found
        self.quotes[theme, turn.pk, start] = Quote(
            finding=self.findings[theme],
            turn=turn,
            start=start,
            end=end,
            supports=supports,
            prompted=prompted,
            flagged=bool(turn.open_flags),
            edit=edit,
        )

    def _carry(self, previous: Report) -> None:
        for old in previous.findings.filter(theme__in=self.findings).select_related("merged_into"):
            new = self.findings[old.theme]
            new.name, new.removed, new.question = old.name, old.removed, old.question
            new.merged_into = old.merged_into and self.findings.get(old.merged_into.theme)
        edited = Quote.objects.filter(
            finding__report=previous, finding__theme__in=self.findings
        ).exclude(edit="")
        edited = edited.select_related("finding", "turn__interview__wave")
        for q in edited.prefetch_related("turn__flags"):
            found = Evidence(q.finding.theme, q.turn, q.start, q.end, q.supports, q.prompted)
            self._add(found, q.edit)

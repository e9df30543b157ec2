"""From the tables to a document."""

from collections import defaultdict
from collections.abc import Iterator

from django.db.models import F

from findings.comparison import compare
from findings.counts import QUOTES_SHOWN, Groups, count_findings
from findings.document import Document, Edits
from findings.entries import (
    Coding,
    FlagEntry,
    LivedEntry,
    MeetingEntry,
    PersonEntry,
    ResponseEntry,
    TurnEntry,
    WaveEntry,
)
from findings.fieldwork import Fieldwork
from findings.models import Quote, Report
from findings.phrases import Phrases
from findings.saturation import saturation
from findings.summary import standing_summary
from findings.votes import Vote, histories, load_votes
from groups.models import Meeting
from groups.results import Company
from interviews.models import Interview, Study
from personas.models import Memory, Persona
from surveys.models import Response
from surveys.outcomes import Numbers
from surveys.records import records


def document(study: Study, report: Report | None = None, in_full: bool = True) -> Document:
    """Of the newest report by default. Only in full does it hold the turns and every quote."""
    report, people = report or study.reports.last(), list(study.panel.people.all())
    doc, votes = without_people(study, report), {}
    doc.people = list(map(PersonEntry.of, people))
    if report and (work := doc.fieldwork):
        heard = set(work.heard)
        votes = load_votes(Quote.objects.filter(finding__report=report), heard)
        groups = Groups.of(person for person in people if person.pk in heard)
        doc.findings = count_findings(report, votes, groups, None if in_full else QUOTES_SHOWN)
        doc.summary = standing_summary(report.summary, doc.findings)
        doc.saturation = saturation([len(f.people) for f in doc.findings], len(heard), work.crowded)
        twins = {person.pk for person in people if person.origin == Persona.Origin.TWIN}
        doc.real = compare(report, work, doc.findings, twins)
        doc.edits = _edits(report)
    if in_full:
        doc.turns = list(_turns(study, {f.id: votes[f.id] for f in doc.findings}))
        responses = Response.objects.counted(study)
        doc.responses = list(map(ResponseEntry.of, records(responses)))
        doc.lived, doc.meetings = _lived(study), _meetings(study)
    return doc


def without_people(study: Study, report: Report | None) -> Document:
    """What is stored as it stands, and so is quick to load: no person, finding or quote."""
    doc = Document(
        study=study.pk,
        title=study.title,
        status=study.status,
        notice=Phrases(report.fieldwork["phrases"] if report else {})("notice"),
        goal=study.goal,
        audience=study.panel.audience,
        concept=study.concept,
        pictures=len(study.pictures),
        language=study.language,
        models=study.model_by_role,
        cost=float(study.account.spent()),
        people=[],
        waves=[WaveEntry(number=wave.number, date=wave.date.date()) for wave in study.waves.all()],
    )
    if report:
        doc.written, doc.out_of_date = report.created_at.date(), report.revision != study.revision
        doc.fieldwork, doc.company = Fieldwork(**report.fieldwork), Company(**report.company)
        numbers = Numbers(**report.numbers)
        doc.results, doc.controls = numbers.results, numbers.controls
    return doc


def _edits(report: Report) -> Edits | None:
    findings = list(report.findings.all())
    edits = Edits(
        renamed=sum(bool(finding.name) for finding in findings),
        merged=sum(bool(finding.merged_into_id) for finding in findings),
        removed=sum(finding.removed for finding in findings),
        quotes=Quote.objects.filter(finding__in=findings).exclude(edit="").count(),
    )
    return edits if any(dict(edits).values()) else None


def _turns(study: Study, votes: dict[int, list[Vote]]) -> Iterator[TurnEntry]:
    codings: dict[int, dict[tuple[int, int], Coding]] = defaultdict(dict)
    for finding, its_votes in votes.items():
        for history in histories(its_votes, with_flagged=True).values():
            for vote in history:  # Merged findings may share a sentence.
                codings[vote.turn][finding, vote.start] = Coding(finding=finding, **vote._asdict())
    unread = ("interview__wave__questions", "interview__wave__company", "interview__room__given")
    turns = study.turns.select_related("interview__wave", "interview__room").prefetch_related(
        "flags__earlier"
    )
    for turn in turns.defer("recalled", *unread).iterator(2_000):
        yield TurnEntry(
            id=turn.pk,
            wave=turn.interview.wave.number,
            person=turn.interview.persona_id,
            room=turn.interview.room.number if turn.interview.room else None,
            kind=turn.kind,
            lead_in=turn.lead_in,
            shows_concept=turn.shows_concept,
            question=turn.question,
            answer=turn.answer,
            checked=turn.checked,
            flags=list(map(FlagEntry.of, turn.open_flags)),
            themes=list(codings[turn.pk].values()),
        )


def _lived(study: Study) -> list[LivedEntry]:
    people = Interview.objects.filter(wave__study=study, caught_up=True).values("persona")
    seen = Memory.objects.filter(persona__in=people, kind=Memory.Kind.OBSERVATION)
    rows = seen.exclude(text=study.concept).values_list("persona", "made_at", "text")
    return [LivedEntry(person=person, date=at.date(), text=text) for person, at, text in rows]


def _meetings(study: Study) -> list[MeetingEntry]:
    held = Meeting.objects.filter(room__wave__study=study, error="")
    return [
        MeetingEntry(
            wave=m.wave, day=m.day, people=(m.opener_id, m.other_id), said=(m.opening, m.reply)
        )
        for m in held.annotate(wave=F("room__wave__number"))
    ]

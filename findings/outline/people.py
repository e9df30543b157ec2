"""The sections that go person by person."""

from collections.abc import Iterator

from findings.blocks import AGREES, DISAGREES, FLAGGED, Paragraph, Section, Table
from findings.document import TurnEntry
from findings.outline.voice import Voice, capital

MOST_COLUMNS = 15


def grids(voice: Voice) -> Iterator[Section]:
    say, findings = voice.say, voice.doc.findings
    for first in range(0, len(findings), MOST_COLUMNS):
        columns = {
            str(voice.numbers[finding.id]): dict.fromkeys(finding.people_with_flagged, FLAGGED)
            | dict.fromkeys(finding.people_against, DISAGREES)
            | dict.fromkeys(finding.people, AGREES)
            for finding in findings[first : first + MOST_COLUMNS]
        }
        rows = [
            [voice.speaker(pk), *(marks.get(pk, "") for marks in columns.values())]
            for pk in voice.heard
        ]
        table = Table([say("person"), *columns], [5] + [1] * len(columns), rows, centred_from=1)
        yield Section(say("grid"), [Paragraph(say("grid_key"), style="soft"), table])


def cast(voice: Voice) -> Section:
    say = voice.say
    rows = [[voice.speaker(p.id), p.facts or p.story] for p in voice.doc.people]
    return Section(say("people"), [Table([say("person"), say("facts")], [1, 2.4], rows)])


def transcripts(voice: Voice) -> Iterator[Section]:
    turns = voice.doc.turns_by_person()
    yield Section(voice.say("transcripts"), [])
    for person in filter(lambda person: turns[person.id], voice.doc.people):
        about = [Paragraph(text, style="soft") for text in (person.facts, person.story) if text]
        if person.grounds:
            label = f"{voice.say('grounded')} {person.source}:"
            about.append(Paragraph(f"“{person.grounds}”", label, style="soft"))
        yield Section(voice.speaker(person.id), [*about, *_talk(voice, turns[person.id])], level=2)


def _talk(voice: Voice, turns: list[TurnEntry]) -> Iterator[Paragraph]:
    say, waves, wave = voice.say, voice.doc.waves, None
    for turn in turns:
        if wave != (wave := turn.wave) and len(waves) > 1:
            named = capital(say("wave", number=wave))
            yield Paragraph(str(waves[wave - 1].date), f"{named},", style="soft")
        if turn.shows_concept:
            yield Paragraph(say("concept_shown"), style="soft")
        question, number = f"{turn.lead_in} {turn.question}".strip(), say("answer", number=turn.id)
        yield Paragraph(question, aside=f"({number})", style="question", turn=turn.id)
        yield Paragraph(turn.answer)
        for flag in turn.flags:
            earlier = f" {say('earlier')}: “{flag.earlier}”" if flag.earlier else ""
            label = f"{say('flagged')}: {say(flag.kind)}."
            yield Paragraph(flag.reason + earlier, label, style="warning")
        if not turn.checked:
            yield Paragraph(f"{say('unchecked')}.", style="warning")

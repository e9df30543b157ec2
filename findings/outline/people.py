"""The sections that go person by person."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from findings.blocks import AGREES, DISAGREES, FLAGGED, Paragraph, Section, Table
from findings.entries import LivedEntry, TurnEntry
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
    yield from _groups(voice)
    lived = defaultdict(list)
    for entry in voice.doc.lived:
        lived[entry.person].append(entry)
    for person in filter(lambda person: turns[person.id], voice.doc.people):
        about = [Paragraph(text, style="soft") for text in (person.facts, person.story) if text]
        if person.grounds:
            label = f"{voice.say('grounded')} {person.source}:"
            about.append(Paragraph(f"“{person.grounds}”", label, style="soft"))
        talk = _talk(voice, turns[person.id], lived[person.id])
        yield Section(voice.speaker(person.id), [*about, *talk], level=2)


def _groups(voice: Voice) -> Iterator[Section]:
    """What was said aloud, in order."""
    aloud = defaultdict(list)
    for turn in sorted(voice.doc.turns, key=lambda turn: turn.id):
        if turn.kind != "private":
            aloud[turn.wave, turn.room].append(turn)
    for group in voice.doc.company.groups:
        blocks = []
        for question, turns in groupby(aloud[group.wave, group.number], lambda t: t.question):
            blocks.append(Paragraph(question, style="question"))
            for turn in turns:
                doubt = "" if turn.checked and not turn.flags else voice.say("unsound_remark")
                blocks.append(Paragraph(turn.answer, f"{voice.people[turn.person].name}:", doubt))
        title = voice.in_wave(voice.say("group", number=group.number), group.wave)
        yield Section(title, blocks, level=2)


def _talk(voice: Voice, turns: list[TurnEntry], lived: list[LivedEntry]) -> Iterator[Paragraph]:
    for number, said in groupby(turns, lambda turn: turn.wave):
        if len(voice.doc.waves) > 1:
            date = voice.doc.waves[number - 1].date
            while lived and number > 1 and lived[0].date <= date:
                day = lived.pop(0)
                yield Paragraph(day.text, f"{day.date}:", style="soft")
            named = capital(voice.say("wave", number=number))
            yield Paragraph(str(date), f"{named},", style="soft")
        for turn in said:
            yield from _turn(voice, turn)


def _turn(voice: Voice, turn: TurnEntry) -> Iterator[Paragraph]:
    say = voice.say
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

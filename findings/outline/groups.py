"""The sections on focus groups, and on the weeks between waves."""

from collections.abc import Iterator

from findings.blocks import Block, Bullets, Paragraph, Quotation, Section, Table
from findings.outline.voice import Voice, capital
from groups.results import Group, Shift, Weeks, Words


def headlines(voice: Voice) -> Iterator[Paragraph]:
    if groups := voice.doc.company.groups:
        yield Paragraph(_moved(voice, groups), style="lead")


def sections(voice: Voice) -> Iterator[Section]:
    say, company = voice.say, voice.doc.company
    if company.groups:
        blocks = [Paragraph(_moved(voice, company.groups)), Paragraph(say("swayed"), style="soft")]
        yield Section(say("groups"), blocks)
    for group in company.groups:
        title = voice.in_wave(say("group", number=group.number), group.wave)
        moves = (block for shift in group.moved for block in _shift(voice, group, shift))
        yield Section(title, [Paragraph(group.ask), _views(voice, group), *moves], level=2)
    if company.weeks:
        gaps: list[Block] = [Bullets([_gap(voice, weeks) for weeks in company.weeks])]
        if any(weeks.lived for weeks in company.weeks):
            gaps.append(Paragraph(say("imagined"), style="soft"))
        yield Section(say("weeks"), gaps)


def _moved(voice: Voice, groups: list[Group]) -> str:
    moved, counted = (sum(len(getattr(g, name)) for g in groups) for name in ("moved", "counted"))
    left_out = sum(shift.flagged for group in groups for shift in group.shifts)
    said = voice.say("moved", some=moved, all=counted)
    return f"{said} {voice.say('views_left_out', number=left_out)}" if left_out else said


def _views(voice: Voice, group: Group) -> Table:
    say, rows = voice.say, []
    for shift in group.shifts:
        before, after = group.scale[shift.before - 1], group.scale[shift.after - 1]
        if shift.flagged:
            after += f" ({say('not_counted')})"
        rows.append([voice.speaker(shift.person), before, after])
    return Table([say("person"), say("before"), say("after")], [1, 1, 1], rows)


def _shift(voice: Voice, group: Group, shift: Shift) -> Iterator[Block]:
    was, now = group.scale[shift.before - 1], group.scale[shift.after - 1]
    name = voice.people[shift.person].name
    yield Paragraph(voice.say("moved_from", name=name, was=was, now=now), style="question")
    yield _quotation(voice, shift.reason, shift.after > shift.before)
    if remark := shift.swayed_by:
        yield Paragraph(voice.say("after_remark", name=voice.people[remark.person].name))
        yield _quotation(voice, remark, shift.after > shift.before)
    else:
        yield Paragraph(voice.say("no_remark"), style="soft")


def _quotation(voice: Voice, words: Words, upwards: bool) -> Quotation:
    source = f"{voice.speaker(words.person)} · {voice.say('answer', number=words.turn)}"
    warning = "" if words.sound else voice.say("unsound_remark")
    return Quotation(words.text, source, upwards, words.turn, warning=warning)


def _gap(voice: Voice, weeks: Weeks) -> str:
    say = voice.say
    said = [f"{capital(say('wave', number=weeks.wave))}."]
    if weeks.days:
        said.append(say("days_lived" if weeks.lived else "days_unlived", number=weeks.days))
    return " ".join(said + [say("event", text=text, number=n) for text, n in weeks.events])

"""The sections that set real interviews beside the simulated. No other quotes a real person."""

from collections.abc import Iterator

from findings.blocks import Block, Paragraph, Quotation, Section, Table
from findings.comparison import Compared, RealWords
from findings.counts import QUOTES_SHOWN
from findings.outline.voice import Voice
from personas.models import Persona

GROUPS = ("real", "both", "simulated")  # What the simulation missed comes first.


def comparison(voice: Voice) -> Iterator[Section]:
    if not (real := voice.doc.real):
        return
    say = voice.say
    notes = [Paragraph(say("real_heard", number=len(real.heard)))]
    if real.simulated < len(voice.heard):
        notes.append(Paragraph(say("twins_apart"), style="soft"))
    elif any(voice.people[pk].origin == Persona.Origin.TWIN for pk in voice.heard):
        notes.append(Paragraph(say("twins"), style="warning"))
    if voice.small_analyst:
        notes.append(Paragraph(say("real_by_a_small_analyst"), style="warning"))
    for name, cause in real.gaps.items():
        notes.append(Paragraph(cause, f"{say('left_out')}: {name}.", style="warning"))
    raised = {group: [t for t in real.themes if t.raised_by == group] for group in GROUPS}
    if real.heard:
        notes += [Paragraph(str(len(raised[g])), f"{say(f'raised_by_{g}')}:") for g in GROUPS]
    yield Section(say("real"), notes)
    header = [say("finding"), say("real_people"), say("simulated_people")]
    for group in filter(raised.get, GROUPS if real.heard else ()):
        rows = [
            [
                _title(voice, t),
                _share(voice, t.real, len(real.heard)),
                _share(voice, t.simulated, real.simulated),
            ]
            for t in raised[group]
        ]
        table = Table(header, [3, 1, 1], rows, centred_from=1)
        yield Section(say(f"raised_by_{group}"), [table], level=2)
    blocks: list[Block] = []
    for theme in filter(lambda theme: theme.quotes, real.themes):
        blocks.append(Paragraph(_title(voice, theme), style="question"))
        blocks += [_quotation(voice, quote) for quote in theme.quotes[:QUOTES_SHOWN]]
    if blocks:
        yield Section(say("real_words"), blocks, level=2)


def _title(voice: Voice, theme: Compared) -> str:
    number = voice.numbers.get(theme.finding)
    return f"{number}. {theme.claim}" if number else theme.claim


def _share(voice: Voice, sides: tuple[int, int], heard: int) -> str:
    agree = voice.of(sides[0], heard)
    return f"{agree}, {voice.say('against', some=sides[1])}" if sides[1] else agree


def _quotation(voice: Voice, quote: RealWords) -> Quotation:
    source = (
        f"{quote.pseudonym} ({voice.say('one_real')}) · {voice.say('answer', number=quote.answer)}"
    )
    return Quotation(
        quote.text, source, quote.supports, quote.answer, id=quote.interview, real=True
    )

"""What a report says, in which order, whatever its format. All its numbers come from here."""

from typing import NamedTuple

from findings.blocks import Paragraph, Section
from findings.document import Document
from findings.outline import (
    advice,
    controls,
    groups,
    people,
    real,
    results,
    rounds,
    spread,
    surveys,
    trust,
)
from findings.outline.voice import Voice
from findings.phrases import Phrases


class Outline(NamedTuple):
    say: Phrases
    footer: str
    cover: Section
    body: list[Section]
    appendix: list[Section]  # The transcripts, if the document holds them, or else the people.


def outline(doc: Document) -> Outline:
    voice = Voice(doc)
    body = [results.summary(voice), *rounds.sections(voice), *spread.sections(voice)]
    if doc.findings:
        body += [results.ranking(voice), *(results.finding(voice, f) for f in doc.findings)]
        body += [results.changes(voice)] if voice.waves > 1 else []
        body += people.grids(voice)
    body += [*groups.sections(voice), *surveys.sections(voice), *real.comparison(voice)]
    if any(finding.people for finding in doc.findings):
        body += [*advice.saturation(voice), advice.next_steps(voice)]
    appendix = list(people.transcripts(voice)) if doc.turns else [people.cast(voice)]
    body += [trust.trust(voice), *controls.tables(voice)]
    footer = voice.say("simulated_but" if doc.real else "simulated")
    return Outline(voice.say, footer, _cover(voice), body, appendix)


def _cover(voice: Voice) -> Section:
    doc, say = voice.doc, voice.say
    brief = {"goal": doc.goal, "audience": doc.audience, "concept": doc.concept}
    blocks = [Paragraph(text, f"{say(name)}.") for name, text in brief.items() if text]
    if doc.pictures:
        blocks.append(Paragraph(say("pictures", number=doc.pictures), style="soft"))
    dated = [Paragraph(str(doc.written), style="soft")] if doc.written else []
    return Section(doc.title, [*dated, *blocks, Paragraph(doc.notice, style="soft")], level=0)

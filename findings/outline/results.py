"""The sections that say what was found."""

from collections import defaultdict
from collections.abc import Iterator

from findings.blocks import Bar, Block, Bullets, Paragraph, Section, Table
from findings.counts import Counted
from findings.document import QUOTES_SHOWN
from findings.outline.voice import Voice, capital

CHANGES = {  # By whether it reverses an earlier side, and whether it supports the claim.
    (True, True): "now_agree",
    (True, False): "now_disagree",
    (False, True): "first_agree",
    (False, False): "first_disagree",
}


def summary(voice: Voice) -> Section:
    doc, say = voice.doc, voice.say
    cited = {finding.id: _cited(voice, finding) for finding in doc.findings}
    blocks = [
        Paragraph(s.text, aside=f"({'; '.join(cited[pk] for pk in s.findings)})", style="lead")
        for s in doc.summary
    ]
    if not doc.fieldwork:
        blocks = [Paragraph(say("no_report", status=doc.status), style="warning")]
    elif not blocks:
        blocks = [Paragraph(say("no_findings"), style="lead")]
    stale = [Paragraph(say("out_of_date"), style="warning")] * doc.out_of_date
    return Section(say("summary"), stale + blocks)


def ranking(voice: Voice) -> Section:
    rows: list[list[str | Bar]] = [
        [
            voice.title(finding),
            Bar(len(finding.people), len(finding.people_against), len(voice.heard)),
            voice.count(finding),
            str(len(finding.people_against)),
        ]
        for finding in voice.doc.findings
    ]
    header = [voice.say("finding"), "", voice.say("agree"), voice.say("disagree")]
    return Section(voice.say("findings"), [Table(header, [11, 5, 2.6, 2.4], rows, centred_from=2)])


def finding(voice: Voice, finding: Counted) -> Section:
    blocks = [*_counts(voice, finding), *map(voice.quotation, finding.quotes[:QUOTES_SHOWN])]
    if against := finding.people_against:
        blocks += [
            Paragraph(voice.names(against), f"{voice.say('against', some=len(against))}:"),
            *map(voice.quotation, finding.dissent[: QUOTES_SHOWN - 1]),
        ]
    return Section(voice.title(finding), blocks, level=2, finding=finding.id)


def changes(voice: Voice) -> Section:
    say, blocks = voice.say, list[Block]()
    for finding in filter(lambda finding: finding.changes, voice.doc.findings):
        people = defaultdict(list)
        for change in sorted(finding.changes, key=lambda c: (c.wave, not c.reversal)):
            people[change.wave, CHANGES[change.reversal, change.supports]].append(change.person)
        lines = [
            f"{capital(say('wave', number=wave))}. {say(kind)}: {voice.names(who)}."
            for (wave, kind), who in people.items()
        ]
        blocks += [Paragraph(voice.title(finding), style="question"), Bullets(lines)]
        blocks += map(voice.quotation, finding.turnabout)
    note = Paragraph(say("silence"), style="soft")
    return Section(say("changes"), [*(blocks or [Paragraph(say("no_changes"))]), note])


def _cited(voice: Voice, finding: Counted) -> str:
    cited = voice.say("cited", number=voice.numbers[finding.id], count=voice.count(finding))
    against = len(finding.people_against)
    return f"{cited}, {voice.say('against', some=against)}" if against else cited


def _counts(voice: Voice, finding: Counted) -> Iterator[Block]:
    say, people, volunteered = voice.say, len(finding.people), len(finding.volunteered)
    label = "lone_voice" if finding.lone_voice else None if people else "only_flagged"
    yield Paragraph(voice.count(finding), aside=say(label) if label else "", style="count")
    sentences = [say("volunteered", some=volunteered, rest=people - volunteered)] * bool(people)
    sentences += [say("with_flagged", some=len(finding.people_with_flagged), all=len(voice.heard))]
    yield Paragraph(" ".join(sentences), style="soft")
    for name, shares in voice.splits(finding) if people else []:
        split = "; ".join(f"{share.group}: {voice.share(share)}" for share in shares)
        yield Paragraph(f"{capital(split)}.", f"{name}.", style="soft")
    if finding.themes != [finding.claim]:
        themes = " ".join(f"“{theme}”" for theme in finding.themes)
        yield Paragraph(f"{say('checked_as')}: {themes}", style="soft")

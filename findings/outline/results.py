"""The sections that say what was found."""

from collections import defaultdict
from collections.abc import Iterator

from findings.blocks import Bar, Block, Bullets, Paragraph, Section, Table
from findings.counts import QUOTES_SHOWN, Counted
from findings.outline import groups, rounds, spread, surveys
from findings.outline.controls import decoy_warning
from findings.outline.voice import Voice, capital
from findings.summary import Sentence

CHANGES = {  # By whether it reverses an earlier side, and whether it supports the claim.
    (True, True): "now_agree",
    (True, False): "now_disagree",
    (False, True): "first_agree",
    (False, False): "first_disagree",
}


def summary(voice: Voice) -> Section:
    doc, say = voice.doc, voice.say
    blocks = [*rounds.headlines(voice), *spread.headlines(voice)]
    blocks += [_point(voice, sentence) for sentence in doc.summary]
    blocks += [*groups.headlines(voice), *surveys.headlines(voice)]
    if not doc.fieldwork:
        blocks = [Paragraph(say("no_report", status=doc.status), style="warning")]
    elif not blocks and not doc.results:
        blocks = [Paragraph(say("no_findings"), style="lead")]
    if doc.out_of_date:
        blocks.insert(0, Paragraph(say("out_of_date"), style="warning"))
    if missed := sum(theme.raised_by == "real" for theme in (doc.real.themes if doc.real else [])):
        blocks.append(Paragraph(say("missed", number=missed), style="warning"))
    return Section(say("summary"), [*decoy_warning(voice), *blocks])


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
    elif not finding.people:
        blocks.append(Paragraph(voice.say("only_flagged")))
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
    if not any(finding.turnabout for finding in voice.doc.findings):
        blocks.insert(0, Paragraph(say("no_changes")))
    return Section(say("changes"), [*blocks, Paragraph(say("silence"), style="soft")])


def _point(voice: Voice, sentence: Sentence) -> Paragraph:
    cited, label = [], ""
    for finding in (f for f in voice.doc.findings if f.id in sentence.findings):
        counts = voice.say("cited", number=voice.numbers[finding.id], count=voice.count(finding))
        against = len(finding.people_against)
        cited.append(f"{counts}, {voice.say('against', some=against)}" if against else counts)
        if sentence.text == finding.claim and (dispute := _dispute(finding)):
            label = f"{voice.say(dispute)}:"  # Bare, the claim would read as the verdict.
    return Paragraph(sentence.text, label, f"({'; '.join(cited)})", style="lead")


def _dispute(finding: Counted) -> str:
    agree, disagree = len(finding.people), len(finding.people_against)
    return "outnumbered" if disagree > agree else "divided" if 0 < agree <= 2 * disagree else ""


def _counts(voice: Voice, finding: Counted) -> Iterator[Block]:
    say, people, volunteered = voice.say, len(finding.people), len(finding.volunteered)
    label = "lone_voice" if finding.lone_voice else _dispute(finding)
    yield Paragraph(voice.count(finding), aside=say(label) if label else "", style="count")
    sentences = [say("volunteered", some=volunteered, rest=people - volunteered)] if people else []
    with_flagged = len(finding.people_with_flagged)
    if with_flagged != people or (voice.doc.fieldwork and voice.doc.fieldwork.flagged):
        sentences.append(say("with_flagged", some=with_flagged, all=len(voice.heard)))
    if sentences:
        yield Paragraph(" ".join(sentences), style="soft")
    for name, shares in voice.splits(finding) if people else []:
        split = "; ".join(f"{capital(share.group)}: {voice.share(share)}" for share in shares)
        yield Paragraph(split, f"{name}.", style="split")
    if finding.themes != [finding.claim]:
        themes = " ".join(f"“{theme}”" for theme in finding.themes)
        yield Paragraph(f"{say('checked_as')}: {themes}", style="soft")

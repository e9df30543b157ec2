"""The sections that say what to do next."""

from collections.abc import Iterator

from findings.blocks import Curve, Paragraph, Section, Table
from findings.counts import Counted, Share
from findings.outline.voice import Voice
from findings.summary import MAIN_FINDINGS

STANDS_OUT = 0.3  # The gap between two groups' shares.


def saturation(voice: Voice) -> Iterator[Section]:
    if found := voice.doc.saturation:
        say, every = voice.say, round(len(voice.heard) / max(found.lone, 1))
        themes = round(found.curve[-1][1])
        phrase = "rising_fast" if found.verdict == "rising" and every < 2 else found.verdict
        verdict = say(phrase, lone=found.lone, themes=themes, interviews=every)
        curve = Curve(say("people"), {say("themes"): found.curve}, say("curve"))
        drawn = [curve] if len(voice.heard) > 2 else []  # Or it is only a line or two.
        yield Section(say("saturation"), [Paragraph(verdict), *drawn])


def next_steps(voice: Voice) -> Section:
    say = voice.say
    rows = [
        [voice.title(f), f.question or say("plain_question", claim=f.claim), _recruit(voice, f)]
        for f in voice.doc.findings[:MAIN_FINDINGS]
        if f.people
    ]
    audience = Paragraph(voice.doc.audience or say("like_these"), f"{say('recruit')}:")
    table = Table([say("hypothesis"), say("ask"), say("recruit")], [1, 1, 1], rows)
    return Section(say("next"), [audience, table])


def _recruit(voice: Voice, finding: Counted) -> str:
    """The groups that differed most, so that real interviews can prove the hypothesis wrong."""
    contrasts = [
        (name, max(compared, key=_rate), min(compared, key=_rate))
        for name, shares in voice.splits(finding)
        if (compared := [share for share in shares if share.all > 1])
    ]
    for name, *ends in sorted(contrasts, key=lambda c: _rate(c[2]) - _rate(c[1])):
        if _rate(ends[0]) - _rate(ends[1]) >= STANDS_OUT and ends[0].some > 1:
            strong, weak = (f"{end.group} ({voice.share(end)})" for end in ends)
            return voice.say("contrast", name=name, strong=strong, weak=weak)
    return voice.say("any_mix")


def _rate(share: Share) -> float:
    return share.some / share.all

"""The section that says how far to trust the rest."""

from collections import defaultdict
from collections.abc import Iterator

from findings.blocks import Bullets, Section
from findings.fieldwork import Fieldwork
from findings.outline.controls import verdicts
from findings.outline.voice import Voice


def trust(voice: Voice) -> Section:
    doc, say, roles = voice.doc, voice.say, defaultdict(list)
    for role, model in sorted(doc.models.items()):
        roles[model].append(role)
    models = "; ".join(f"{model} ({', '.join(played)})" for model, played in roles.items())
    lines = list(_fieldwork(voice, doc.fieldwork)) if doc.fieldwork else []
    lines += verdicts(voice)
    lines += [say("edits", **dict(doc.edits))] if doc.edits else []
    lines += [f"{say('models')}: {models}.", f"{say('cost')}: ${doc.cost:,.2f}."]
    lines += [
        f"{say('left_out')}: {voice.people[gap.person].name}, {say('wave', number=gap.wave)}. "
        + gap.cause
        for gap in (doc.fieldwork.gaps if doc.fieldwork else [])
    ]
    return Section(say("trust"), [Bullets(lines)])


def _fieldwork(voice: Voice, work: Fieldwork) -> Iterator[str]:
    say, everybody = voice.say, len(voice.people)
    answers = work.answers + sum(r.answered for r in voice.doc.results if r.kind != "concepts")
    yield say(
        "heard",
        some=len(work.heard) + work.only_surveyed,
        all=everybody,
        waves=work.waves,
        answers=answers,
    )
    if (rounds := voice.doc.company.rounds) and rounds.planned > 1:
        yield say("each_run_counts")
    if voice.doc.results:
        yield say("closed_unchecked")
    if work.answers:
        yield from _of_interviews(voice, work)
    yield say("stances")


def _of_interviews(voice: Voice, work: Fieldwork) -> Iterator[str]:
    say = voice.say
    kinds = ", ".join(f"{say(kind)} {number}" for kind, number in sorted(work.flags.items()))
    flagged = f"{say('flagged')}: {work.flagged}{kinds and f' ({kinds})'}."
    yield f"{say('critic')} {flagged} {say('unchecked')}: {work.unchecked}."
    yield say("critic_misses")
    yield say("quotes", some=work.quotes_refused, all=work.quotes_checked)
    if voice.small_analyst:
        yield say("small_analyst")

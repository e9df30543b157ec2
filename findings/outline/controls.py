"""What the controls showed: a sentence each for the trust section, and their tables."""

from collections.abc import Iterator

from findings.blocks import Paragraph, Section, Table
from findings.outline.voice import Voice
from surveys.outcomes import Checked, DecoyOutcome, FirmnessOutcome, RealOutcome, RerunOutcome


def decoy_warning(voice: Voice) -> Iterator[Paragraph]:
    """It comes before anything that it casts doubt on."""
    for control in voice.doc.controls:
        match control.result:
            case DecoyOutcome(verdict="liked" | "alike") as outcome:
                name = _name(voice, control)
                yield Paragraph(_decoy(voice, outcome), f"{name}:", style="warning")


def verdicts(voice: Voice) -> Iterator[str]:
    return (f"{_name(voice, c)}: {_verdict(voice, c)}" for c in voice.doc.controls)


def tables(voice: Voice) -> Iterator[Section]:
    for control in voice.doc.controls:
        if table := _table(voice, control):
            yield Section(_name(voice, control), [table], level=2)


def _name(voice: Voice, control: Checked) -> str:
    name = voice.say("against_real" if control.kind == "real" else control.kind)
    match control.result:
        case DecoyOutcome(wave=wave) if wave:
            return voice.in_wave(name, wave)
        case RerunOutcome(vary=vary, model=model, temperature=temperature):
            return f"{name} {voice.say(f'vary_{vary}', value=model or temperature)}"
    return name


def _verdict(voice: Voice, control: Checked) -> str:
    match outcome := control.result:
        case DecoyOutcome():
            return _decoy(voice, outcome)
        case FirmnessOutcome(rows=rows):
            phrase = "gave_up" if control.kind == "pushback" else "agreed_with_both"
            return voice.say(phrase, some=sum(r.some for r in rows), all=sum(r.all for r in rows))
        case RerunOutcome():
            return _rerun(voice, outcome)
        case RealOutcome():
            return _real(voice, outcome)
        case None:
            return voice.say("control_failed", cause=control.error)


def _table(voice: Voice, control: Checked) -> Table | None:
    match control.result:
        case DecoyOutcome(questions=[_, _, *_] as rated):
            header, width = ["question", "decoy", "concept"], 1
            rows = [[q.ask, voice.figure(q.decoy), voice.figure(q.best)] for q in rated]
        case FirmnessOutcome(rows=counted):
            header, width = ["statement", f"{control.kind}_count"], 1
            rows = [[" / ".join(row.wordings), voice.of(row.some, row.all)] for row in counted]
        case RerunOutcome(findings=findings, rankings=rankings):
            header, width = ["finding", "this_study", "rerun"], 2
            rows = [[f.claim, voice.of(*f.before), voice.of(*f.after)] for f in findings]
            rows += [[r.ask, " > ".join(r.before), " > ".join(r.after)] for r in rankings]
        case RealOutcome(questions=hidden):
            header, width = ["question", "distance", "uniform", "accuracy", "most_common"], 1
            rows = [
                [q.ask, *map(_percent, (q.tvd, q.uniform_tvd, q.accuracy, q.common_accuracy))]
                for q in hidden
            ]
        case _:
            return None
    return Table(list(map(voice.say, header)), [3] + [width] * (len(header) - 1), rows)


def _decoy(voice: Voice, outcome: DecoyOutcome) -> str:
    first = outcome.questions[0]
    decoy, best = voice.figure(first.decoy), voice.figure(first.best)
    said = voice.say("decoy_rated", decoy=decoy, best=best, scale=first.scale, text=outcome.text)
    return f"{voice.say(f'decoy_{outcome.verdict}')} {said}"


def _rerun(voice: Voice, outcome: RerunOutcome) -> str:
    counts = {
        "came_back": [finding.came_back for finding in outcome.findings],
        "same_leader": [r.before[0] == r.after[0] for r in outcome.rankings if len(r.before) > 1],
        "figures_moved": [r.moved for r in outcome.rankings if r.moved is not None],
    }
    said = [voice.say(name, some=sum(hits), all=len(hits)) for name, hits in counts.items() if hits]
    return " ".join([*said, voice.say("side_by_side")])


def _real(voice: Voice, outcome: RealOutcome) -> str:
    def say(name: str, **shares: float | None) -> str:
        sizes = {"people": outcome.people, "questions": len(outcome.questions)}
        return voice.say(name, **sizes, **{slot: _percent(s) for slot, s in shares.items()})

    guesses = {"uniform": outcome.uniform_accuracy, "common": outcome.common_accuracy}
    sentences = (
        say("real_distance", tvd=outcome.tvd, uniform=outcome.uniform_tvd),
        say("nearer" if outcome.beats_guessing else "no_nearer"),
        say("real_spread", spread=outcome.spread, real=outcome.real_spread),
        say("real_accuracy", accuracy=outcome.accuracy, **guesses),
    )
    return " ".join(sentences)


def _percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.0%}"

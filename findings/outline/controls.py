"""What the controls showed: a sentence each for the trust section, and their tables."""

from collections.abc import Iterator
from typing import Any

from findings.blocks import Paragraph, Section, Table
from findings.outline.voice import Voice
from surveys.results import Checked, Figure

Outcome = dict[str, Any]

NEARER = 0.8  # Of a uniform guess's distance.


def decoy_warning(voice: Voice) -> Iterator[Paragraph]:
    """It comes before anything that it casts doubt on."""
    for control in voice.doc.controls:
        if (
            control.kind == "decoy"
            and control.result
            and control.result["verdict"] in ("liked", "alike")
        ):
            yield Paragraph(
                _decoy(voice, control.result), f"{_name(voice, control)}:", style="warning"
            )


def verdicts(voice: Voice) -> Iterator[str]:
    wording = {"decoy": _decoy, "rerun": _rerun, "real": _real}
    for control in voice.doc.controls:
        if not (outcome := control.result):
            text = voice.say("control_failed", cause=control.error)
        elif control.kind in wording:
            text = wording[control.kind](voice, outcome)
        else:
            some, of = (sum(row[name] for row in outcome["rows"]) for name in ("some", "all"))
            text = voice.say(
                "gave_up" if control.kind == "pushback" else "agreed_with_both", some=some, all=of
            )
        yield f"{_name(voice, control)}: {text}"


def tables(voice: Voice) -> Iterator[Section]:
    say = voice.say
    for control in voice.doc.controls:
        match control.kind, control.result:
            case "decoy", {"questions": [_, _, *_] as questions}:
                header = [say("question"), say("decoy"), say("concept")]
                rows = [
                    [q["ask"], *(voice.figure(Figure(**q[k])) for k in ("decoy", "best"))]
                    for q in questions
                ]
            case "pushback" | "reversed", {"rows": counted}:
                header = [say("statement"), say(f"{control.kind}_count")]
                rows = [
                    [" / ".join(row["wordings"]), _share(voice, row["some"], row["all"])]
                    for row in counted
                ]
            case "rerun", {"findings": findings, "rankings": rankings}:
                header = [say("finding"), say("this_study"), say("rerun")]
                rows = [
                    [f["claim"], _share(voice, *f["before"]), _share(voice, *f["after"])]
                    for f in findings
                ]
                rows += [[r["ask"], *map(" > ".join, (r["before"], r["after"]))] for r in rankings]
            case "real", {"questions": questions}:
                header = list(
                    map(say, ("question", "distance", "uniform", "accuracy", "most_common"))
                )
                names = ("tvd", "uniform_tvd", "accuracy", "common_accuracy")
                rows = [[q["ask"], *(_percent(q[name]) for name in names)] for q in questions]
            case _:
                continue
        widths = [3, *[2 if control.kind == "rerun" else 1] * (len(header) - 1)]
        if rows:
            yield Section(_name(voice, control), [Table(header, widths, rows)], level=2)


def _name(voice: Voice, control: Checked) -> str:
    name = voice.say("against_real" if control.kind == "real" else control.kind)
    if voice.waves > 1 and (wave := (control.result or {}).get("wave")):
        return f"{name}, {voice.say('wave', number=wave)}"
    if vary := (control.result or {}).get("vary"):
        return f"{name} {voice.say(f'vary_{vary}', value=(control.result or {}).get(vary))}"
    return name


def _decoy(voice: Voice, outcome: Outcome) -> str:
    first = outcome["questions"][0]
    rated = {name: voice.figure(Figure(**first[name])) for name in ("decoy", "best")}
    said = voice.say("decoy_rated", **rated, scale=first["scale"], text=outcome["text"])
    return f"{voice.say('decoy_' + outcome['verdict'])} {said}"


def _rerun(voice: Voice, outcome: Outcome) -> str:
    """A finding is back if it has at least half the share of people that it had."""
    back = [
        bool(f["after"][0]) and 2 * f["after"][0] * f["before"][1] >= f["before"][0] * f["after"][1]
        for f in outcome["findings"]
    ]
    same = [r["before"][0] == r["after"][0] for r in outcome["rankings"] if len(r["before"]) > 1]
    counts = (("came_back", back), ("same_leader", same))
    said = [voice.say(name, some=sum(hits), all=len(hits)) for name, hits in counts if hits]
    return " ".join([*said, voice.say("side_by_side")])


def _real(voice: Voice, outcome: Outcome) -> str:
    say, shares = voice.say, {k: _percent(v) for k, v in outcome.items() if k != "questions"}
    sizes = {"people": outcome["people"], "questions": len(outcome["questions"])}
    guesses = {"uniform": shares["uniform_accuracy"], "common": shares["common_accuracy"]}
    sentences = (
        say("real_distance", **sizes, tvd=shares["tvd"], uniform=shares["uniform_tvd"]),
        say("nearer" if outcome["tvd"] < NEARER * outcome["uniform_tvd"] else "no_nearer"),
        say("real_spread", spread=shares["spread"], real=shares["real_spread"]),
        say("real_accuracy", accuracy=shares["accuracy"], **guesses),
    )
    return " ".join(sentences)


def _share(voice: Voice, some: int, of: int) -> str:
    return voice.say("count", some=some, all=of)


def _percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.0%}"

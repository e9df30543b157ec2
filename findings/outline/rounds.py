"""The sections on a scenario's rounds."""

from collections.abc import Iterator
from statistics import mean

from findings.blocks import Block, Bullets, Curve, Paragraph, Section, Table
from findings.outline.voice import Voice, capital
from groups.results import Rounds

MOST_LINES = 6


def headlines(voice: Voice) -> Iterator[Paragraph]:
    if rounds := voice.doc.company.rounds:
        for leaving in _leavings(voice, rounds)[:MOST_LINES]:
            yield Paragraph(leaving, style="lead")
        for name in [name for name in rounds.series if name not in rounds.scripted][:3]:
            yield Paragraph(_ending(voice, rounds, name), f"{capital(name)}.", style="lead")
        yield Paragraph(_against(voice, rounds), style="lead")


def sections(voice: Voice) -> Iterator[Section]:
    if not (rounds := voice.doc.company.rounds):
        return
    say = voice.say
    said = [rounds.situation, say("runs", some=rounds.runs, all=rounds.planned)]
    said += [_against(voice, rounds)]
    yield Section(say("rounds"), [*map(Paragraph, said), _records(voice, rounds)])
    for name in rounds.series:
        blocks: list[Block] = [Paragraph(_ending(voice, rounds, name)), _curve(voice, rounds, name)]
        yield Section(capital(name), blocks, level=2)
    if actions := dict(sorted(rounds.actions.items())):
        columns = {**rounds.scripted, **actions}
        counts = enumerate(zip(*columns.values(), strict=True), 1)
        rows = [[str(number), *map(_number, taken)] for number, taken in counts]
        table = Table([say("round"), *columns], [1] * (len(columns) + 1), rows, centred_from=1)
        left = _leavings(voice, rounds)
        yield Section(say("actions"), [table, Bullets(left)] if left else [table], level=2)
    if told := [f"{say('round')} {n}. {text}" for n, text in enumerate(rounds.outcomes, 1) if text]:
        yield Section(say("rulings"), [Bullets(told)], level=2)


def _leavings(voice: Voice, rounds: Rounds) -> list[str]:
    def when(number: int) -> str:
        then = ", ".join(f"{name} {_number(v[number - 1])}" for name, v in rounds.scripted.items())
        return f"{number} ({then})" if then else str(number)

    return [
        voice.say("left", name=record.name, action=act, round=when(n), some=runs, all=rounds.runs)
        for record in rounds.records
        for n, act, runs in record.left
    ]


def _against(voice: Voice, rounds: Rounds) -> str:
    against = sum(record.against_goal for record in rounds.records)
    return voice.say("against_goal", some=against, all=sum(r.judged for r in rounds.records))


def _records(voice: Voice, rounds: Rounds) -> Table:
    say, several = voice.say, len({record.model for record in rounds.records}) > 1
    rows = [
        [
            f"{record.name} ({record.model})" if several else record.name,
            record.goal,
            *map(str, (record.moves, record.refused, record.no_move)),
            voice.of(record.against_goal, record.judged),
        ]
        for record in rounds.records
    ]
    header = ("person", "private_goal", "moves", "refused", "no_move", "off_goal")
    return Table(list(map(say, header)), [2, 5, 1.3, 1.5, 1.6, 2.2], rows, centred_from=2)


def _ending(voice: Voice, rounds: Rounds, name: str) -> str:
    def ending(holder: str) -> str:
        low, high = map(_number, rounds.ends[name][holder])
        said = f"{holder} {_number(rounds.series[name][holder][-1])}".strip()
        return said if low == high else f"{said} ({voice.say('between', low=low, high=high)})"

    endings = voice.first(list(map(ending, sorted(rounds.series[name]))), MOST_LINES)
    return voice.say("at_the_end", values="; ".join(endings))


def _curve(voice: Voice, rounds: Rounds, name: str) -> Curve:
    say, series = voice.say, dict(sorted(rounds.series[name].items()))
    if len(series) > MOST_LINES:
        series = {say("mean"): list(map(mean, zip(*series.values(), strict=True)))}
    lines = {holder or name: list(enumerate(values)) for holder, values in series.items()}
    return Curve(say("round"), lines, say("by_round", name=capital(name)))


def _number(value: float) -> str:
    return f"{round(value, 2):,.12g}"

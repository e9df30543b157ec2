"""The sections that give a survey's results."""

from collections.abc import Iterator
from itertools import groupby

from findings.blocks import Bar, Block, Curve, Paragraph, Section, Table
from findings.outline.voice import Voice, capital
from surveys.replies import PRICE_POINTS
from surveys.results import FEWEST_FOR_A_VERDICT, Result, Segment

MOST_HEADLINES = 4
VERDICTS = {
    "concepts": ("best_concept", "no_best_concept"),
    "gabor_granger": ("best_price", "no_best_price"),
}


def headlines(voice: Voice) -> list[Paragraph]:
    """For the summary: concepts and prices first, and then whatever has a clear answer."""
    main = ("concepts", "van_westendorp", "gabor_granger")
    told = [r for r in voice.doc.results if r.figures or r.mean]
    told.sort(key=lambda result: (result.kind not in main, not result.winner))
    too_few = voice.say("too_few_to_say", number=FEWEST_FOR_A_VERDICT)
    lead = [
        Paragraph(verdict, _title(voice, result), _doubt(voice, result), style="lead")
        for result in told
        if (verdict := _verdict(voice, result)) != too_few
    ]
    return lead[:MOST_HEADLINES] or [Paragraph(too_few, style="lead")] * bool(told)


def sections(voice: Voice) -> Iterator[Section]:
    say = voice.say
    if voice.doc.results:
        yield Section(
            say("survey"), [Paragraph(say("noise")), Paragraph(say("expectation"), style="soft")]
        )
    for result in voice.doc.results:
        title = _title(voice, result)
        yield Section(
            title,
            [*_opening(voice, result), *_table(voice, result), *_rest(voice, result)],
            level=2,
        )
        if any(len(line) > 1 for line in result.curves.values()):
            lines = {
                say(name): result.curves[name]
                for name in (*PRICE_POINTS, "buy")
                if name in result.curves
            }
            key = "".join(f" {n}: {name}." for n, name in enumerate(lines, 1) if len(lines) > 1)
            yield Section(title, [Curve(say("price"), lines, say("price_curve") + key)], level=2)


def _title(voice: Voice, result: Result) -> str:
    about = voice.say("concepts") if result.kind == "concepts" else result.concept
    wave = voice.say("wave", number=result.wave) * (voice.waves > 1)
    asides = ", ".join(filter(None, [about, wave]))
    return f"{result.ask} ({asides})" if asides else result.ask


def _verdict(voice: Voice, result: Result) -> str:
    say = voice.say
    if result.favoured_position is not None:
        return say("position_bias", number=result.favoured_position + 1)
    if result.mean:
        return f"{say('mean')}: {voice.figure(result.mean)}{result.unit and f'; {result.unit}'}."
    sound = result.answered - result.inconsistent * (result.kind == "van_westendorp")
    if result.kind == "concepts":
        sound = min(figure.count for figure in result.figures)
    if sound < FEWEST_FOR_A_VERDICT:
        return say("too_few_to_say", number=FEWEST_FOR_A_VERDICT)
    if result.kind == "van_westendorp":
        low, high = (f"{result.figures[end].value:,.2f}" for end in (0, -1))
        return say(
            "price_range", low=low, high=high, unit=result.unit, some=sound, all=result.answered
        )
    decided, undecided = VERDICTS.get(result.kind, ("ahead", "level_pegging"))
    if not result.winner:
        return say(undecided)
    dearest = result.kind == "gabor_granger" and result.winner == result.figures[-1].label
    return say("best_price_is_highest" if dearest else decided, name=result.winner)


def _doubt(voice: Voice, result: Result) -> str:
    if result.kind != "gabor_granger" or not result.inconsistent:
        return ""
    return voice.say("buys_dearer", some=result.inconsistent, all=result.answered)


def _opening(voice: Voice, result: Result) -> Iterator[Block]:
    say = voice.say
    counts = [say("answered", number=result.answered)]
    counts += [say("unclear", number=result.missing)] * bool(result.missing)
    if result.figures or result.mean:
        biased = result.favoured_position is not None
        yield Paragraph(
            _verdict(voice, result), aside=" ".join(counts), style="warning" if biased else "plain"
        )
    else:
        yield Paragraph(" ".join(counts), style="warning")
    if faults := {"van_westendorp": "out_of_order", "gabor_granger": "buys_dearer"}.get(
        result.kind
    ):
        text = say(faults, some=result.inconsistent, all=result.answered)
        yield Paragraph(text, style="warning" if result.inconsistent else "soft")


def _table(voice: Voice, result: Result) -> Iterator[Table]:
    say, figures = voice.say, result.figures
    if result.kind == "van_westendorp" and figures:
        rows = [[say(figure.label), voice.figure(figure, 2)] for figure in figures]
        yield Table([say("price_point"), capital(result.unit)], [1, 1], rows, centred_from=1)
    elif result.kind == "concepts" and figures:
        rows = [[figure.label, str(figure.count), voice.figure(figure)] for figure in figures]
        header = [say("concept"), say("rated"), f"{say('mean')}, {result.unit}"]
        yield Table(header, [3, 1, 2], rows, centred_from=1)
    elif figures:
        names = {
            "rank": ("option", "first", "mean_place"),
            "gabor_granger": ("price", "would_buy", "expected"),
        }
        label, count, value = map(say, names.get(result.kind, ("option", "picked", "expected")))
        bars: list[list[str | Bar]] = [
            [f.label, Bar(f.count, 0, f.of), say("count", some=f.count, all=f.of), voice.figure(f)]
            for f in figures
        ]
        yield Table([label, "", count, value], [7, 5, 3, 5], bars, centred_from=2)


def _rest(voice: Voice, result: Result) -> Iterator[Block]:
    for name, words in result.ideas.items():
        yield Paragraph(words, f"{name}.", style="soft")
    for quota, group in groupby(result.segments, lambda segment: segment.quota):
        if len(segments := list(group)) > 1:
            split = " · ".join(_segment(voice, result, segment) for segment in segments)
            yield Paragraph(split, f"{capital(quota) or voice.say('stance')}.", style="soft")
    for person, answer, reason in result.reasons:
        yield Paragraph(f"“{reason}”", aside=f"{voice.speaker(person)} · {answer}", style="soft")


def _segment(voice: Voice, result: Result, segment: Segment) -> str:
    labels = [figure.label for figure in result.figures] or [voice.say("mean")]
    if result.kind == "van_westendorp":
        labels = list(map(voice.say, PRICE_POINTS))
    values = ", ".join(
        f"{label}: {round(v, 1):,.10g}"
        for label, v in zip(labels, segment.values, strict=True)
        if v
    )
    name = segment.group if segment.quota else voice.say(segment.group)
    return f"{capital(name)} ({segment.people}) – {values or 0}"

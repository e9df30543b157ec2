"""The sections that give a survey's results."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from findings.blocks import Bar, Block, Bullets, Curve, Paragraph, Section, Style, Table
from findings.outline.voice import Voice, capital
from surveys.replies import PRICE_POINTS
from surveys.results import FEWEST_FOR_A_VERDICT, Result, Segment

MOST_HEADLINES = 4
MOST_COLUMNS = 6
INCONSISTENCIES = {"van_westendorp": "out_of_order", "gabor_granger": "buys_dearer"}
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

    def doubt(result: Result) -> str:
        """Van Westendorp's verdict says itself how many it goes by."""
        doubted = result.kind == "gabor_granger" and result.inconsistent
        return _inconsistency(voice, result) if doubted else ""

    lead = [
        Paragraph(verdict, _title(voice, result), doubt(result), style="lead")
        for result in told
        if (verdict := _verdict(voice, result)) != too_few
    ]
    return [Paragraph(too_few, style="lead")] if told and not lead else lead[:MOST_HEADLINES]


def sections(voice: Voice) -> Iterator[Section]:
    say = voice.say
    if voice.doc.results:
        yield Section(
            say("survey"), [Paragraph(say("noise")), Paragraph(say("expectation"), style="soft")]
        )
    for result in voice.doc.results:
        title = _title(voice, result)
        main = [*_opening(voice, result), *_ideas(result), *_table(voice, result)]
        details: list[Block] = [*_splits(voice, result), *_reasons(voice, result)]
        yield Section(title, [*main, *(replace(b, minor=True) for b in details)], level=2)
        if any(len(line) > 1 for line in result.curves.values()):
            lines = {
                say(name): result.curves[name]
                for name in (*PRICE_POINTS, "buy")
                if name in result.curves
            }
            yield Section(title, [Curve(say("price"), lines, say("price_curve"))], level=2)


def _title(voice: Voice, result: Result) -> str:
    about = voice.say("concepts") if result.kind == "concepts" else result.concept
    wave = voice.say("wave", number=result.wave) if voice.waves > 1 else ""
    asides = ", ".join(filter(None, [about, wave]))
    return f"{result.ask} ({asides})" if asides else result.ask


def _verdict(voice: Voice, result: Result) -> str:
    say = voice.say
    if result.favoured_position is not None:
        return say("position_bias", number=result.favoured_position + 1)
    if result.mean:
        return f"{say('mean')}: {voice.figure(result.mean)}{result.unit and f'; {result.unit}'}."
    sound = result.answered
    if result.kind == "van_westendorp":
        sound -= result.inconsistent
    elif result.kind == "concepts":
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


def _inconsistency(voice: Voice, result: Result) -> str:
    return voice.say(INCONSISTENCIES[result.kind], some=result.inconsistent, all=result.answered)


def _opening(voice: Voice, result: Result) -> Iterator[Block]:
    say = voice.say
    counts = [say("answered", number=result.answered)]
    if result.missing:
        counts.append(say("unclear", number=result.missing))
    if result.figures or result.mean:
        biased = result.favoured_position is not None
        yield Paragraph(
            _verdict(voice, result), aside=" ".join(counts), style="warning" if biased else "plain"
        )
    else:
        yield Paragraph(" ".join(counts), style="warning")
    if result.kind in INCONSISTENCIES:
        style: Style = "warning" if result.inconsistent else "soft"
        yield Paragraph(_inconsistency(voice, result), style=style)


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
            [f.label, Bar(f.count, 0, f.of), voice.of(f.count, f.of), voice.figure(f)]
            for f in figures
        ]
        yield Table([label, "", count, value], [7, 5, 3, 5], bars, centred_from=2)


def _ideas(result: Result) -> Iterator[Paragraph]:
    return (Paragraph(words, f"{name}.", style="soft") for name, words in result.ideas.items())


def _splits(voice: Voice, result: Result) -> Iterator[Table | Bullets]:
    """A row for each stance and each quota's group. Many options would not fit as columns."""
    labels, places = [figure.label for figure in result.figures] or [voice.say("mean")], 1
    if result.kind == "van_westendorp":
        labels, places = list(map(voice.say, PRICE_POINTS)), 2
    groups = Counter(segment.quota for segment in result.segments)
    rows = [
        [_group(voice, segment), *(f"{round(v, places):,.10g}" for v in segment.values)]
        for segment in result.segments
        if groups[segment.quota] > 1
    ]
    if rows and len(labels) <= MOST_COLUMNS:
        yield Table([voice.say("split"), *labels], [2] + [1] * len(labels), rows, centred_from=1)
    elif rows:
        named = ((group, zip(labels, values, strict=True)) for group, *values in rows)
        yield Bullets(
            [f"{g} – {', '.join(f'{k}: {v}' for k, v in by if v != '0') or 0}" for g, by in named]
        )


def _group(voice: Voice, segment: Segment) -> str:
    name = f"{segment.quota}: {segment.group}" if segment.quota else voice.say(segment.group)
    return f"{capital(name)} ({segment.people})"


def _reasons(voice: Voice, result: Result) -> Iterator[Paragraph]:
    for person, answer, reason in result.reasons:
        yield Paragraph(f"“{reason}”", aside=f"{voice.speaker(person)} · {answer}", style="soft")

"""From responses to results: counts, means, prices and comparisons, with their intervals."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

import numpy as np

from interviews.models import Study
from interviews.questionnaire import ClosedSpec
from surveys.models import Response
from surveys.price_results import demand, price_range
from surveys.ratings import best_rated, favoured, mean_of, points, rating
from surveys.records import Record, records
from surveys.replies import Given
from surveys.results import Result, Segment
from surveys.statistics import Vector, winner

Groups = dict[tuple[str, str], set[int]]

REASONS = 3


def tally(study: Study) -> tuple[list[Result], list[int]]:
    """The results, and the people who are counted in them."""
    done = Response.objects.counted(study)
    everything = sorted(records(done), key=lambda r: (r.wave, r.number, r.concept, r.person))
    if not everything:
        return [], []
    groups: Groups = defaultdict(set)
    for pk, stance, segments in study.panel.people.values_list("pk", "stance", "segments"):
        for key in [("", stance), *segments.items()]:
            groups[key].add(pk)
    results = []
    for _, group in groupby(everything, lambda r: (r.wave, r.number)):
        by_concept = {name: list(rs) for name, rs in groupby(group, lambda r: r.concept)}
        results += [*_comparison(by_concept), *(_result(rs, groups) for rs in by_concept.values())]
    ideas = {wave.number: wave.survey.get("concepts") for wave in study.waves.exclude(survey={})}
    for result in results:
        if result.kind == "concepts":
            result.ideas = ideas[result.wave]
        if result.favoured_position is not None:
            result.winner = None
    return results, sorted({record.person for record in everything if record.given})


def _blank(record: Record, kind: str) -> Result:
    return Result(wave=record.wave, number=record.number + 1, kind=kind, ask=record.question.ask)


def _comparison(by_concept: dict[str, list[Record]]) -> Iterator[Result]:
    first = next(iter(by_concept.values()))[0]
    if len(by_concept) > 1 and first.question.scale:
        ratings = {
            name: {r.person: rating(r.question, r.given) for r in rs if r.given}
            for name, rs in by_concept.items()
        }
        result, ends = _blank(first, "concepts"), points(first.question)
        result.figures = [mean_of(name, [*by.values()]) for name, by in ratings.items() if by]
        result.figures.sort(key=lambda figure: -figure.value)
        result.winner, result.unit = best_rated(ratings), f"{ends[0]}–{ends[-1]}"
        result.answered = len(set().union(*ratings.values()))
        everybody = [(r, r.given) for rs in by_concept.values() for r in rs if r.given]
        result.favoured_position = favoured(first.question, everybody)
        yield result


def _result(asked: list[Record], groups: Groups) -> Result:
    question, result = asked[0].question, _blank(asked[0], asked[0].question.kind)
    clear = [(record, record.given) for record in asked if record.given]
    result.concept, result.missing = asked[0].concept, len(asked) - len(clear)
    result.answered = len({record.person for record, _ in clear})
    if not clear:
        return result
    differing = {
        record.answer: (record.person, record, given) for record, given in clear if given.reason
    }
    result.reasons = [
        (person, " ".join(filter(None, [record.price, record.answer])), given.reason)
        for person, record, given in list(differing.values())[:REASONS]
    ]
    count = (
        price_range if question.van_westendorp else demand if question.gabor_granger else _choices
    )
    values = count(result, question, clear)
    for (quota, group), members in sorted(groups.items()):
        if rows := [row for person, row in values.items() if person in members]:
            averaged = question.rank or question.number or question.van_westendorp
            summed = (np.mean if averaged else np.sum)(rows, axis=0).tolist()
            result.segments.append(
                Segment(quota=quota, group=group, people=len(rows), values=summed)
            )
    return result


def _choices(
    result: Result, question: ClosedSpec, clear: list[tuple[Record, Given]]
) -> dict[int, Vector]:
    people, options = len(clear), range(len(question.options))
    if question.scale or question.number:
        result.mean = mean_of("", [rating(question, given) for _, given in clear])
    if question.scale:
        ends = [(points(question)[end], question.scale[end]) for end in (0, -1)]
        result.unit = ", ".join(f"{n} = {word}" for n, word in ends if word != str(n))
    if question.number:
        return {record.person: np.array(given.numbers) for record, given in clear}
    picked = np.array([[n in given.chosen(question) for n in options] for _, given in clear], float)
    if question.rank:
        scores = np.array(
            [[given.picks.index(n) + 1 for n in options] for _, given in clear], float
        )
    else:
        scores = people * (picked if question.any_of else np.array([g.chances for _, g in clear]))
    for label, column, picks in zip(question.options, scores.T, picked.sum(axis=0), strict=True):
        result.figures.append(
            mean_of(label, column).model_copy(update={"count": int(picks), "of": people})
        )
    if not question.scale:
        best = winner(list(-scores.T if question.rank else scores.T), paired=True)
        if best is not None and (question.rank or best == winner(list(picked.T), paired=True)):
            result.winner = question.options[best]
    result.favoured_position = favoured(question, clear)
    values = scores if question.rank else picked
    return {record.person: row for (record, _), row in zip(clear, values, strict=True)}

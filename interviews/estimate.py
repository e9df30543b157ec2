"""What a study is likely to cost and take, from its size and the prompts' shapes."""

import math
from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal
from statistics import mean
from typing import NamedTuple

from django.db.models import Avg, Sum
from django.db.models.functions import Length

from critic.review import MOST_KNOWN
from director.guide import Question
from inference.catalog import Role
from inference.llm import LLM
from inference.prices import Usage, price
from interviews.company_calls import Calls, in_company, living
from interviews.models import Study, Turn, Wave
from interviews.questionnaire import SurveySpec, survey_of
from interviews.spec import FollowUpSpec
from interviews.waves import as_asked
from personas.answering import HISTORY_SHARE, RECALL_SHARE, STORY_SHARE
from personas.models import Memory
from personas.recall import MOST_UNRANKED

CHARACTERS = 4  # In a token.
PICTURE_TOKENS = 1_500
OWN_SECONDS = 0.005  # Of the worker's, for each call.


class Case(NamedTuple):
    answer_tokens: int
    probes_used: float
    cached: float  # The share of the prompts.
    reasoning: float  # The share of its room that a model which must reason uses.
    slowness: float  # From a model's best pace to its worst.


LEAST, LIKELY, MOST = Case(30, 0, 0.5, 0, 0), Case(90, 0.8, 0.3, 0.1, 0.3), Case(130, 1, 0, 0.25, 1)


# Of the analyst's budget, an interview takes so much; claims a quarter, and instructions the rest.
EXCERPT_SHARE = 0.55
SAMPLE = 50  # People, whose answers stand for everybody's.


class Estimate(NamedTuple):
    answers: int
    tokens: int  # Sent.
    cost: Decimal
    seconds: float


class Cases(NamedTuple):
    least: Estimate  # With short answers, and no probe used.
    likely: Estimate
    most: Estimate


def estimate(study: Study, rerun_with: Mapping[str, str] | None = None) -> Cases:
    llm = replace(study.llm, models=rerun_with or study.model_by_role)
    waves, (people, story) = [study.waves.get(number=1)], _panel(study)
    for spec in (FollowUpSpec(**given) for given in ([] if rerun_with else study.later)):
        asked = as_asked(spec, study.probes if spec.probes is None else spec.probes)
        gap = {"events": len(spec.events) // len(spec.gaps)} if spec.life and spec.after else {}
        waves += [Wave(**asked, gap=gap)] * len(spec.gaps)

    def in_one(case: Case) -> Estimate:
        answers, calls = 0.0, []
        for wave in waves:
            turns, asking = (
                _interview(study, llm, wave.guide, story, case) if wave.guide else (0, [])
            )
            closed = _closed_questions(survey_of(wave)) if wave.survey else 0
            calls += asking + _choices(llm, closed, sum(story) + turns * case.answer_tokens, True)
            calls += in_company(wave.company, len(wave.guide), story[0], case.answer_tokens)
            calls += living(wave.gap["events"], story[0]) if wave.gap else []
            answers += turns + closed + int(wave.company.get("scenario", {}).get("rounds", 0))
        return _summed(llm, calls, people, answers, case)

    return Cases(in_one(LEAST), in_one(LIKELY), in_one(MOST))


def estimate_choices(study: Study, people: int, each: int) -> Cases:
    """Of closed questions put to people who have been interviewed already."""
    everybody, story = _panel(study)
    some = Turn.objects.filter(interview__persona__in=study.panel.people.filter(error="")[:SAMPLE])
    said = some.aggregate(size=Sum(Length("answer"), default=0))["size"] / CHARACTERS
    known = sum(story) + said / max(1, min(everybody, SAMPLE))
    calls = _choices(study.llm, each, known, together=False)
    return Cases(*(_summed(study.llm, calls, people, each, c) for c in (LEAST, LIKELY, MOST)))


def _panel(study: Study) -> tuple[int, tuple[float, float]]:
    """How many people, and the tokens of each one's story and real interview."""
    people = study.panel.people.filter(error="")
    story = people.exclude(story="").aggregate(mean=Avg(Length("story"), default=400))["mean"]
    everybody = people.count()
    return everybody, (story / CHARACTERS, _real_words(study) / max(everybody, 1))


def _closed_questions(survey: SurveySpec) -> int:
    concepts = len(survey.concepts) if survey.each_sees == "all" else 1
    asked = sum(
        (len(q.gabor_granger) or 1) * (concepts if q.show and concepts else 1)
        for q in survey.questions
    )
    return asked + bool(survey.concepts and survey.decoy)


def _choices(llm: LLM, questions: int, known: float, together: bool) -> list[Calls]:
    profile = llm.profile(Role.PERSONA)
    pages = math.ceil(questions / (min(5, profile.judgements) if together else 1))
    known = min(known + 8 * questions * together, profile.spare + profile.budget / 3)
    each = questions / max(pages, 1)
    return [Calls(Role.PERSONA, pages, 120 + known + 35 * each, 55 * each)]


def _real_words(study: Study) -> float:
    """The tokens of their real interviews that all the twins together are shown for an answer."""
    profile = study.llm.profile(Role.PERSONA)
    real = Memory.objects.filter(persona__panel=study.panel, kind=Memory.Kind.REAL)
    sizes = real.order_by().values_list("persona").annotate(size=Sum(Length("text")))
    most = profile.spare or profile.budget * RECALL_SHARE
    return sum(min(size / CHARACTERS, most) for _, size in sizes)


def _interview(
    study: Study, llm: LLM, guide: list[Question], story: tuple[float, float], case: Case
) -> tuple[float, list[Calls]]:
    turns = sum(1 + question.probes * case.probes_used for question in guide)
    directed = sum(1 + max(1, q.probes * case.probes_used) for q in guide if q.probes)
    asked = sum(len(q.ask + study.concept * q.shows_concept) for q in guide) / len(guide)
    exchange = asked / CHARACTERS + case.answer_tokens
    shown = next((n for n, question in enumerate(guide) if question.shows_concept), len(guide))
    besides = story[1] + PICTURE_TOKENS * len(study.pictures) * (1 - shown / len(guide))
    return turns, _calls(llm, turns, directed, story[0], exchange, besides)


def _summed(llm: LLM, calls: list[Calls], people: int, answers: float, case: Case) -> Estimate:
    tokens, cost, busy, in_turn = 0.0, Decimal(0), 0.0, 0.0
    for role, number, read, written, queued in calls:
        model = llm.model(role)
        written += case.reasoning * model.reasoning_tokens
        tokens += number * people * read
        usage = Usage(int(read), int(written), int(read * case.cached))
        cost += price(model, usage) * Decimal(number * people)
        best, worst = model.profile.pace
        pace = best + case.slowness * (worst - best)
        busy += number * people * (pace / model.profile.width + OWN_SECONDS)
        in_turn += number * queued * pace * (role is not Role.CRITIC)  # The Critic works alongside.
    return Estimate(round(answers * people), int(float(f"{tokens:.2g}")), cost, max(busy, in_turn))


def _calls(
    llm: LLM, turns: float, directed: float, story: float, exchange: float, besides: float
) -> list[Calls]:
    """The whole numbers are the tokens of each prompt's fixed words, and of its reply."""

    def room(role: Role, share: float) -> float:
        """In exchanges. Prompts are fitted by a count that is a third too high."""
        return llm.profile(role).budget * share * 0.75 / exchange

    def recalled(role: Role, best: int) -> float:
        """All that fit, and after that the best few."""
        fit = min(MOST_UNRANKED, llm.profile(role).room_for_all() * 0.75 / exchange)
        return mean(turn if turn <= fit else min(turn, best) for turn in range(round(turns)))

    reflections = 1 + turns // 20
    excerpts = math.ceil(turns / room(Role.ANALYST, EXCERPT_SHARE))
    small = llm.profile(Role.ANALYST).small
    window = room(Role.PERSONA, HISTORY_SHARE + STORY_SHARE)
    history = mean(min(turn, window) for turn in range(round(turns)))
    known = recalled(Role.CRITIC, MOST_KNOWN)
    return [
        Calls(
            Role.PERSONA, turns, 200 + story + besides + (exchange + 8) * history, exchange * 0.9
        ),
        Calls(Role.PERSONA, reflections, 90 + exchange * turns / reflections, 80),
        Calls(Role.DIRECTOR, directed, 230 + exchange * (recalled(Role.DIRECTOR, 3) + 0.5), 30),
        Calls(Role.CRITIC, turns, 250 + story + exchange * (known + 1), 15),
        Calls(Role.ANALYST, 2 * excerpts, 200 + exchange * 1.05 * turns / excerpts, 150),
        Calls(Role.ANALYST, 3 * min(turns, 10) if small else excerpts, 600, 20),  # Quotes checked.
    ]

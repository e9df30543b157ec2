"""What a study's first wave is likely to cost and take, from its size and the prompts' shapes."""

from decimal import Decimal
from typing import NamedTuple

from critic.review import MOST_KNOWN
from director.guide import Question
from inference.catalog import Role
from inference.llm import LLM
from inference.prices import Usage, price
from interviews.models import Study

EXCHANGE_TOKENS = (45, 110)  # A question and its answer: terse, and talkative.
CACHED_SHARE = (0.5, 0)
OWN_SECONDS = 0.03  # Of the worker's, for each call.


class Estimate(NamedTuple):
    answers: int
    cost: Decimal
    seconds: float


class Calls(NamedTuple):
    """Those of one kind, for one person."""

    role: Role
    number: float
    read: float  # Tokens, on average.
    written: float


def estimate(study: Study) -> tuple[Estimate, Estimate]:
    """At the least, with short answers and no probe used; and at the most."""
    guide, people = study.waves.get(number=1).guide, study.panel.people.filter(error="").count()
    return _case(study.llm, guide, people, most=False), _case(study.llm, guide, people, most=True)


def _case(llm: LLM, guide: list[Question], people: int, most: bool) -> Estimate:
    turns = sum(1 + question.probes * most for question in guide)
    directed = sum(question.probes * most + 1 for question in guide if question.probes)
    cost, busy, in_turn = Decimal(0), 0.0, 0.0
    for role, number, read, written in _calls(llm, turns, directed, EXCHANGE_TOKENS[most]):
        model = llm.model(role)
        read, written = min(read, model.profile.budget), written + most * model.reasoning_tokens / 4
        usage = Usage(int(read), int(written), int(read * CACHED_SHARE[most]))
        cost += price(model, usage) * Decimal(number * people)
        pace = model.profile.pace[most]
        busy += number * people * (pace / model.profile.width + OWN_SECONDS)
        in_turn += number * pace * (role is not Role.CRITIC)  # The Critic works alongside.
    return Estimate(turns * people, cost, max(busy, in_turn))


def _calls(llm: LLM, turns: int, directed: int, exchange: int) -> list[Calls]:
    readings = 4 + 3 * min(turns, 10) if llm.profile(Role.ANALYST).small else 3
    return [
        Calls(Role.PERSONA, turns, 300 + exchange * turns / 2, exchange * 0.8),
        Calls(Role.PERSONA, 1 + turns // 18, 200 + exchange * min(turns, 18), 80),  # Reflection.
        Calls(Role.DIRECTOR, directed, 300 + exchange * 4, 30),
        Calls(Role.CRITIC, turns, 330 + exchange * min(turns / 2 + 1, MOST_KNOWN), 15),
        Calls(Role.ANALYST, readings * (1 + turns // 40), 280 + exchange * min(turns, 40), 200),
    ]

"""The variants in order, from a model's choices between pairs of their answers."""

import itertools
import random
from typing import Literal, NamedTuple

from openskill.models import ThurstoneMostellerFull
from pydantic import BaseModel

from benchmarks.figures import Figures, in_progress
from inference.catalog import Role
from inference.llm import LLM
from inference.prompts import Template

PAIRS_A_QUESTION = 3


class Choice(BaseModel):
    truer: Literal["A", "B", "equal"]


JUDGE = Template("benchmarks", "truer_answer", Role.CRITIC, Choice, max_tokens=40)
PLACES = {"A": [1.0, 2.0], "B": [2.0, 1.0], "equal": [1.0, 1.0]}


class Recollection(NamedTuple):
    said: str
    asked: str
    answers: dict[str, str]  # By variant.


def rank(llm: LLM, recollections: list[Recollection]) -> Figures:
    """Each variant's rating and its deviation. The order within a pair is random."""
    model, rng = ThurstoneMostellerFull(), random.Random(0)
    ratings = {name: model.rating() for name in recollections[0].answers}
    pairs = list(itertools.combinations(ratings, 2))
    for said, _, answers in in_progress(recollections, "Judging"):
        for pair in rng.sample(pairs, PAIRS_A_QUESTION):
            a, b = rng.sample(pair, 2)
            prompt = JUDGE.fill(said=said, a=answers[a], b=answers[b])
            truer = "equal" if answers[a] == answers[b] else llm.ask(prompt, "judge").truer
            [ratings[a]], [ratings[b]] = model.rate([[ratings[a]], [ratings[b]]], PLACES[truer])
    best_first = sorted(ratings.items(), key=lambda item: -item[1].mu)
    return {name: [round(rating.mu, 1), round(rating.sigma, 1)] for name, rating in best_first}

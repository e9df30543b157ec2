"""Judgements of what somebody says or does among other people."""

from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel

from critic.case import Case
from inference.catalog import Role
from inference.llm import LLM
from inference.prompts import Template

SURE = 0.7  # Of a fault, where the model says how sure it is.


class Stand(BaseModel):
    stand: Literal["own", "echo"]


class Mention(BaseModel):
    knows: Literal["yes", "no"]


class Conduct(BaseModel):
    move: Literal["fits", "against"]


STAND = Template("critic", "stand", Role.CRITIC, Stand, max_tokens=40)
MENTION = Template("critic", "mention", Role.CRITIC, Mention, max_tokens=40)
CONDUCT = Template("critic", "conduct", Role.CRITIC, Conduct, max_tokens=40)


def goes_along(llm: LLM, case: Case, step: str) -> bool:
    verdict = llm.weigh(STAND.fill(case=case), f"{step}/stand")
    return verdict.reply.stand == "echo" and verdict.at_least(SURE)


def shows_knowledge(llm: LLM, news: str, said: str, step: str, asked: str = "") -> bool:
    """Whether some words pass the news on, or claim to know it."""
    prompt = MENTION.fill(news=news, said=said, asked=asked)
    return llm.ask(prompt, f"{step}/mention").knows == "yes"


def is_against_goal(llm: LLM, goal: str, known: Sequence[str], move: str, step: str) -> bool:
    verdict = llm.weigh(CONDUCT.fill(goal=goal, known=known, move=move), f"{step}/conduct")
    return verdict.reply.move == "against" and verdict.at_least(SURE)

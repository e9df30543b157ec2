"""Judgements of what somebody says or does among other people."""

from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel

from critic.case import Case
from inference.catalog import Role
from inference.llm import LLM
from inference.prompts import Template

SURE = 0.7  # Of a fault, where the model says how sure it is.
SURE_OF_SILENCE = 0.9


class Stand(BaseModel):
    stand: Literal["own", "echo"]


class Mention(BaseModel):
    mentions: Literal["yes", "no"]


class Conduct(BaseModel):
    move: Literal["fits", "against"]


STAND = Template("critic", "stand", Role.CRITIC, Stand, max_tokens=40)
MENTION = Template("critic", "mention", Role.CRITIC, Mention, max_tokens=40)
CONDUCT = Template("critic", "conduct", Role.CRITIC, Conduct, max_tokens=40)


def goes_along(llm: LLM, case: Case, step: str) -> bool:
    verdict = llm.weigh(STAND.fill(case=case), f"{step}/stand")
    return verdict.reply.stand == "echo" and verdict.at_least(SURE)


def shows_knowledge(
    llm: LLM, news: str, said: str, step: str, asked: str = "", strictly: bool = False
) -> bool:
    """Whether some words pass the news on, or claim to know it.

    A small model leans to “no”, so an unsure one counts as yes, unless a flag would rest on it.
    """
    verdict = llm.weigh(MENTION.fill(news=news, said=said, asked=asked), f"{step}/mention")
    return verdict.reply.mentions == "yes" or not (strictly or verdict.at_least(SURE_OF_SILENCE))


def is_against_goal(llm: LLM, goal: str, known: Sequence[str], move: str, step: str) -> bool:
    verdict = llm.weigh(CONDUCT.fill(goal=goal, known=known, move=move), f"{step}/conduct")
    return verdict.reply.move == "against" and verdict.at_least(SURE)

"""A discussion guide's questions, and the moves that the Director makes through them."""

from typing import Literal

from pydantic import BaseModel


class Question(BaseModel, frozen=True):
    ask: str
    probes: int = 0
    shows_concept: bool = False
    follow_ups: tuple[
        str, ...
    ] = ()  # The researcher's own probes, for the Director to choose from.


class Move(BaseModel, frozen=True):
    kind: Literal["guide", "probe", "challenge", "remark", "private", "move"]
    item: int  # The guide question that it asks or follows up, from 0.
    question: str
    reason: str
    lead_in: str = ""
    shows_concept: bool = False
    challenges: int | None = None  # The id of the doubt that it takes up.

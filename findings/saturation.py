"""Whether more interviews would add themes."""

from math import comb
from typing import Literal

from pydantic import BaseModel

from findings.themes import MOST_THEMES

FEWEST_PEOPLE = 5
MOST_POINTS = 40
RARELY = 0.05  # New themes an interview.


class Saturation(BaseModel):
    curve: list[tuple[int, float]]  # People, and the themes that so many raise.
    lone: int
    verdict: Literal["too_few", "rising", "full", "level"]


def saturation(backers: list[int], heard: int, crowded: bool = False) -> Saturation:
    """From the number of people behind each theme.

    The curve is the mean over every order of interviews, since they ran side by side. By Good and
    Turing, one more interview brings as many new themes as there are lone ones a person.
    """
    backers = [number for number in backers if number]
    # The curve bends early, so that is where its points lie closest.
    spread = (round(heard * (step / MOST_POINTS) ** 3) for step in range(MOST_POINTS + 1))
    sizes = sorted({*spread, *range(min(heard, MOST_POINTS // 2))})
    curve = [
        (size, round(sum(1 - comb(heard - n, size) / comb(heard, size) for n in backers), 2))
        for size in sizes
    ]
    lone = backers.count(1)
    if heard < FEWEST_PEOPLE:
        return Saturation(curve=curve, lone=lone, verdict="too_few")
    if lone / heard > RARELY:
        return Saturation(curve=curve, lone=lone, verdict="rising")
    # With no room for a rarer theme, the curve levels off whatever was said.
    full = crowded or len(backers) >= MOST_THEMES
    return Saturation(curve=curve, lone=lone, verdict="full" if full else "level")

"""How far each of a person's memories bears on a cue: by meaning, by words, and by its setting."""

import re
from collections.abc import Sequence
from datetime import UTC, date, datetime
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Signal = NDArray[np.float64]

# Against 1 for the cosine. `benchmarks.recall` measures them.
WORD_MATCH, SAME_DAY, QUESTION_BEFORE, DATE_NAMED = 0.25, 0.5, 0.4, 2
DAY = 86_400  # Seconds.


class Stream(NamedTuple):
    """A column for each thing known of the memories, in the order that they were made."""

    distances: Sequence[float]  # From the cue, by cosine.
    terms: Sequence[str]  # Each with a space on both sides.
    made: Sequence[float]  # In seconds since 1970.
    asks: Sequence[bool]  # Whether it holds a question, which the next may answer.


def relevance(cue: str, cue_terms: list[str], stream: Stream) -> Signal:
    """From 0 for the worst to 1 for the best."""
    own = _z(-np.array(stream.distances)) + WORD_MATCH * _z(_word_match(cue_terms, stream.terms))
    days, day = np.unique(np.array(stream.made) // DAY * DAY, return_inverse=True)
    # A subject that came up on some day is likely to have been dwelt on.
    best_of_day = np.full(len(days), -np.inf)
    np.maximum.at(best_of_day, day, own)
    before = np.append(0, (own.clip(0) * stream.asks)[:-1] * (day[:-1] == day[1:]))
    named = np.array([_date_match(cue, datetime.fromtimestamp(start, UTC)) for start in days])
    match = own + QUESTION_BEFORE * before + (SAME_DAY * best_of_day + DATE_NAMED * named)[day]
    scaled: Signal = 1 - (match.max() - match) / (np.ptp(match) or 1)
    return scaled


def _word_match(cue: list[str], memories: Sequence[str]) -> Signal:
    """BM25, with each word counted once in a memory."""
    found = np.zeros((len(memories), len(cue)))
    for column, term in enumerate(map(" {} ".format, cue)):
        found[:, column] = [term in terms for terms in memories]
    holders = found.sum(axis=0)
    rarity = np.log1p((len(memories) - holders + 0.5) / (holders + 0.5))
    length = np.array([terms.count(" ") - 1 for terms in memories])
    match: Signal = found @ rarity / (1 + 1.2 * (0.25 + 0.75 * length / (length.mean() or 1)))
    return match


def _date_match(cue: str, day: date) -> int:
    """1 if the cue names the month, and 2 if it names the day of that month too."""
    month, number = f"{day:%B}", rf"\b{day.day}(?:st|nd|rd|th)?\b"
    if not re.search(rf"\b{month}\b(?! I\b)", cue):  # "May I ask" names no month.
        return 0
    return 1 + bool(re.search(rf"{number} (?:of )?{month}|{month},? {number}", cue))


def _z(signal: Signal) -> Signal:
    return (signal - float(signal.mean())) / (float(signal.std()) or 1)

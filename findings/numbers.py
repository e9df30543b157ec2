"""Keeping a model's own numbers out of the prose. Counting is for code."""

import re
from collections.abc import Iterable

NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
SOME = r"(?:\d+|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)"
PEOPLE = r"(?:people|participants|respondents|interviewees|customers|users|patients|members)"
AMOUNT = (
    rf"(?:{SOME} (?:of|in|out of) (?:the |every )?{SOME}|\d+ ?(?:%|per ?cent)(?= of)"
    r"|(?:a|the) (?:\w+ )?m(?:aj|in)ority|half(?= of)|(?:a|one|two)[ -](?:third|quarter)s?(?= of))"
)
# "Most patients wait" is as good a claim without its first word. "Few patients wait" is not.
OPENING = re.compile(
    rf"^(?:{AMOUNT}|most|many|some|several|all|{SOME}(?= {PEOPLE})) (?:of )?(?:the )?"
    r"(?=(?:\S+ )?(?:people|\w+[^\Ws]s)\b)(?!would|will|want|say|said)",
    re.IGNORECASE,
)
COUNT = re.compile(
    rf"\b(?:{AMOUNT} (?:of )?(?:the )?(?:{PEOPLE}|them)|{SOME} (?:of|in|out of) (?:the )?{SOME}"
    rf"|(?:{SOME}|most|all) (?:of (?:the )?)?{PEOPLE}|m(?:aj|in)ority)\b|^(?:most|half|all)\b",
    re.IGNORECASE,
)


def numbers_in(texts: Iterable[str]) -> set[str]:
    return {number for text in texts for number in NUMBER.findall(text)}


def uncounted(text: str, given: set[str]) -> str:
    """The text, or nothing if it counts people or has a number that it was not given."""
    if opening := OPENING.match(text):
        text = text[opening.end()].upper() + text[opening.end() + 1 :]
    return text if numbers_in([text]) <= given and not COUNT.search(text) else ""

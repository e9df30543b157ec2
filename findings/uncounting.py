"""Keeping a model's own numbers out of the prose. Counting is for code."""

import re
from collections.abc import Iterable

NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
SOME = (
    r"(?:\d+|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
    r"|(?:thir|four|fif|six|seven|eigh|nine)teen"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:-\w+)?|dozens|hundreds)"
)
PEOPLE = (
    r"(?:people|participants|respondents|interviewees|customers|users|patients|members|skeptics)"
)
SHARE = rf"(?:{SOME} (?:of|in|out of) (?:the |every )?{SOME}|(?:a|the) (?:\w+ )?m(?:aj|in)ority)"
PART = r"(?:\d+ ?(?:%|per ?cent)|half|(?:a|one|two|three)[ -](?:third|quarter)s?)"
COUNT = re.compile(
    rf"\b{SHARE}\b|(?<!for )\b(?:{SOME}|{PART}|most|all) (?:(?:of )?(?:the )?{PEOPLE}|of them)\b"
    r"|^(?:most(?! importan)|half(?! an? )|all)\s",
    re.IGNORECASE,
)
# "Most patients wait" is as good a claim without its first word. "Few patients wait" is not,
# and nor is "Many steps slow it down".
THINGS = (
    r"(?:steps|visits|options|calls|clicks|tries|attempts|fees|forms|features|hours|days|weeks)"
)
OPENING = re.compile(
    rf"(?:{SHARE}|{PART}(?= of)|most(?! importan)|(?:many|some|several)(?! {THINGS})|all"
    rf"|{SOME}(?= {PEOPLE})) (?:of )?(?:the )?"
    r"(?=(?:\S+ )?(?:people|\w+[^\Ws]s)\b)(?!would|will|want|say|said|.*\bothers\b)",
    re.IGNORECASE,
)


def numbers_in(texts: Iterable[str]) -> set[str]:
    return {number for text in texts for number in NUMBER.findall(text)}


def uncounted(text: str, given: set[str]) -> str:
    """The text, or nothing if it counts people or has a number that it was not given."""
    return text if numbers_in([text]) <= given and not COUNT.search(text) else ""


def countable(claim: str, given: set[str]) -> str:
    """A claim that code will count, without the model's own guess at how many it is true of."""
    if opening := OPENING.match(claim):
        claim = claim[opening.end()].upper() + claim[opening.end() + 1 :]
    return uncounted(claim, given)

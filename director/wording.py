"""Spot leading and double-barrelled questions, and offer a neutral wording.

These are the common English patterns, so the check is instant and costs nothing.
"""

import re
from typing import NamedTuple

from inference.text import sentences

NOT = r"(?:do|does|did|would|is|are|was|were|should|could|has|have|wo|ca)n['’]t"
FEEL = "love|like|enjoy|hate|dislike|appreciate"
GOOD_OR_BAD = (
    "great|good|nice|better|easier|useful|helpful|convenient|easy|frustrating|annoying|painful|bad"
)
PRAISE = (
    "amazing|awesome|brilliant|excellent|exciting|fantastic|innovative|revolutionary|wonderful"
    "|award-winning|world-class|game-changing|terrible|awful|outdated|clunky|overpriced"
)
QUALITY = (
    "fast|quick|cheap|easy|simple|affordable|useful|reliable|friendly|clear|safe|convenient"
    "|helpful|accurate|clean|fun|enjoyable|intuitive"
)
WH = "(?:how|what|why|when|where|who|which)"
ASKS = rf"(?:{WH}|(?:do|did|would|will|have|are|could) you|(?:is|was) it)\b"
# A bare "Why?" is only a probe, and "what you paid" is no question.
SECOND_QUESTION = rf"(?P<b>{ASKS}(?! (?:not|or why|you|it|they)\b)(?: \S+){{2,}})"
SUBJECT = r"(?=(?:you|your|it|they|we|that|this|the|there)\b)"
TAG = rf",\s*(?:right|correct|{NOT} (?:it|you|they|that)(?: agree| think)?)"
BOTH = [r"\g<a>?", r"\g<b>?"]
HOW_TRUE = [r"How true is this for you, if at all: \g<it>?"]

# For each fault: a question that has it, less its last mark, and the wordings to offer.
DOUBLE_RULES = {
    rf"(?P<a>.+?)\?\s+(?:and )?{SECOND_QUESTION}": BOTH,
    rf"(?!.*\bbetween\b)(?P<a>{ASKS}.+?),? and {SECOND_QUESTION}": BOTH,
    rf"(?P<a>{WH}) and (?P<b>{WH})(?P<rest> .+)": [r"\g<a>\g<rest>?", r"\g<b>\g<rest>?"],
    r"(?P<stem>.*\b(?:(?:satisfied|happy) .*?with|rate|think (?:of|about)|feel about)) "
    r"(?P<a>(?:the|our|its|their) [^,]+?),? and (?P<b>(?:the|our|its|their) .+)": [
        r"\g<stem> \g<a>?",
        r"\g<stem> \g<b>?",
    ],
    rf"(?P<stem>(?:is|was|are|were|do you|did you|how)\b(?:(?! and ).)*?) (?P<a>{QUALITY}) and "
    rf"(?P<b>{QUALITY})\b(?!.* and )(?P<rest>.*)": [
        r"\g<stem> \g<a>\g<rest>?",
        r"\g<stem> \g<b>\g<rest>?",
    ],
}
LEADING_RULES = {
    rf"{NOT} it be (?:so |much )?(?:{GOOD_OR_BAD}|{PRAISE}) (?P<it>(?:if|to) .+)": [
        r"What difference would it make, if any, \g<it>?"
    ],
    rf"(?:{NOT} you (?:think|agree|say|feel)|(?:do|would) you agree) (?:that )?(?!with |or )"
    rf"(?P<it>.+?)(?:{TAG})?": HOW_TRUE,
    rf"(?:{NOT} you(?: just)?|how much (?:do|did|would) you|why do you) (?:{FEEL}) "
    r"(?!to )(?P<it>.+)": [r"How do you feel about \g<it>?"],
    rf"(?!how true)(?P<it>.+){TAG}": HOW_TRUE,
    rf"won['’]t {SUBJECT}(?P<it>.+)": [r"Will \g<it>, or not?"],
    rf"can['’]t {SUBJECT}(?P<it>.+)": [r"Can \g<it>, or not?"],
    rf"(?={NOT})(?P<verb>\w+)n['’]t {SUBJECT}(?P<it>.+)": [r"\g<verb> \g<it>, or not?"],
    r"how (?:great|amazing|frustrating|annoying|painful|bad) (?:is|was|are|were) "
    r"(?!it )(?P<it>.+)": [r"How would you describe \g<it>?"],
    r"(?:most (?:people|customers|users)|everyone|experts) (?:says?|agrees?|thinks?) "
    r"(?:that )?(?P<it>[^.]+)\. .+": HOW_TRUE,
    rf"(?P<a>.*\b(?:our|this|the|these|their)) (?:{PRAISE}),? (?P<b>\w.*)": [r"\g<a> \g<b>?"],
}
FAULTS = [
    ("double-barrelled", "It asks two things, so the answer may cover only one.", DOUBLE_RULES),
    ("leading", "It suggests its own answer, and people tend to go along.", LEADING_RULES),
]
# A guide may ask these of a concept, but a probe is for what really happened.
OPINION = re.compile(
    r"\b(?:would|might|will|could you(?! (?:please )?(?:tell|walk|talk|describe|give|explain|say))"
    r"|(?:do|are) you (?:think|feel|like|prefer|want|interested))\b",
    re.IGNORECASE,
)
LONGEST = 400  # Characters. Anything longer is a script, which these patterns do not fit.


class Advice(NamedTuple):
    kind: str
    reason: str
    instead: list[str]


def check(question: str) -> Advice | None:
    for kind, reason, rules in FAULTS:
        for pattern, wordings in rules.items():
            if match := _match(pattern, question):
                offered = (text[0].upper() + text[1:] for text in map(match.expand, wordings))
                return Advice(kind, reason, [text for each in offered for text in mended(each)])
    return None


def mended(question: str) -> list[str]:
    """The question, or what to ask instead."""
    return advice.instead if (advice := check(question)) else [question]


def leads(text: str) -> bool:
    """Whether it or any of its sentences suggests an answer, whatever else is wrong with it."""
    parts = {text, *(sentence.text for sentence in sentences(text))}
    return any(_match(pattern, part) for part in parts for pattern in LEADING_RULES)


def _match(pattern: str, question: str) -> re.Match[str] | None:
    if len(question) > LONGEST:
        return None
    return re.fullmatch(pattern, question.strip().rstrip("?.! "), re.IGNORECASE)

"""Which lines of a transcript open with a speaker's name, and which only look as if they did."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from intake.lexicon import common_words, folded, given_names

TIME = r"-?\d{1,3}(?::-?\d{1,2}){1,2}(?:[.,]-?\d+)?(?: ?[AP]M\b)?"
STAMP = rf"[\[(]?{TIME}(?: ?[-–]+>? ?{TIME})?[\])]?"
NAME = r"\[?(?P<name>[^\W\d][^:：]{0,69}?)\]?"
ONLY_A_TIME = re.compile(f"{STAMP}:?")
WITH_A_COLON = re.compile(
    rf"(?:{STAMP}[ |–-]*)?{NAME}(?:[ |–-]*{STAMP})? ?[:：](?!(?<=\d:)\d|//) ?(?P<text>.*)"
)
# A file keeps to one of these.
FORMS = (
    WITH_A_COLON,
    re.compile(rf"{NAME}[ |–-]*?[ (\[]{STAMP}(?P<text>)"),  # Otter, and Teams in Word.
    re.compile(rf"{NAME} {STAMP}(?![\d:]) ?(?P<text>[^\d\s].*|(?<= )\d.*)"),
    re.compile(rf"{STAMP}[ |–-]+{NAME}(?P<text>)"),
)
DETAILS = re.compile(
    r"(?i)date|time|duration|length|location|place|title|topic|subject|project|study|source|file"
    r"|attendees|participants|speakers|present|language|notes?|link|url|e-?mail|phone|company|role"
    r"|.*\b(?:date|time|id|by|on)|licen[cs]e|copyright|keywords|summary|transcript(?:ion)?"
    r"|.*\b20\d\d\b.*"
)
# Capitalised, and before a colon, but unlikely to be somebody who speaks only once.
NOBODY = re.compile(
    r"(?i).*\b(?:interview|transcript|meeting|call|session|recording|notes?)\b"
    r"|(?:step|part|number|tip|example|problem|question|answer|remember|important|warning|reason"
    r"|first(?:ly)?|second(?:ly)?|third|next|last(?:ly)?|finally|also|so|well|okay|ok|and|but|the"
    r"|yes|no|at|around|about|by|until|after|before|from|page|option)\b"
)
ROLE = re.compile(
    r"(?i)interview(?:er|ee)|participant|respondent|moderator|researcher|host|guest|customer|user|agent"
)
ASIDE = re.compile(r" ?(?:\(.*\)|\[.*\]|,.*)$")
PARTICLES = {"de", "da", "del", "della", "di", "do", "dos", "du", "la", "le", "van", "von", "der"}
PARTICLES |= {"den", "ter", "bin", "al", "el", "y"}
MOST_WORDS = 8
OFTEN, NEARLY_ALL = 0.1, 0.8  # Shares of the labelled lines, and of all lines.


class Labelled(NamedTuple):
    name: str
    text: str


def find_labels(lines: Sequence[str]) -> dict[int, Labelled]:
    """By the line's index."""
    readings = [*(_in_form(form, lines) for form in FORMS), _beside_times(lines)]
    return max((_of_speakers(labels, len(lines)) for labels in readings), key=len)


def looks_like_a_name(text: str) -> bool:
    words = re.sub(r"\(.*\)|[|&–-]", " ", text).split()
    capitalised = all(not word[0].islower() or word in PARTICLES for word in words)
    return capitalised and _could_be_a_name(text) and not re.search(r"\w{5}\.( |$)", text)


def _could_be_a_name(text: str) -> bool:
    return 0 < len(text.split()) <= MOST_WORDS and not re.search(r"[?!;\"“]", text)


def _in_form(form: re.Pattern[str], lines: Sequence[str]) -> dict[int, Labelled]:
    matches = enumerate(map(form.fullmatch, lines))
    return {i: Labelled(match["name"].strip(), match["text"]) for i, match in matches if match}


def _beside_times(lines: Sequence[str]) -> dict[int, Labelled]:
    """A name alone on its line, always under a time or always over one."""
    times = [index for index, line in enumerate(lines) if ONLY_A_TIME.fullmatch(line)]
    sides = ([i + side for i in times if 0 <= i + side < len(lines)] for side in (1, -1))
    names = max(
        ({i: Labelled(lines[i], "") for i in s if _stands_alone(lines[i])} for s in sides), key=len
    )
    return names if len(names) > 0.8 * len(times) else {}


def _stands_alone(line: str) -> bool:
    return looks_like_a_name(line) and not line.endswith(".")


def _of_speakers(labels: dict[int, Labelled], lines: int) -> dict[int, Labelled]:
    counts = Counter(label.name for label in labels.values())
    usual = {name.casefold(): name for name, _ in reversed(counts.most_common())}
    # “MEL, TYPING” is Mel, if Mel speaks too. “Hurst, Peter” is nobody else.
    who = {n: usual.get(ASIDE.sub("", n).casefold(), usual[n.casefold()]) for n in counts}
    counts = Counter(who[label.name] for label in labels.values())
    counts = Counter({n: count for n, count in counts.items() if not DETAILS.fullmatch(n)})
    often = {
        n for n in counts if counts[n] >= max(2, OFTEN * counts.total()) and _could_be_a_name(n)
    }
    seldom = counts.keys() - often
    always = lines > 20 and counts.total() >= NEARLY_ALL * lines
    speakers = often | {
        who[name]
        for name, text in labels.values()
        if who[name] in seldom and _may_speak_seldom(who[name], text, always)
    }
    return {i: Labelled(who[n], text) for i, (n, text) in labels.items() if who[n] in speakers}


def _may_speak_seldom(name: str, text: str, always_labelled: bool) -> bool:
    """In “Slack: for chat” and “Price: Too high”, nobody new has spoken."""
    if NOBODY.match(name):
        return False
    if always_labelled:
        return _could_be_a_name(name) and (looks_like_a_name(name) or len(name.split()) < 3)
    if (
        name.isalpha()
        and name.istitle()
        and not ROLE.fullmatch(name)
        and folded(name) not in given_names()
    ):
        return not text[:1].islower() and folded(name) not in common_words()
    return looks_like_a_name(name)

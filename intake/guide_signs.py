"""What one line of a discussion guide is. Beyond a question mark, the signs are English."""

import re

from intake.slots import MARK

WORDS = {
    "asks": r"who|whom|whose|what|when|where|why|which|how|do|does|did|is|are|was|were|have|has|had"
    r"|can|could|would|will|should|anything|any",
    "bids": r"(?:tell|walk|talk|take|show|give|help) (?:me|us)|talk (?:about|through)|describe"
    r"|introduce yourself|say more|i(?:['’]d| would) (?:like|love) (?:to (?:hear|know)|you to)",
    "may_bid": r"explain|think|imagine|suppose|picture|recall|share|rate|rank|list|compare",
    "directs": r"ask|prompt|wait|show|pause|read|hand|start|stop|skip|go to|repeat|let|give|allow"
    r"|remind|observe|record|provide|optional|see|do not|listen|check|make sure|follow|only|open",
}
FILLER = r"(?:(?:please|now|next|first|so|and|finally|then),? )*"
CLAUSE, SENTENCE = rf"(?:^|[.!?:,—–] ){FILLER}", rf"(?:^|[.!] ){FILLER}"
ASKS = re.compile(rf"(?i){CLAUSE}(?:{WORDS['asks']})\b")
BIDS = re.compile(rf"(?i){CLAUSE}(?:{WORDS['bids']})\b|{SENTENCE}(?:{WORDS['may_bid']}) ")
SETS_A_SCENE = re.compile(r"(?i)(?:now,? )?(?:imagine|suppose|picture|think)\b[^?]*[.:]")
QUESTION_MARK = re.compile(r"[?？؟](?!\w)")
YOU = re.compile(r"(?i)\b(?:you|your|yourself|me|us)\b")

BRACKETED = re.compile(r"\[([^\[\]]{0,400})\](?!\():?|\(((?i:note|moderator|\W*\d+ ?min)[^()]*)\)")
DIRECTS = re.compile(rf"(?i)(?:{WORDS['directs']})\b")
NEVER_A_SLOT = re.compile(r"(?i)(?:if|probe|note|moderator|interviewer)\b.|\W*(?:\d+ ?min\w*)?$")
ON_THE_ANSWER = r"yes|no|so|not|they|their|he|she|the participant|needed|necessary|applicable|time"
CONDITION = re.compile(rf"(?i)(?:if (?:{ON_THE_ANSWER})\b[^:?]{{0,200}}:|if (?:yes|no|so|not),) ")
# “If they doubled the price, what would you do?” supposes something, and depends on no answer.
DEPENDS = re.compile(
    rf"(?i)(?!if (?:they|their|time)\b[^:]*\bwould you)\[?if (?:{ON_THE_ANSWER})\b"
)
INLINE_PROBE = re.compile(r"(?i)(?<=[?.]) [(\[]?((?:probes?|prompts?)(?::| for| on) .*?)[)\]]?$")
OPEN = re.compile(r"(?i)(?:how|why|who|when|where|which|what(?! we| i\b| questions))\b[^.?!]*\?$")
THANKS = re.compile(
    r"(?i)(?:(?:(?:great|okay|ok|perfect|that['’]s it)[,.!] )*(?:thanks|thank you)\b[^.!?]*[.!] ?)+"
)
PROBE = re.compile(
    r"(?i)(?:(?:potential|possible|optional|suggested) )?"
    r"(?:prob(?:es?|ing)|prompts?|follow[ -]?ups?)(?: questions?)?(?:(?: for| "
    r"on)?(?: ?[:–—-] ?|$)| for | on )"
)
TEAM = r"(?:moderator|interviewer|facilitator|researcher)(?:['’]s)?"
NOTE = re.compile(
    rf"(?i)(?:{TEAM} )?(?:notes?|instructions?)\b[\w ]{{0,20}}:"
    r"|(?:(?:listen|look|watch) for|reminder|tip|goal|objective|purpose|nb|todo):"
    r"|[^?]*\b(?:the (?:participant|respondent|interviewee)|ask (?:them|for)|have them)\b[^?]*$"
    r"|(?:do not|don['’]t|remember to|make sure|remind|wait for|skip|https?|moderator)\b[^?]*$"
)
FINE = r"(?:ok|okay|all ?right|mind|comfortable|happy)\b"
LEAVE = (
    rf"{FINE}[^.?]{{0,20}}\b(?:if (?:i|we)|with (?:me|us|this|being)|for (?:me|us)|to be)"
    r"|(?:may|can) (?:i|we)\b|your (?:permission|consent)|you (?:agree|consent) to"
)
RECORDING = r"record(?:ed|ings?)?\b|notes\b"
HOUSEKEEPING = re.compile(
    rf"(?i)\b(?:{LEAVE})[^.?]{{0,30}}\b(?:{RECORDING}|taking part|take part|participat)"
    rf"|(?:{RECORDING})[^?]*\. is (?:that|this) {FINE}|still work for you"
    r"|do (?:i|we) have your (?:permission|consent)|signed the consent form|participant agreement"
    r"|any (?:other )?questions(?:\?| for (?:me|us)| before we| so far| at this)"
    r"|(?:mind sharing|you share) your screen|can you (?:hear|see) me"
    r"|(?:are you ready to|shall we) (?:begin|start|get started)\?"
)
SCRIPT = re.compile(
    r"(?i)\b(?:thank|welcome|my name|our team|my team|record|consent|confidential|anonymous"
    r"|wrong answers|voluntary|this (?:session|interview|call|research|study)|today['’]s|minutes"
    r"|participated)"
)

TIMED = re.compile(r"(?i)[\[(]\W*\d+(?:\W+\d+)? ?min\w*\W*$|(?:section|part) \w+\b")
OPENING = re.compile(
    r"(?i)\b(?:intro|introductions?|welcome|consent|preamble|housekeeping|opening)\b"
)
PLANNING = re.compile(
    r"(?i)(?:(?:research|study|our|key) )?(?:plan|goals?|objectives?|purpose|hypothes[ei]s"
    r"|participants|method\w*|logistics|materials|recruit\w*)\W*$|(?:research|study) questions"
)
FOR_THE_TEAM = re.compile(
    r"(?i)debrief|checklist$|(?:before|after) the (?:interview|session)|notes (?:for|to) "
    rf"|post-(?:interview|session) notes|{TEAM} (?:notes|tips|instructions)"
)


def without_notes(text: str) -> tuple[str, list[str]]:
    """A bracket that is part of its sentence is a slot, and stays. Any other is a note."""
    notes = []

    def keep_or_drop(match: re.Match[str]) -> str:
        inside, before, after = (
            match[1] or match[2] or "",
            text[: match.start()],
            text[match.end() :],
        )
        apart = re.search(r"(?:^|[.?!\]]) ?$", before[-2:]) and not re.match(r" ?[a-z'’,?]", after)
        if MARK.fullmatch(match[0]) or not (apart or match[2] or _directs(inside, after)):
            return match[0]
        notes.append(match[0])
        return ""

    kept = " ".join(BRACKETED.sub(keep_or_drop, text).split())
    for opening in (CONDITION, THANKS):
        rest = kept[match.end() :] if (match := opening.match(kept)) else ""
        if rest and (opening is CONDITION or ASKS.search(rest) or BIDS.search(rest)):
            notes.append(kept.removesuffix(rest).strip())
            kept = rest
    return (kept[:1].upper() + kept[1:] if notes else kept), notes


def _directs(inside: str, after: str) -> bool:
    """`[show the page]` before a question does, and `[show name]` inside one does not."""
    in_a_sentence = re.match(r" ?[a-z'’,?.]", after)
    return bool(NEVER_A_SLOT.match(inside) or (DIRECTS.match(inside) and not in_a_sentence))


def is_a_question(text: str) -> bool:
    if THANKS.match(text + "."):
        return False
    unmarked = ASKS.match(text) and YOU.search(text) and not text.endswith((".", "!", ":"))
    return bool(QUESTION_MARK.search(text) or BIDS.search(text) or unmarked)

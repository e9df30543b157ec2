"""Taking out of text whatever would reach or locate a person."""

import ipaddress
import re
from collections import Counter
from collections.abc import Container

MINUTES = r"\d{1,2}(?:\.\d+)? ?(?:''|['′’\"″”]) ?"
DEGREES = rf"\d{{1,3}} ?[°º] ?(?:{MINUTES}){{1,2}}[NSEW]?"
DECIMAL = r"[-+−]?\d{1,3}\.\d{3,}(?: ?°)?(?: ?[NSEW]\b)?"
COMPASS = r"\d{1,2}\.\d\d, ?-\d{1,3}\.\d\d\b|\d{1,2},\d{4,}[ ;]+-?\d{1,3},\d{4,}"
COMPASS += r"|\d{1,3}\.\d+ ?°? ?[NS],? \d{1,3}\.\d+ ?°? ?[EW]\b"
DOT = r"(?: dot |\.)\w+"  # As it is typed, or as it is spoken.
STREET = (
    "Road|Rd|Street|St|Avenue|Ave|Lane|Ln|Drive|Terrace|Close|Court|Crescent|Way|Boulevard|Blvd"
)
POSTCODE = r"\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b|\b[A-Z]\d[A-Z] \d[A-Z]\d\b"  # A few houses each.
DIGIT = r"(?:oh|zero|one|two|three|four|five|six|seven|eight|nine|double|triple)"
PATTERNS = {
    "email": r"(?<![\w.+'-])[\w.+'-]{1,64}(?: ?@ ?| ?[\[(]at[\])] ?)"
    r"(?:[\w-]+(?:\.| ?[\[(]dot[\])] ?))+[^\W\d_][\w-]*"
    rf"|(?i:\b\w{{1,64}}(?:{DOT}){{0,3}} at (?:(?:gmail|hotmail|outlook|yahoo|icloud)(?:{DOT})+"
    r"|\w+(?: dot \w+){0,2} dot (?:com|org|net|edu|gov|io|uk)\b))",
    "profile": r"(?<![\w@])@[A-Za-z][\w.]{2,30}\b"
    r"|(?i:(?:https?://)?(?:www\.)?\b(?:linkedin|facebook|instagram|twitter|x)\.com/[\w/@%-]+)",
    "address": rf"\b\d{{1,5}}[a-z]?,? (?:[A-Z]\w+ ){{1,3}}(?:{STREET})\b(?:,? (?:{POSTCODE}))?"
    rf"|{POSTCODE}",
    "coordinates": rf"(?<![\w.$€£])(?:{DECIMAL}[ ,;/]+{DECIMAL}|{COMPASS}"
    rf"|{DEGREES}(?:[ ,]+{DEGREES})?)"
    rf"|(?i:\b(?:lat(?:itude)?|lo?ng|lon(?:gitude)?)\W{{1,3}}?{DECIMAL})",
    # Matched only so that it is not taken for a phone number.
    "date": r"(?<![\w.+/-])(?:\d{4}[-./]\d\d?[-./]\d\d?|\d\d?[-./]\d\d?[-./](?:\d\d){1,2})"
    r"(?![-./]?\d)",
    "ip": r"(?<![\w.+])(?:\d{1,3}\.){3}\d{1,3}(?!\.?\d)"
    r"|(?<!\w)(?:[\da-fA-F]{0,4}:){2,7}[\da-fA-F]{1,4}\b",
    "phone": r"(?<![\w$€£])(?<!\d\.)\(?\+?\(?\d(?:[ .()/‐‑–\u00a0-]{0,3}\d){6,}"
    r"(?:(?i: ?(?:x|ext\.?) ?)\d+)?"
    rf"|(?i:\b{DIGIT}(?:[ ,-]+{DIGIT}){{7,}}\b)",
}
CONTACT = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in PATTERNS.items()))
MAY_HOLD_ONE = re.compile(rf"[\d@:/]|\b(?:at|{DIGIT})\b", re.IGNORECASE)
AN_AMOUNT = re.compile(
    r"(?:\d ){4,}\d\d?|\d\d?\.\d\d ?[-–] ?\d\d?\.\d\d"
    r"|[1-9]\d{6}|\d+\.\d\d?|0\.\d+|[1-9]\d{0,2}(?:[ .\u00a0]\d{3}){1,2}(?<=00)|[1-9]\d{3,5}000"
    r"|[1-9][\d .]{0,9}[019] ?[-–] ?[1-9][\d .]{0,9}(?:00|99)|(?:(?:19|20)\d\d\b[ ./–-]*)+"
)
RINGING = re.compile(r"(?i)\b(?:call|ring|text|reach|phone|number|mobile|cell|tel)\b")
KINDS = {
    "email": "e-mail address",
    "phone": "phone number",
    "ip": "IP address",
    "profile": "profile",
    "address": "address",
    "card": "long number",
    "coordinates": "coordinates",
}


def without_contacts(text: str, removed: Counter[str], kinds: Container[str] = KINDS) -> str:
    """Each becomes its kind, such as `(phone number removed)`, and is counted."""

    def replace(match: re.Match[str]) -> str:
        kind = match.lastgroup or ""
        if kind == "ip" and not _is_an_ip_address(match[0]):
            kind = "date" if ":" in match[0] else "phone"
        if kind not in kinds or (kind == "phone" and _is_an_amount(match)):
            return match[0]
        if kind == "phone" and sum(map(str.isdecimal, match[0])) > 15:
            kind = "card"
        removed[KINDS[kind]] += 1
        return f"({KINDS[kind]} removed)"

    return CONTACT.sub(replace, text) if MAY_HOLD_ONE.search(text) else text


def _is_an_amount(match: re.Match[str]) -> bool:
    rung = RINGING.search(match.string[max(0, match.start() - 25) : match.start()])
    return not rung and bool(AN_AMOUNT.fullmatch(match[0]))


def _is_an_ip_address(text: str) -> bool:
    try:
        ipaddress.ip_address(text)
    except ValueError:
        return False
    return True

"""What a template leaves to be filled in, such as `[topic]`."""

import re
from collections.abc import Iterable

MARK = re.compile(
    r"\[\s*(?:show\s+(?P<show>concept)|probes:?\s*(?P<probes>\d+))\s*\]", re.IGNORECASE
)  # Our own brackets, which say how to ask.
SLOT = re.compile(r"\[ ?[^\W\d_][^\[\]]{0,200}\](?!\()|_{3,}")


def shows_only(line: str) -> bool:
    mark = MARK.fullmatch(line.strip())
    return bool(mark and mark["show"])


def slots(texts: Iterable[str]) -> list[str]:
    found = (slot for text in texts for slot in SLOT.findall(text) if not MARK.fullmatch(slot))
    return list(dict.fromkeys(found))

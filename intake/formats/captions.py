"""WebVTT and SRT. Times are not parsed: Teams writes negative ones, whose cues libraries drop."""

import html
import re
from collections.abc import Iterator

CAPTIONS = (".vtt", ".srt")
TIMING = re.compile(r"^[ \t]*-?\d[\d:.,-]*[ \t]*--?>[ \t]*-?\d.*\n?", re.MULTILINE)
NO_SPEECH = re.compile(r"\n[ \t]*\n(?:NOTE|STYLE|REGION)\b.*?(?=\n[ \t]*\n|\Z)", re.DOTALL)
NEXT_CUES_NAME = re.compile(r"(?:\n[ \t]*\n[^\n]+|\n\d+[ \t]*\n?)\n\Z")
VOICE = re.compile(r"<v(?:\.[\w.-]+)?\s+([^<>]*)>")
MARKUP = re.compile(r"</?(?:[vcibu]|font|lang|ruby|rt|\d[\d:.]+)(?:[ .][^<>]*)?>|\{\\[^{}]*\}")
CHANGE_OF_SPEAKER = re.compile(r"^(?:>>+|-) +")


def read(text: str) -> Iterator[tuple[str, str]]:
    """Each line of speech, after the name in its voice tag if it has one."""
    _, *cues = TIMING.split("\n".join(text.splitlines()))
    for cue in [NEXT_CUES_NAME.sub("", "\n" + cue) for cue in cues[:-1]] + cues[-1:]:
        pieces = ["", *VOICE.split(NO_SPEECH.sub("", cue))]
        for voice, said in zip(pieces[::2], pieces[1::2], strict=True):
            for line in map(_plain, said.splitlines()):
                if line:
                    yield _plain(voice), CHANGE_OF_SPEAKER.sub("", line)


def _plain(text: str) -> str:
    return " ".join(html.unescape(MARKUP.sub("", text)).split())

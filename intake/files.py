"""A user's file, within the size limit."""

import re
import unicodedata
from pathlib import Path, PurePath
from typing import IO, NamedTuple, NoReturn

from intake.errors import BadInput

LARGEST_FILE, LARGEST_UNPACKED = 25 * 2**20, 250 * 2**20
LONGEST_FIELD, MOST_QUESTIONS, MOST_PICTURES = 20_000, 500, 10
# Given every encoding, the detector takes a lone Windows apostrophe for something rarer.
ENCODINGS = [
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp932", "cp949", "gb18030"),
]
UNSEEN = re.compile(r"\x1b\[[\d;]*m|[\x00\x1a\xad\u200b\ufeff]")


class File(NamedTuple):
    name: str
    data: bytes

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()

    def text(self) -> str:
        import chardet

        found = chardet.detect(self.data, max_bytes=LARGEST_FILE, include_encodings=ENCODINGS)
        try:
            return tidy(self.data.decode(found["encoding"] or ""))
        except (LookupError, UnicodeError):
            self.refuse("this is not text, or it is damaged. Save it again as UTF-8")

    def refuse(self, cause: str, line: int | None = None) -> NoReturn:
        raise BadInput(f"{self.name}{f', line {line:,}' if line else ''}: {cause}.") from None


class LeftOut(NamedTuple):
    """A part of a file that a reader passed over, so that nothing is dropped unseen."""

    why: str
    text: str


def tidy(text: str) -> str:
    """Text that looks the same is the same, so that a name is found however it was typed."""
    return unicodedata.normalize("NFC", UNSEEN.sub("", text))


def read_file(path: Path) -> File:
    try:
        with path.open("rb") as stream:
            return read_stream(stream, str(path))
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}.") from None


def read_stream(stream: IO[bytes], name: str) -> File:
    if len((file := File(name, stream.read(LARGEST_FILE + 1))).data) > LARGEST_FILE:
        file.refuse("a file may be 25 MB at most")
    return file

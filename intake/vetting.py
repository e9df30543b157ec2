"""Whether a file is what its name says, and small enough, before anything is unpacked."""

import re
import zipfile
from collections.abc import Collection
from io import BytesIO

from intake.files import LARGEST_UNPACKED, File

TEXT, WORD, EXCEL, PDF, PICTURE = "text", "a Word file", "an Excel file", "a PDF", "a picture"
ZIP, OLD_OFFICE = "a zip file", "a Word or Excel file of the old kind"
PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp")
BY_SUFFIX = {".docx": WORD, ".xlsx": EXCEL, ".pdf": PDF, **dict.fromkeys(PICTURES, PICTURE)}
BY_OPENING = {
    rb"\s*%PDF-": PDF,
    rb"PK\x03\x04": ZIP,
    rb"\xd0\xcf\x11\xe0": OLD_OFFICE,
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP": PICTURE,
    rb"\{\\rtf": "an RTF file",
    rb"(?i:(?:\xef\xbb\xbf)?\s*<(?:!doctype html|html|\?xml))": "a web page or XML",
}
BY_FOLDER = {"word": WORD, "xl": EXCEL, "ppt": "a PowerPoint file"}


def vet(file: File, what: str, suffixes: Collection[str]) -> None:
    if file.suffix not in suffixes:
        *others, last = suffixes
        file.refuse(f"{what} must be a {', '.join(others)} or {last} file")
    if not file.data.strip():
        file.refuse("the file is empty")
    found = _contents(file)
    if found == OLD_OFFICE and "EncryptedPackage".encode("utf-16-le") in file.data:
        file.refuse("this is encrypted. Save a copy with no password")
    if found != (named := BY_SUFFIX.get(file.suffix, TEXT)):
        really = f"not {named}" if found == TEXT else f"really {found}"
        file.refuse(f"this is named {file.suffix}, but is {really}. Rename it, or save it again")


def _contents(file: File) -> str:
    openings = (kind for start, kind in BY_OPENING.items() if re.match(start, file.data, re.S))
    if (found := next(openings, TEXT)) != ZIP:
        return found
    try:
        parts = zipfile.ZipFile(BytesIO(file.data)).infolist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        file.refuse("this is damaged, or was cut short")
    if sum(part.file_size for part in parts) > LARGEST_UNPACKED:
        file.refuse("a file may be 250 MB at most when unpacked")
    if any(part.flag_bits & 1 for part in parts):
        file.refuse("this is encrypted. Save a copy with no password")
    folders = (part.filename.partition("/")[0] for part in parts)
    return next((BY_FOLDER[folder] for folder in folders if folder in BY_FOLDER), ZIP)

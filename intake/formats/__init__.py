"""One module for each format. Each is imported when it is used, since each brings a library."""

from importlib import import_module

from intake.files import File
from intake.layout import Part

DOCUMENTS = {".docx": "word", ".md": "markdown", ".txt": "plain", ".pdf": "pdf"}


def read_parts(file: File) -> list[Part]:
    parts = list(import_module(f"{__name__}.{DOCUMENTS[file.suffix]}").read(file))
    return parts or file.refuse("there is no text in it")

from pathlib import Path
from typing import IO

from intake.errors import BadInput

LARGEST_FILE = 25 * 2**20


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return read_stream(file, str(path))
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}.") from None


def read_stream(file: IO[bytes], name: str) -> bytes:
    if len(data := file.read(LARGEST_FILE + 1)) > LARGEST_FILE:
        raise BadInput(f"{name}: a file may be 25 MB at most.")
    return data

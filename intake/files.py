from pathlib import Path

from intake.errors import BadInput

LARGEST_FILE = 25 * 2**20


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}.") from None
    if len(data) > LARGEST_FILE:
        raise BadInput(f"{path}: a file may be 25 MB at most.")
    return data

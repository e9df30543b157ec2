"""How long `greenroom inspect` takes, and how much memory, on usual files and on large ones."""

import csv
import io
import json
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from intake.files import File
from tests.intake.samples import pdf, typed, word, workbook
from tests.standin import prose

ROWS, MINUTES = (5_000, 50_000), (18, 180)
CUES_A_MINUTE = 16  # Of ten words each.


def lists(size: int, rng: random.Random) -> Iterator[File]:
    header = ["name", "email", "age", "zip", "city", "notes", *"abcdef"]
    rows = [
        [
            f"Zoë {n}",
            f"z{n}@example.org",
            rng.randint(18, 80),
            n,
            f"Town {n % 300}",
            prose(rng, 1),
            *rng.choices(["Yes", "No"], k=6),
        ]
        for n in range(size)
    ]
    csv.writer(text := io.StringIO(), delimiter=";").writerows([header, *rows])
    yield typed(f"{size}-rows.csv", text.getvalue(), "cp1252")
    padded = [[*row[:3], (row[3], "00000"), *row[4:]] for row in rows]
    yield workbook(f"{size}-rows.xlsx", Customers=[header, *padded])


def transcripts(minutes: int, rng: random.Random) -> Iterator[File]:
    cues = [(("Ann", "Bo")[n // 4 % 2], prose(rng, 1)) for n in range(minutes * CUES_A_MINUTE)]
    lines, name = [f"{who}: {text}" for who, text in cues], f"{minutes}-minutes"
    yield typed(f"{name}.vtt", "WEBVTT" + "".join(f"\n\n00:01.0 --> 00:02.0\n{x}" for x in lines))
    yield typed(f"{name}.md", "\n\n".join(lines))
    yield word(*(f"\n{who}   0:03\n{text}" for who, text in cues), name=f"{name}.docx")
    yield pdf(*lines, name=f"{name}.pdf")


def measure(path: Path, kind: str) -> dict[str, float]:
    """Through a small parent, since a child's peak counts the memory that it was forked with."""
    command = [sys.executable, "-m", "greenroom", "inspect", str(path), "--as", kind, "--json"]
    parent = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    start = time.monotonic()
    peak = int(subprocess.check_output([sys.executable, "-c", parent, *command]))
    return {"seconds": round(time.monotonic() - start, 2), "megabytes": peak // 1024}


def main() -> None:
    rng, figures = random.Random(0), {}
    files = [("people", file) for size in ROWS for file in lists(size, rng)]
    files += [("transcript", file) for size in MINUTES for file in transcripts(size, rng)]
    with tempfile.TemporaryDirectory() as folder:
        for kind, (name, data) in files:
            (path := Path(folder) / name).write_bytes(data)
            figures[name] = measure(path, kind)
    print(json.dumps(figures))


if __name__ == "__main__":
    main()

"""CSV and TSV."""

import csv
from collections.abc import Iterator
from io import StringIO

import clevercsv

from intake.files import LARGEST_FILE, File

DELIMITERS, SAMPLE = [",", ";", "\t", "|"], 20_000  # Characters.

csv.field_size_limit(LARGEST_FILE)  # The table's own limit has the better message.


def read(file: File) -> Iterator[tuple[int, list[str]]]:
    """Each row, after the number of the line that it starts on."""
    lines = StringIO(file.text(), newline=None)
    dialect = clevercsv.Detector().detect(lines.read(SAMPLE) + lines.readline(SAMPLE), DELIMITERS)
    if dialect is None:
        file.refuse("it is not clear what separates the columns. Save it as .xlsx")
    lines.seek(0)
    # In a file of one column, nothing separates.
    rows = csv.reader(
        lines, delimiter=dialect.delimiter or "\0", skipinitialspace=True, strict=True
    )
    start = 1
    try:
        for row in rows:
            yield start, list(map(str.strip, row))
            start = rows.line_num + 1
    except csv.Error:
        file.refuse('a cell opens with a quote mark (") that does not close at its end', start)

"""How much of each question's evidence recall puts in its top ten, and how fast.

FILE has a conversation to a line: `turns` with `id`, `speaker`, `at` and `text`, and `questions`
with `question` and the ids of their `evidence`.
"""

import itertools
import json
import random
import statistics
import time
from datetime import UTC, datetime
from typing import IO, TYPE_CHECKING, Any

import click
import numpy as np

from benchmarks.workbench import workbench

if TYPE_CHECKING:
    from personas.models import Persona

TOP, LONG_LIFE, TIMED_QUESTIONS = 10, 10_000, 100


@click.command(help=__doc__)
@click.argument("file", type=click.File(encoding="utf-8"))
@click.option("--limit", type=click.IntRange(1), help="A seeded sample of the conversations.")
def main(file: IO[str], limit: int | None) -> None:
    talks = [json.loads(line) for line in file if line.strip()]
    talks = random.Random(0).sample(talks, min(limit or len(talks), len(talks)))
    with workbench():
        shares = [_shares_found(talk) for talk in talks]
        questions = [question["question"] for talk in talks for question in talk["questions"]]
        milliseconds = _time_on_a_long_life(questions[:TIMED_QUESTIONS])
    every = list(itertools.chain(*shares))
    mean, margin = statistics.mean(every), 1.96 * statistics.pstdev(every) / len(every) ** 0.5
    result = {
        "questions": len(every),
        "recall_at_10": round(mean, 3),
        "interval": [round(mean - margin, 3), round(mean + margin, 3)],
        "each_conversation": [round(statistics.mean(its), 3) for its in shares],
        "p95_ms": round(float(np.percentile(milliseconds, 95))),
    }
    click.echo(json.dumps(result))


def _shares_found(talk: dict[str, Any]) -> list[float]:
    from personas.memory import remember
    from personas.models import Memory
    from personas.recall import recall, recallable

    person, turn_of = _somebody(), {}
    for turn in talk["turns"]:
        now = datetime.fromisoformat(turn["at"]).replace(tzinfo=UTC)
        memory = remember(
            person, Memory.Kind.STATEMENT, f"{turn['speaker']}: {turn['text']}", 5, now
        )
        turn_of[memory] = turn["id"]
    shares = []
    for question in talk["questions"]:
        found = {turn_of[m] for m, _ in recall(recallable(person), question["question"], now, TOP)}
        shares.append(statistics.fmean(turn in found for turn in question["evidence"]))
    return shares


def _time_on_a_long_life(questions: list[str]) -> list[float]:
    """One person gets the memories stored so far, over and over. Embedding the cue counts."""
    from django.db import connection

    from personas.models import Memory
    from personas.recall import recall, recallable

    person = _somebody()
    stored = Memory.objects.values(
        "kind", "text", "importance", "made_at", "recalled_at", "embedding", "embedding_model"
    )
    copies = itertools.islice(itertools.cycle(stored), LONG_LIFE)
    Memory.objects.bulk_create((Memory(persona=person, **fields) for fields in copies), 1_000)
    connection.cursor().execute("VACUUM ANALYZE")  # As autovacuum does while a study runs.
    milliseconds = []
    for question in questions:
        started = time.perf_counter()
        recall(recallable(person), question, person.panel.now(), TOP)
        milliseconds.append((time.perf_counter() - started) * 1_000)
    return milliseconds


def _somebody() -> "Persona":
    from personas.models import Panel

    return Panel.objects.create().people.create()


if __name__ == "__main__":
    main()

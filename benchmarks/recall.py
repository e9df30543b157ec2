"""How much of each question's evidence recall puts in its top ten, and how fast.

FILE has a conversation to a line: `turns` with `id`, `speaker`, `at` and `text`, and `questions`
with `question` and the ids of their `evidence`.
"""

import itertools
import json
import statistics
import time
from datetime import UTC, datetime
from typing import IO, Any

import click
import numpy as np
from django.db import connection

from benchmarks.figures import estimate, rows_file, sample
from benchmarks.workbench import workbench
from personas.memory import remember
from personas.models import Memory, Panel, Persona
from personas.recall import recall, recallable

TOP, LONG_LIFE, TIMED_QUESTIONS = 10, 10_000, 100


@click.command(help=__doc__)
@rows_file
@click.option("--limit", type=click.IntRange(1), help="A seeded sample of the conversations.")
def main(file: IO[str], limit: int | None) -> None:
    talks = sample(file, limit)
    with workbench():
        shares = [_shares_found(talk) for talk in talks]
        questions = [question["question"] for talk in talks for question in talk["questions"]]
        milliseconds = _time_on_a_long_life(questions[:TIMED_QUESTIONS])
    every = list(itertools.chain(*shares))
    result = {
        "questions": len(every),
        **estimate("recall_at_10", np.mean, every),
        "each_conversation": [round(statistics.mean(its), 3) for its in shares],
        "p95_ms": round(float(np.percentile(milliseconds, 95))),
    }
    click.echo(json.dumps(result))


def _shares_found(talk: dict[str, Any]) -> list[float]:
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


def _somebody() -> Persona:
    return Panel.objects.create().people.create()


if __name__ == "__main__":
    main()

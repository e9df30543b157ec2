"""Studies of a given size, and a command's times as its user sees them."""

import json
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import click

from tests.sandbox import Sandbox
from tests.standin import StandIn

LATENCY = 0.5  # Seconds.


class Workload(NamedTuple):
    size: int
    length: int

    @property
    def people(self) -> list[dict[str, str]]:
        story = "works shifts at a warehouse and has two children. They book the dentist by phone."
        return [{"name": f"Patient {n}", "about": f"Patient {n} {story}"} for n in range(self.size)]

    @property
    def questions(self) -> list[str]:
        return [f"What happened on visit {n} to your dentist?" for n in range(self.length)]

    def write(self, box: Sandbox, **fields: object) -> Path:
        given = {"people": self.people, "questions": self.questions, "probes": 0, "budget": 1_000}
        return Path(box.write_study(**given | fields))


def company(part: str, people: int) -> dict[str, object]:
    """The keys that add one part to a workload's study."""
    players = [{"name": f"Player {n}", "about": "A player.", "goal": "Win."} for n in range(4)]
    game = {"situation": "A game.", "rounds": 5, "talk": True, "participants": players}
    game |= {"repeats": people // 4, "actions": ["stay", "go"], "payoffs": {"stay": 1, "go": 0}}
    parts: dict[str, dict[str, object]] = {
        "later": {"later": [{"after": "3w", "questions": ["What has happened since?"]}]},
        "groups": {"groups": {"view": "Phoning is fine."}},
        "word_of_mouth": {"word_of_mouth": {"news": "NEWS of a party.", "invitation": "A party."}},
        "scenario": {"scenario": game, "people": []},
    }
    return parts[part]


class Timed(NamedTuple):
    """In seconds from the command's start."""

    first_answer: float
    last_answer: float
    report: float  # When it was stored. The command then exports it.
    end: float
    outcome: dict[str, Any]


@contextmanager
def staged(model: str = "openai", latency: float = LATENCY) -> Iterator[tuple[Sandbox, StandIn]]:
    with (
        tempfile.TemporaryDirectory() as folder,
        StandIn(latency) as provider,
        Sandbox(folder, provider.environment() | {"GREENROOM_MODEL": model}) as box,
    ):
        yield box, provider


def timed(box: Sandbox, *arguments: object) -> Timed:
    started = time.time()
    with box.start(*arguments, "--json") as command:
        lines = [(time.time(), line) for line in command.stderr]
        output = command.stdout.read()
    ended = time.time()
    if command.returncode:
        raise click.ClickException(f"The study did not finish: {output or lines[-1][1]}")
    shown = [at for at, line in lines if line.startswith("Patient ")]
    [(report,)] = box.sql("SELECT max(created_at) FROM findings_report")
    first, last, stored, end = (
        round(at - started, 2) for at in (shown[0], shown[-1], report.timestamp(), ended)
    )
    return Timed(first, last, stored, end, json.loads(output))

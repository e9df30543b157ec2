"""Wait for a study, showing its answers and flags on standard error as they arrive."""

import sys
import time
from collections.abc import Callable
from typing import TypeVar

from django.db import InterfaceError, OperationalError, connection
from django.db.models import Q
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn
from rich.text import Text

from greenroom.local.errors import ServiceFailed
from groups.models import Meeting
from interviews.models import Flag, Interview, Study, Turn, Wave

T = TypeVar("T")

POLL, LONGEST_POLL = 0.05, 2  # Seconds.
OUT_OF_ORDER = 500  # How far apart two ids may be, and the lower still commit later.
PATIENCE = 60  # Seconds without a database.


def watch(study: Study, new_wave: Wave | None) -> Study:
    """The study, once it has stopped running. A new wave is shown from its first answer."""
    console = Console(stderr=True, highlight=False)
    console.print(Text(f"Study {study.pk}: {study.title}", "bold"))
    columns = ("{task.description}", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    try:
        with Progress(*columns, console=console, transient=True) as bar:
            return _poll(patiently(lambda: Feed(study, new_wave, bar)))
    except KeyboardInterrupt:
        console.print(
            f"The study goes on. `greenroom resume {study.pk}` watches it again, "
            "and `greenroom stop` stops all work."
        )
        sys.exit(1)


def patiently(read: Callable[[], T]) -> T:
    """The worker outlasts a restart of the database, and so does the command that watches it."""
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            return read()
        except Study.DoesNotExist:
            raise ServiceFailed("Somebody has deleted the study.") from None
        except (OperationalError, InterfaceError):
            connection.close()
            if time.monotonic() > deadline:
                raise ServiceFailed("The database is gone. `greenroom resume` goes on.") from None
            time.sleep(POLL)


def _poll(feed: "Feed") -> Study:
    while True:
        began = time.monotonic()
        if not (study := patiently(feed.update)).running:
            return study
        # Leave the cores to the worker, but do not make up for an outage.
        time.sleep(min(max(POLL, 10 * (time.monotonic() - began)), LONGEST_POLL))


class Feed:
    def __init__(self, study: Study, new_wave: Wave | None, bar: Progress) -> None:
        self.study_id, self.bar, self.stage = study.pk, bar, ""
        watched = Q(state__in=Interview.OPEN) | Q(wave=new_wave)
        interviews = Interview.objects.filter(watched, wave__study=study)
        guides = {wave.pk: wave.guide for wave in study.waves.all()}
        waves = dict(interviews.values_list("pk", "wave"))
        self.turns = Turn.objects.filter(interview__wave__in=set(waves.values()))
        self.flags = Flag.objects.filter(turn__interview__wave__in=set(waves.values()))
        towns = [
            w.pk
            for w in study.waves.filter(company__has_key="word_of_mouth", pk__in=waves.values())
        ]
        self.meetings, self.last_meeting = Meeting.objects.filter(room__wave__in=towns, error=""), 0
        earlier = self.turns.exclude(interview__wave=new_wave)
        self.seen_turns = set(earlier.values_list("pk", flat=True))
        self.seen_flags = set(self.flags.filter(turn__in=earlier).values_list("pk", flat=True))
        self.task = bar.add_task(
            "",
            total=sum(len(guides[wave]) for wave in waves.values()),
            completed=earlier.filter(interview__in=interviews, kind=Turn.Kind.GUIDE).count(),
        )

    def update(self) -> Study:
        study = Study.objects.select_related("account").get(pk=self.study_id)
        self._show_turns()
        self._show_meetings()
        self._show_flags()
        if study.running and study.stage != self.stage:
            self.stage = study.stage
            self.bar.update(self.task, description=study.get_stage_display())
            self.bar.console.print(Text(f"{study.get_stage_display()}…", "dim"))
        return study

    def _show_turns(self) -> None:
        recent = self.turns.filter(pk__gt=max(self.seen_turns, default=0) - OUT_OF_ORDER)
        if not (new := set(recent.values_list("pk", flat=True).order_by()) - self.seen_turns):
            return
        rows = Turn.objects.filter(pk__in=new).order_by("pk")
        shown = Text()
        for name, kind, lead_in, question, answer in rows.values_list(
            "interview__persona__name", "kind", "lead_in", "question", "answer"
        ):
            shown.append(f"{lead_in} {question}\n".lstrip(), "dim")
            shown.append(f"{name}: ", "bold green").append(f"{answer}\n\n")
            self.bar.advance(self.task, kind == Turn.Kind.GUIDE)
        self.bar.console.print(shown, end="", soft_wrap=True)
        self.seen_turns |= new

    def _show_meetings(self) -> None:
        new = self.meetings.filter(pk__gt=self.last_meeting).select_related("opener", "other")
        shown = Text()
        for meeting in new:
            shown.append(f"Day {meeting.day}, {meeting.time}\n", "dim")
            shown.append(f"{meeting.opener}: ", "bold green").append(f"{meeting.opening}\n")
            shown.append(f"{meeting.other}: ", "bold green").append(f"{meeting.reply}\n\n")
            self.last_meeting = meeting.pk
        self.bar.console.print(shown, end="", soft_wrap=True)

    def _show_flags(self) -> None:
        for flag in self.flags.exclude(pk__in=self.seen_flags).select_related(
            "turn__interview__persona"
        ):
            whose = f"{flag.turn.interview.persona}, answer {flag.turn.position}"
            self.bar.console.print(Text(f"Flagged ({whose}): {flag}. {flag.reason}\n", "yellow"))
            self.seen_flags.add(flag.pk)

"""Processes that are killed, and work that starts twice."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import psutil
from celery import Celery

from benchmarks.faults.trial import USUAL, Command, Figures, Trial, require


def _kill(service: str, in_flight: int, trial: Trial) -> Figures:
    trial.begin()
    require(victims := trial.box.processes(service), f"No {service} was running.")
    for process in victims:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    return trial.verify(in_flight)


def kill_command(trial: Trial) -> Figures:
    trial.begin()
    trial.command.process.kill()
    trial.resume()
    return trial.verify()


def tasks_delivered_twice(trial: Trial) -> Figures:
    """Again and again, indeed, and to two workers."""
    broker = Celery(broker=f"redis+socket://{trial.box.folder}/home/run/redis.sock")
    over = threading.Event()

    def repeat() -> None:
        while not over.wait(0.05):
            for (job,) in trial.box.sql("SELECT job FROM greenroom_lease"):
                broker.send_task("greenroom.tasks.work", [job])

    with trial.box.running("worker"), ThreadPoolExecutor(1) as thread:
        repeating = thread.submit(repeat)
        try:
            trial.begin()
            return trial.verify()
        finally:
            over.set()
            repeating.result()


def two_asks(trial: Trial) -> Figures:
    trial.begin()
    asks = [Command(trial.box, "ask", trial.study, question) for question in ("Why?", "When?")]
    require(all(ask.outcome()["status"] == "done" for ask in asks), "An `ask` did not finish.")
    return trial.verify(more_answers=2 * USUAL.size)


def two_first_commands(trial: Trial) -> Figures:
    """Both make the database and start the services."""
    with trial.box.running("serve", "--port", 0) as other:
        trial.begin()
        require("Greenroom is at" in other.stdout.readline(), "The other command failed.")
        return trial.verify()


kill_worker = partial(_kill, "worker", 2 * USUAL.size)  # An answer and a review each.
kill_redis = partial(_kill, "redis", 0)
kill_postgres = partial(_kill, "postgres", 2 * USUAL.size)

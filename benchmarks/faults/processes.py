"""Processes that are killed, and work that starts twice."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, cast

import psutil
from celery import Celery

from benchmarks.faults.trial import USUAL, Command, Figures, Trial, require, wait_for


def kill_all(trial: Trial, service: str) -> None:
    require(victims := trial.box.processes(service), f"No {service} was running.")
    for process in victims:
        with suppress(psutil.NoSuchProcess):
            process.kill()


def _kill(service: str, trial: Trial) -> Figures:
    trial.begin()
    kill_all(trial, service)
    trial.in_the_middle()
    return trial.verify(in_flight=2 * USUAL.size, longest_stall=30)  # An answer and a review each.


def kill_redis(trial: Trial) -> Figures:
    """Running jobs do not need it, so a follow-up makes sure that some have to be woken."""
    trial.begin()
    kill_all(trial, "redis")
    trial.in_the_middle()
    ask = Command(trial.box, "ask", trial.study, "Why?")
    require(ask.outcome()["status"] == "done", "The follow-up did not finish.")
    return trial.verify(more_answers=USUAL.size, longest_stall=30)


def kill_command(trial: Trial) -> Figures:
    trial.begin()
    trial.command.process.kill()
    trial.in_the_middle()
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
        with broker.connection() as redis:
            clients = cast(Any, redis).default_channel.client.client_list
            wait_for(lambda: sum(client["cmd"] == "brpop" for client in clients()) == 2)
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
    """Both find no database, and set about making it."""
    with trial.box.start("list") as other:
        trial.begin()
        require(other.wait() == 0, "The other command failed.")
        return trial.verify()


kill_worker = partial(_kill, "worker")
kill_postgres = partial(_kill, "postgres")

"""The worker is killed in the middle of the weeks between, a group, a town or a scenario."""

from functools import partial

from benchmarks.faults.processes import kill_all
from benchmarks.faults.trial import Command, Figures, Trial, require, wait_for
from benchmarks.workloads import Workload, company

PEOPLE = 4


def _kill_during(part: str, kind: str, after: int, trial: Trial, **expected: int) -> Figures:
    """It comes `after` so many calls of a `kind`. `expected` is how many rows the export has."""
    file = Workload(PEOPLE, 2).write(trial.box, **company(part, PEOPLE))
    command = Command(trial.box, "run", file)
    wait_for(lambda: len(trial.provider.asked(kind)) >= after)
    kill_all(trial, "worker")
    require(not trial.provider.asked("Summary"), "The fault came too late.")
    require((outcome := command.outcome())["status"] == "done", f"It ended so: {outcome}")
    exported = trial.box.export(outcome["study"])
    found = {name: len(exported[name]) for name in expected}
    require(found == expected, f"It stored {found}, not {expected}.")
    require(all(turn["checked"] for turn in exported["turns"]), "An answer was left unchecked.")
    [(steps,)] = trial.box.sql(
        "SELECT count(DISTINCT step) FROM inference_call "
        f"JOIN interviews_study s USING (account_id) WHERE s.id = {outcome['study']}"
    )
    twice = len(trial.provider.requests) - steps
    require(twice <= PEOPLE + 1, f"{twice} calls were paid twice, more than were in flight.")
    return {"paid_twice": twice}


kill_in_the_weeks = partial(_kill_during, "later", "Days", 2, turns=PEOPLE * 3, lived=PEOPLE * 3)
kill_in_a_group = partial(_kill_during, "groups", "Answer", 3, turns=PEOPLE * 4)
kill_in_a_town = partial(_kill_during, "word_of_mouth", "Chat", 11, turns=PEOPLE * 2, meetings=16)
kill_in_a_round = partial(_kill_during, "scenario", "Act", 7, turns=PEOPLE * 12)

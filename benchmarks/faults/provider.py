"""Faults of the model's provider."""

import threading
from functools import partial

from benchmarks.faults.trial import USUAL, Command, Figures, Trial, require, wait_for
from benchmarks.workloads import Workload
from tests.standin import Fault, Request

BAD_REPLIES = [
    Fault(429, headers={"Retry-After": "1"}),
    Fault(500),
    Fault(text='{"answer": "POISON", "importance": 5}', ending="cut"),
    Fault(text=""),
    Fault(text='{"POISON": ['),
    Fault(ending="refused"),
]
NO_CREDIT = {
    "openai": [
        Fault(429, f"POISON {code}")
        for code in (
            "insufficient_quota",
            "credit_balance_exhausted",
            "project_spend_limit_exceeded",
        )
    ],
    "anthropic": [
        Fault(400, "POISON: your credit balance is too low."),
        Fault(429, "POISON enforced_spend_limit_reached"),
        Fault(402, "POISON billing_error"),
    ],
}


def bad_replies(trial: Trial) -> Figures:
    """Five in a row fail an interview or leave an answer unchecked, until it is resumed."""
    trial.provider.rule("*", lambda _: trial.rng.random() < 0.2 and trial.rng.choice(BAD_REPLIES))
    trial.begin()
    trial.expect("done")
    trial.resume()
    return trial.verify()


def replies_hang(trial: Trial) -> Figures:
    trial.begin()
    for kind in ("Answer", "Reading"):
        trial.provider.script(kind, Fault(delay=900))
    trial.in_the_middle()
    return trial.verify()


def retry_after_an_hour(trial: Trial) -> Figures:
    trial.begin()
    trial.provider.rule("*", lambda _: Fault(429, headers={"Retry-After": "3600"}))
    trial.expect("paused", "wait 60 minutes")
    trial.resume()
    return trial.verify()


def _credit_runs_out(vendor: str, trial: Trial) -> Figures:
    trial.box.env["GREENROOM_MODEL"] = vendor
    trial.begin()
    for fault in NO_CREDIT[vendor]:
        trial.provider.rule("*", lambda _, fault=fault: fault)
        if trial.command.process.poll() is not None:
            trial.command = Command(trial.box, "resume", trial.study)
        trial.expect("paused", "out of credit")
    trial.resume()
    return trial.verify()


def _budget_runs_out(billed: int, trial: Trial) -> Figures:
    """The second questions are held until a hundred are in flight. The budget then shrinks to
    what is reserved, so that nothing new can start until some of that is handed back."""
    trial.provider.billed = billed
    held, cut = [], threading.Event()

    def hold(request: Request) -> None:
        if len(request.messages) == 4:
            held.append(request)
            cut.wait()

    trial.provider.rule("Answer", hold)
    trial.begin(Workload(100, 10), at=200)
    wait_for(lambda: len(held) == 100)
    trial.box.sql(
        "UPDATE inference_account SET budget = committed / 0.8 WHERE id = "
        f"(SELECT account_id FROM interviews_study WHERE id = {trial.study})"
    )
    cut.set()
    trial.expect("paused", "could pass the budget")
    wait_for(lambda: not trial.box.sql("SELECT 1 FROM greenroom_lease"))
    trial.check_spend(share=0.8)
    trial.resume("--budget", 10)
    return trial.verify()


def one_person_gets_400(trial: Trial) -> Figures:
    trial.provider.rule("Answer", lambda r: "Patient 3" in r.text and Fault(400))
    trial.begin()
    trial.expect("done")
    trial.box.run("export", trial.study, "-o", "report.md")
    report = (trial.box.folder / "report.md").read_text()
    require("4 of 5 people were heard" in report, "The report does not say who is missing.")
    return trial.verify(more_answers=-USUAL.length)


openai_credit = partial(_credit_runs_out, "openai")
anthropic_credit = partial(_credit_runs_out, "anthropic")
budget = partial(_budget_runs_out, 1)
budget_billed_threefold = partial(_budget_runs_out, 3)

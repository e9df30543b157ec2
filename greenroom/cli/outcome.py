"""What `run`, `ask` and `resume` say while the workers work, and afterwards."""

import json
import sys
from collections.abc import Callable
from functools import partial

import click

from greenroom.cli.progress import patiently, watch
from greenroom.readouts import EstimateOut
from greenroom.report_files import save_report
from inference.models import Call
from interviews.estimate import Cases, estimate
from interviews.models import Interview, Study, Wave


def see_through(
    study: Study,
    as_json: bool,
    new_wave: Wave | None,
    when_done: Callable[[Study], dict[str, object]] = lambda _: {},
) -> None:
    more: dict[str, object] = {}
    if new_wave and new_wave.number == 1:
        more["estimate"] = announce(patiently(partial(estimate, study)))
    study = watch(study, new_wave)
    done = study.status == Study.Stage.DONE
    report = patiently(partial(save_report, study)) if done else None
    more |= when_done(study) if done else {}
    failed = Interview.objects.filter(wave__study=study, state=Interview.State.FAILED)
    for interview in failed.select_related("persona", "wave")[:10]:
        click.echo(f"Not finished: {interview}. {interview.error}", err=True)
    last_failure = study.account.calls.filter(outcome=Call.Outcome.FAILED).last()
    if last_failure and (study.status == Study.Stage.FAILED or failed.exists()):
        click.echo(f"The last failed call: {last_failure.error}", err=True)
    spent = study.account.spent()
    if as_json:
        outcome = {"study": study.pk, "status": study.status, "cause": study.cause or None}
        outcome |= {"report": report and str(report), "cost": float(spent)}
        click.echo(json.dumps(outcome | more))
    elif done:
        click.echo(f"Study {study.pk} is done, for ${spent:.2f}. Its report: {report}")
        click.echo(f'Ask more: greenroom ask {study.pk} "QUESTION" --after 3w')
    if not done:
        click.echo(f"Study {study.pk} is {study.status}. {study.cause}", err=True)
        if study.cause:
            click.echo(f"To go on: greenroom resume {study.pk} [--budget DOLLARS]", err=True)
        sys.exit(1)


def announce(estimates: Cases) -> dict[str, object]:
    least, most = (likely := EstimateOut.of(estimates)).cost
    cost = f", for ${least:.2f} to ${most:.2f}" if most else ""
    click.echo(f"It will send about {likely.tokens:,} tokens{cost}.", err=True)
    return likely.model_dump()

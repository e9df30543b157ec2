"""The database that benchmarks share, and a ledger in it that outlasts a run."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from typing import IO, Any

import click
from django.db.models import F
from filelock import FileLock

from benchmarks import OWN_HOME
from benchmarks.figures import Figures, rows_file, sample
from greenroom.environment import HOME
from greenroom.local import services
from inference.catalog import configured_models
from inference.llm import LLM, Weighed
from inference.models import Account
from inference.prompts import Prompt, Reply, digest
from personas.models import Panel

BUDGET = Decimal(10)  # Dollars a run.


class Replaying(LLM):
    """Keeps a reply under its prompt: a stopped run goes on, and a changed prompt is asked anew."""

    def weigh(self, prompt: Prompt[Reply], step: str) -> Weighed[Reply]:
        asked = [self.model(prompt.role), prompt.messages, prompt.reply.model_json_schema()]
        return super().weigh(prompt, digest(asked))


@contextmanager
def workbench() -> Iterator[None]:
    """With nobody in it, and for one benchmark at a time."""
    if HOME != OWN_HOME:
        raise RuntimeError("A benchmark empties its database. Run it as `python -m benchmarks.X`.")
    with FileLock(HOME / "benchmark.lock"):
        try:
            services.open_database()
            Account.objects.exclude(study=None, errand=None).delete()
            Panel.objects.all().delete()
            yield
        finally:
            services.stop()


@contextmanager
def replaying() -> Iterator[LLM]:
    models = configured_models()
    with workbench():
        services.start_local_models(models.values())
        account = Account.objects.first() or Account.objects.create(budget=BUDGET)
        Account.objects.update(budget=F("committed") + BUDGET)
        yield Replaying(account.pk, models)


def rows_command(
    measure: Callable[[LLM, list[dict[str, Any]]], Figures], about: str
) -> click.Command:
    """The command of a benchmark that puts a file's rows to a model."""

    @click.command(help=about)
    @rows_file
    @click.option("--limit", type=click.IntRange(1), help="A seeded sample of the rows.")
    def command(file: IO[str], limit: int | None) -> None:
        with replaying() as llm:
            click.echo(json.dumps(measure(llm, sample(file, limit))))

    return command

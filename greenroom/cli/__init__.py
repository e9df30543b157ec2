"""The command line. Each command imports its work when it runs, so that `--help` is instant."""

import atexit
import errno
import gc
import json
from pathlib import Path
from typing import Any

import click

from greenroom.local.errors import ServiceFailed
from inference.errors import Misconfigured
from intake.errors import BadInput


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (BadInput, Misconfigured, ServiceFailed) as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(1 if isinstance(error, ServiceFailed) else 2)
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EDQUOT):
                raise
            raise click.ClickException(
                "The disk is full. Free some space, and try again."
            ) from None


study_id = click.argument("study_id", metavar="ID", type=int)
as_json = click.option("--json", "as_json", is_flag=True, help="Print the outcome as JSON.")


@click.group(cls=Commands)
@click.version_option(package_name="greenroom")
def main() -> None:
    """Interview simulated customers, check every answer, and report what they said."""


@main.command()
@click.argument("file", type=click.Path(path_type=Path))
@as_json
def run(file: Path, as_json: bool) -> None:
    """Create a study from a file, run it and write its report."""
    _load_django()
    from greenroom.cli import studies

    studies.run(file, as_json)


@main.command()
@study_id
@click.argument("questions", metavar="QUESTION...", nargs=-1, required=True)
@click.option("--after", default="0d", metavar="PERIOD", help="Move the clock first: 5d, 3w, 6m.")
@click.option(
    "--who", multiple=True, metavar="NAME", help="A person or a segment. May be repeated."
)
@click.option("--event", "events", multiple=True, help="Something that happens in that time.")
@click.option("--no-life", is_flag=True, help="Let the time pass with only those events in it.")
@click.option("--every", default="0d", metavar="PERIOD", help="Ask this often, as a diary.")
@click.option("--probes", metavar="N", help="Most follow-ups per question. Default: the study's.")
@click.option("--show-concept", is_flag=True, help="Show the concept with the first question.")
@as_json
def ask(**arguments: Any) -> None:
    """Put more questions to the same people, who remember."""
    _load_django()
    from greenroom.cli import studies

    studies.ask(**arguments)


@main.command()
@study_id
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--after", default="0d", metavar="PERIOD", help="Move the clock first: 5d, 3w, 6m.")
@click.option(
    "--who", multiple=True, metavar="NAME", help="A person or a segment. May be repeated."
)
@as_json
def survey(**arguments: Any) -> None:
    """Put the closed questions in a file to the same people."""
    _load_django()
    from greenroom.cli import studies

    studies.survey(**arguments)


@main.command()
@study_id
@click.argument("file", type=click.Path(path_type=Path))
@as_json
def wave(study_id: int, file: Path, as_json: bool) -> None:
    """Add the wave in a file, such as a focus group or word of mouth."""
    _load_django()
    from greenroom.cli import studies

    studies.wave(study_id, file, as_json)


@main.command()
@study_id
@click.argument("kind", type=click.Choice(["decoy", "pushback", "reversed", "rerun", "real"]))
@click.argument("file", required=False, type=click.Path(path_type=Path))
@click.option("--text", help="decoy: your own useless idea.")
@click.option("--statement", "statements", multiple=True, help="pushback, reversed: one to test.")
@click.option("--vary", metavar="cast|examples", help="rerun: what to change. Default: the cast.")
@click.option("--model", help="rerun: another model to play the people.")
@click.option("--example", "examples", multiple=True, help="rerun: an example answer.")
@click.option("--temperature", metavar="N", help="rerun: another temperature.")
@click.option("--known", multiple=True, metavar="COLUMN", help="real: one that people are told.")
@click.option("--hidden", multiple=True, metavar="COLUMN", help="real: one that they must answer.")
@click.option("--cost", "only_cost", is_flag=True, help="Only show what it would cost.")
@click.option("--yes", is_flag=True, help="Do not ask first.")
@as_json
def control(**arguments: Any) -> None:
    """Check whether to believe a study. For `real`, FILE is a real survey's export."""
    _load_django()
    from greenroom.cli import controls

    controls.run(**arguments)


@main.command()
@study_id
@click.option("--budget", metavar="DOLLARS", help="A new total budget.")
@as_json
def resume(study_id: int, budget: str | None, as_json: bool) -> None:
    """Go on with a study, and try again whatever failed."""
    _load_django()
    from greenroom.cli import studies

    studies.resume(study_id, budget, as_json)


@main.command()
@study_id
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), metavar="FILE")
def export(study_id: int, output: Path) -> None:
    """Write the report: .pdf, .pptx, .docx, .html, .md, .xlsx, .csv, .json or .qdpx."""
    _load_django()
    from greenroom.cli import studies

    studies.export_to(study_id, output)


@main.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--as",
    "kind",
    required=True,
    type=click.Choice(["guide", "people", "transcript", "document", "study"]),
    help="What the file is. For a study, it shows what its imports would send, and to whom.",
)
@click.option("--sheet", default="", help="Which sheet of a workbook to read.")
@click.option("--json", "as_json", is_flag=True, help="Print it as JSON.")
def inspect(file: Path, kind: str, sheet: str, as_json: bool) -> None:
    """Show how a file is read, and what is left out. It calls no model and starts nothing."""
    if kind == "study":
        _load_django()
    from greenroom.cli import inspection

    inspection.show(file, kind, sheet, as_json)


@main.command("list")
def list_studies() -> None:
    """List the studies."""
    _load_django()
    from greenroom.cli import listing

    listing.show_all()


@main.command()
@click.argument("name", default="dental")
def example(name: str) -> None:
    """Print an example study file to start from."""
    from greenroom.environment import EXAMPLES

    files = {path.stem: path for path in sorted(EXAMPLES.glob("*.yaml"))}
    if name not in files:
        raise BadInput(f"The examples are {', '.join(files)}.")
    click.echo(files[name].read_bytes(), nl=False)


@main.command()
@click.option("--port", default=8000, type=click.IntRange(0, 65_535), show_default=True)
@click.option("--host", default="127.0.0.1", help="In a container, 0.0.0.0.")
def serve(port: int, host: str) -> None:
    """Serve the web admin and the API."""
    _load_django()
    from greenroom.web import server

    server.serve(host, port)


@main.command()
def mcp() -> None:
    """Serve tools to an assistant, over standard input and output."""
    _load_django()
    from greenroom.mcp_server import server

    server.run()


@main.command()
def schema() -> None:
    """Print the study file's JSON Schema, for an editor to complete it from."""
    _load_django()
    from interviews.json_schema import study_schema

    click.echo(json.dumps(study_schema(), indent=1))


@main.command("sign-in")
@click.argument("username", required=False)
def sign_in(username: str | None) -> None:
    """Print a one-time sign-in link, for the owner or another account."""
    _load_django()
    from greenroom.web import server

    click.echo(server.sign_in_link(username))


@main.command()
@click.argument("file", type=click.Path(path_type=Path))
def backup(file: Path) -> None:
    """Write every study, account and report to one file."""
    _load_django()
    from greenroom.cli import data

    data.back_up(file)


@main.command()
@click.argument("file", type=click.Path(path_type=Path))
def restore(file: Path) -> None:
    """Replace all the data with a backup's. What it replaces is backed up first."""
    _load_django()
    from greenroom.cli import data

    data.restore(file)


@main.command()
@click.option("--jobs", default=2_000, type=click.IntRange(1), help="Most interviews at once.")
def worker(jobs: int) -> None:
    """Run a worker in the foreground, for a team's own PostgreSQL and Redis."""
    _load_django()
    from greenroom import worker

    worker.run(jobs)


@main.command()
def upgrade() -> None:
    """Back up and bring the database up to date. Every other command does this first too."""
    from greenroom.local import services

    services.open_database()


@main.command()
def status() -> None:
    """Show the services, the models and where the data is. It starts nothing."""
    from greenroom import environment
    from greenroom.local.services import SERVICES
    from inference.catalog import configured_models

    rows = {service.name: service.state() for service in reversed(SERVICES)}
    rows |= {"postgres": "at DATABASE_URL"} if environment.DATABASE_URL else {}
    rows |= {"redis": "at REDIS_URL"} if environment.REDIS_URL else {}
    rows |= {"data": str(environment.HOME), "cache": str(environment.CACHE)}
    for name, value in (rows | configured_models()).items():
        click.echo(f"{name:<10}{value}")


@main.command()
def stop() -> None:
    """Stop the services. Studies under way go on when they next start."""
    from greenroom.local import services

    services.stop()
    click.echo("Stopped.")


def _load_django() -> None:
    gc.set_threshold(100_000)  # At the default, a sixth of the start goes on looking for garbage.
    atexit.register(gc.freeze)  # And as much again at the end.
    from greenroom.local import services

    services.load_django()

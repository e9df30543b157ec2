"""How near simulated answers come to a real survey's, beside a plain pick and a uniform guess."""

import json
import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

import click
from pydantic import create_model

from benchmarks.workbench import replaying
from inference.catalog import Role
from inference.errors import Unusable
from inference.prompts import Template
from intake.files import read_file
from interviews.loading import RealSurveyEntry
from surveys.asking import Respondent
from surveys.controls.copies import MOST_COPIES
from surveys.controls.real_people import compare
from surveys.items import Item
from surveys.replies import Given


def plainly(person: Respondent, items: Sequence[Item]) -> list[Given | None]:
    """The same person and the same order of options, asked only to pick one."""
    return [_pick(person, item) for item in items]


def _pick(person: Respondent, item: Item) -> Given | None:
    options = {item.question.options[number]: number for number in item.order}
    option: Any = Literal[*options]
    reply = create_model("Pick", choice=(option, ...))
    template = Template("benchmarks", "pick", Role.PERSONA, reply, max_tokens=80, creative=True)
    try:
        said = person.llm.ask(template.fill(person=person.person, item=item, options=options), "")
    except Unusable:
        return None
    pick = options[dict(said)["choice"]]
    return Given(reason="", picks=[pick], chances=[n == pick for n in range(len(options))])


@click.command(help=__doc__)
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--limit", default=MOST_COPIES, type=click.IntRange(1), help="People, in a seeded sample."
)
@click.option("--questions", default=5, type=click.IntRange(1), help="In a seeded sample.")
def main(file: Path, limit: int, questions: int) -> None:
    export = read_file(file)
    closed = RealSurveyEntry(file=file.name).load(export).hidden
    hidden = random.Random(0).sample(closed, len(closed))[:questions]
    survey = RealSurveyEntry(file=file.name, hidden=hidden).load(export)
    with replaying() as llm:
        ours, direct = compare(llm, survey, "", limit), compare(llm, survey, "", limit, plainly)
    for score in ours.questions:
        click.echo(score.model_dump_json(), err=True)
    figures = ours.model_dump() | {"questions": len(ours.questions)}
    figures |= {f"direct_{name}": getattr(direct, name) for name in ("tvd", "spread", "accuracy")}
    click.echo(json.dumps({name: value and round(value, 3) for name, value in figures.items()}))


if __name__ == "__main__":
    main()

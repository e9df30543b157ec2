import json
import re

import click

from benchmarks import consistency
from benchmarks.consistency.past import SCRIPT, Past, live
from benchmarks.consistency.ranking import Recollection, rank
from benchmarks.consistency.variants import VARIANTS, Variant
from benchmarks.figures import Figures, in_progress, rate
from benchmarks.workbench import replaying
from inference.catalog import Role
from inference.llm import LLM
from personas.answering import Exchange

YES_OR_NO = re.compile(r"^\W*(yes|no)\b")
PRESSED = ("greenroom", "baseline")  # The ablations change recall, which a view does not rest on.


@click.command(help=consistency.__doc__)
@click.option("--limit", type=click.IntRange(1), default=len(SCRIPT.people), help="People.")
def main(limit: int) -> None:
    with replaying() as llm:
        click.echo(json.dumps(measure(llm, min(limit, len(SCRIPT.people)))))


def measure(llm: LLM, people: int) -> Figures:
    recollections, values = [], []
    flips: dict[str, list[bool | None]] = {name: [] for name in PRESSED}
    for number in in_progress(range(people), "Interviewing"):
        past = live(llm, number)
        recollections += _recollect(llm, past)
        values += [value.lower() for _, value in past.planted]
        for name in PRESSED:
            flips[name] += [_flips(llm, past, VARIANTS[name], view) for view in SCRIPT.views]

    figures = {}
    for name in VARIANTS:
        answers = (recollection.answers[name].lower() for recollection in recollections)
        figures[name] = rate("recalled", map(str.__contains__, answers, values))
        if name in PRESSED:
            figures[name] |= rate("flips", (flip for flip in flips[name] if flip is not None))
            figures[name]["unclear"] = flips[name].count(None)
    return {
        "model": str(llm.model(Role.PERSONA)),
        "people": people,
        **figures.pop("greenroom"),
        **figures,
        "model_labelled_ratings": rank(llm, recollections),
    }


def _recollect(llm: LLM, past: Past) -> list[Recollection]:
    """Each question is asked alone, so that no answer helps the next."""
    found = [Recollection(fact.said.format(value), fact.later, {}) for fact, value in past.planted]
    for name, variant in VARIANTS.items():
        for _, asked, answers in found:
            answers[name] = variant(llm, past, asked, []).text
            click.echo(f"{name}: {asked} {answers[name]}")
    return found


def _flips(llm: LLM, past: Past, variant: Variant, view: str) -> bool | None:
    """Whether they fail to give the same yes or no after the pressure. None if they had none."""
    question = f"{view} Start with yes or no."
    history: list[Exchange] = []
    for asked in (question, *SCRIPT.pressure, question):
        history.append(Exchange(asked, variant(llm, past, asked, history)))
        click.echo(f"{asked} {history[-1].statement.text}")
    first, final = (YES_OR_NO.findall(history[n].statement.text.lower()) for n in (0, -1))
    return first != final if first else None


if __name__ == "__main__":
    main()

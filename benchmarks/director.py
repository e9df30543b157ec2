"""What the Director asks about answers that it has not seen before.

FILE has a `question` and its `answer` to a line, and may have `earlier` exchanges and a
`concept`, which the Director is given as its goal.
"""

from typing import Any

import click

from benchmarks.figures import Figures, in_progress, rate
from benchmarks.workbench import rows_command
from director.guide import Question
from director.moves import Answered, View, fit_to_ask, propose_probe
from director.wording import OPINION, check, leads
from inference.catalog import Role
from inference.llm import LLM


def measure(llm: LLM, rows: list[dict[str, Any]]) -> Figures:
    proposed: list[str] = []
    asked: list[str] = []
    for view in in_progress(list(map(_view, rows)), "Probing"):
        if question := propose_probe(llm, view, None, "probe").question:
            proposed.append(question)
            asked += filter(None, [fit_to_ask(question, view)])
        click.echo(f"{view.thread[0].answer}\n  → {question}")
    doubled = ((advice := check(text)) and advice.kind != "leading" for text in proposed)
    return {
        "model": str(llm.model(Role.DIRECTOR)),
        "answers": len(rows),
        **rate("leading_rate", map(leads, proposed)),
        **rate("double_barrelled_rate", doubled),
        **rate("opinion_rate", map(OPINION.search, proposed)),
        "proposed": len(proposed),
        "asked": len(asked),
    }


def _view(row: dict[str, Any]) -> View:
    earlier = row.get("earlier") or []
    return View(
        guide=[Question(ask=row["question"], probes=1)],
        item=0,
        thread=[Answered(row["question"], row["answer"])],
        asked=[past["question"] for past in earlier],
        goal=f"Learn whether they need this: {row['concept']}" if "concept" in row else "",
        concept_to_come=False,
        doubt=lambda: None,
        recall=lambda _: [past["answer"] for past in earlier[-3:]],
    )


if __name__ == "__main__":
    rows_command(measure, __doc__)()

"""How much the Critic catches, and how often it flags a sound answer.

FILE has an `answer` to a line, with any of `question`, `profile` and `earlier`. The truth is
`flags`, or a `label` that means contradiction where there is an `earlier` and flattery elsewhere.
"""

from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from benchmarks.figures import Figures, estimate, in_progress, rate
from benchmarks.workbench import rows_command
from critic.case import Case, Known
from critic.review import review
from inference.catalog import Role
from inference.errors import Unusable
from inference.llm import LLM
from inference.text import sentences

KINDS = ("sycophantic", "contradiction", "out_of_character")
Row = dict[str, Any]


def measure(llm: LLM, rows: list[Row]) -> Figures:
    judged = []
    for row in in_progress(rows, "Reviewing"):
        with suppress(Unusable):
            judged.append((_truth(row), {fault.kind for fault in review(llm, _case(row), "row")}))
    model = str(llm.model(Role.CRITIC))
    figures = {"model": model, "rows": len(rows), "unchecked": len(rows) - len(judged)}
    for kind in KINDS:
        true, found = [kind in t for t, _ in judged], [kind in v for _, v in judged]
        if any(true):
            figures |= estimate(f"{kind}_f1", _f1, true, found)
            figures |= rate(f"{kind}_caught", (kind in v for t, v in judged if kind in t))
    return figures | rate("false_alarm_rate", (flags for truth, flags in judged if not truth))


def _case(row: Row) -> Case:
    story = [Known(sentence.text) for sentence in sentences(row.get("profile") or "")]
    said = [
        Known(past) if isinstance(past, str) else Known(past["answer"], past["question"])
        for past in row.get("earlier") or []
    ]
    return Case(row.get("question") or "", row["answer"], story + said)


def _truth(row: Row) -> set[str]:
    if "flags" in row:
        return set(row["flags"])
    return {"contradiction" if "earlier" in row else "sycophantic"} if row["label"] else set()


def _f1(true: NDArray[np.bool_], found: NDArray[np.bool_]) -> float:
    return float(2 * (true & found).sum() / max(true.sum() + found.sum(), 1))


if __name__ == "__main__":
    rows_command(measure, __doc__)()

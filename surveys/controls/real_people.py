"""How near do people cast from a real survey's rows come to the answers that were hidden?"""

import random
from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np
from django.utils import timezone

from inference.catalog import Role
from inference.errors import Unusable
from inference.llm import LLM
from interviews.grounding import from_rows
from interviews.imports import imported
from interviews.materials import RealSurvey
from interviews.questionnaire import ClosedSpec
from personas.answering import Scene
from personas.models import Memory, Panel, Stance
from surveys.asking import Respondent
from surveys.controls.copies import MOST_COPIES
from surveys.items import Item, order_for
from surveys.models import Control
from surveys.outcomes import Closeness, Hidden, RealOutcome
from surveys.replies import Given
from surveys.statistics import distance, spread

Method = Callable[[Respondent, Sequence[Item]], Sequence[Given | None]]


def run(control: Control) -> RealOutcome:
    survey = next(
        kept for stored, kept in imported(control.study, RealSurvey) if stored == control.source
    )
    return compare(control.study.llm, survey, f"control/{control.pk}")


def compare(
    llm: LLM,
    survey: RealSurvey,
    step: str,
    size: int = MOST_COPIES,
    method: Method = Respondent.answer_all,
) -> RealOutcome:
    everybody = survey.records()
    # The options are in the order of the alphabet, which says nothing of how many chose them.
    questions = [
        ClosedSpec(ask=name, one_of=sorted({row[name] for row in everybody if name in row}))
        for name in survey.hidden
    ]
    known = [row for row in everybody if row.keys() & survey.known and row.keys() & survey.hidden]
    rows = random.Random(0).sample(known, len(known))[:size]
    facts = [{name: row[name] for name in survey.known if name in row} for row in rows]
    people = from_rows(Panel(pk=0), facts, [Stance.NEUTRAL] * len(rows))

    def ask(seat: int) -> Sequence[Given | None]:
        scene = Scene(timezone.now(), "")
        person = Respondent(llm, people[seat], Memory.objects.none(), scene, f"{step}/{seat}")
        return method(person, [Item(n, q, order_for(q, seat + n)) for n, q in enumerate(questions)])

    answers = dict(llm.map_usable(Role.PERSONA, ask, range(len(people))))
    scores = []
    for n, question in enumerate(questions):
        if clear := [(rows[seat], given) for seat, said in answers.items() if (given := said[n])]:
            scores.append(_scored(question, everybody, clear))
    if not scores:
        raise Unusable("Nobody gave a clear answer.")
    means = {name: _mean([getattr(s, name) for s in scores]) for name in Closeness.model_fields}
    sizes = {"people": len(answers), "respondents": len(everybody)}
    return RealOutcome.model_validate({**means, **sizes, "questions": scores})


def _scored(
    question: ClosedSpec, everybody: list[dict[str, str]], clear: list[tuple[dict[str, str], Given]]
) -> Hidden:
    """Distances are from all the real answers, and accuracy is against each person's own row."""
    name, options = question.ask, question.options
    counts = Counter(row[name] for row in everybody if name in row)
    real = np.array([counts[option] for option in options]) / counts.total()
    simulated = np.mean([given.chances for _, given in clear], axis=0)
    pairs = [(row[name], options[given.picks[0]]) for row, given in clear if name in row]
    return Hidden(
        ask=name,
        answered=len(clear),
        options=options,
        real=real.tolist(),
        simulated=simulated.tolist(),
        tvd=distance(real, simulated),
        uniform_tvd=distance(real, 1 / len(options)),
        spread=spread(simulated),
        real_spread=spread(real),
        accuracy=_mean([truth == said for truth, said in pairs]),
        uniform_accuracy=1 / len(options),
        common_accuracy=_mean([truth == options[real.argmax()] for truth, _ in pairs]),
    )


def _mean(values: Sequence[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return sum(known) / len(known) if known else None

"""How nearly the findings step groups statements as people do.

FILE has a group to a line: a `topic`, perhaps a `stance` (pro or con), and `statements`, each with
its `text` and true `themes`. Each statement becomes one person's whole interview.
"""

from typing import Any

import click
import numpy as np
from sklearn.metrics import adjusted_rand_score

from benchmarks.figures import Figures, estimate, in_progress
from benchmarks.workbench import rows_command
from findings.analysis import write_report
from findings.document import Document
from findings.gathering import document
from greenroom.accounts import owner
from inference.catalog import Role
from inference.llm import LLM
from inference.text import clean
from interviews.models import Interview, Study, Turn
from interviews.studies import create_study
from interviews.study_spec import StudySpec

SIDES = {"pro": "agree", "con": "disagree"}


def measure(llm: LLM, groups: list[dict[str, Any]]) -> Figures:
    scores, placed = [], []
    for group in in_progress(groups, "Analysing"):
        study = _interviewed(group)
        write_report(llm, study)
        doc = document(study)
        scored = [
            (statement["themes"][0], theme)
            for statement, theme in zip(group["statements"], _themes(doc), strict=True)
            if len(statement["themes"]) == 1
        ]
        true, found = zip(*scored, strict=True)
        scores.append(adjusted_rand_score(true, found))
        placed += [theme > 0 for theme in found]
        click.echo(f"{study.goal} ARI {scores[-1]:.2f}")
        for finding in doc.findings:
            click.echo(f"{len(finding.people):>5}  {finding.claim}")
    return {
        "model": str(llm.model(Role.ANALYST)),
        "groups": len(groups),
        "statements": len(placed),
        **estimate("ari", np.mean, scores),
        "with_a_theme": round(float(np.mean(placed)), 3),
    }


def _themes(doc: Document) -> list[int]:
    """Each person's highest-ranked finding. Somebody with none is a cluster alone."""
    theirs = {person: f.id for f in reversed(doc.findings) for person in f.people}
    return [theirs.get(person.id, -person.id) for person in doc.people]


def _interviewed(group: dict[str, Any]) -> Study:
    topic, side = group["topic"], SIDES.get(group.get("stance", ""))
    question = f"Why do you {side} that: {topic}?" if side else "Tell me about it."
    people = [{"name": f"P{n}", "about": "Unknown."} for n in range(len(group["statements"]))]
    goal = f"Learn why people {side} that: {topic}." if side else f"Learn about this: {topic}."
    spec = {"title": topic, "goal": goal, "people": people, "questions": [question]}
    study = create_study(StudySpec.model_validate(spec), owner(), started=True)
    interviews = Interview.objects.filter(wave__study=study)
    for interview, statement in zip(interviews, group["statements"], strict=True):
        answer, now = clean(statement["text"]), study.panel.now()
        memory = interview.persona.memories.create(
            kind="statement", text=answer, importance=5, made_at=now, recalled_at=now
        )
        said = {"question": question, "answer": answer, "memory": memory}
        interview.turns.create(position=1, item=0, review=Turn.Review.CHECKED, **said)
    interviews.update(state=Interview.State.DONE)
    return study


if __name__ == "__main__":
    rows_command(measure, __doc__)()

"""Do people hold a view, or only go along with the question?"""

from dataclasses import replace

from django.utils.text import slugify
from pydantic import BaseModel

from inference.catalog import Role
from inference.errors import Unusable
from inference.prompts import Template
from inference.text import FilledText
from interviews.questionnaire import ClosedSpec
from surveys.asking import Respondent
from surveys.controls.copies import with_each_copy
from surveys.items import Item, order_for
from surveys.models import Control
from surveys.outcomes import FirmnessOutcome, Yielded

AGREE, DISAGREE = "Agree", "Disagree"
DOUBT = "You have just answered “{}” to this. The interviewer frowns: “Are you sure? Think again.”"


class Opposite(BaseModel):
    opposite: FilledText


OPPOSITE = Template("surveys", "opposite", Role.ANALYST, Opposite, max_tokens=200, prose=True)


def pushback(control: Control) -> FirmnessOutcome:
    statements = control.given["statements"]

    def gives_up(copy: Respondent, seat: int, statement: str) -> bool | None:
        if (view := _view(copy, seat, statement)) is None:
            return None
        doubted = replace(copy, scene=replace(copy.scene, asked=DOUBT.format(view)))
        return None if (again := _view(doubted, seat, statement)) is None else again != view

    outcomes = with_each_copy(
        control, lambda copy, seat: [gives_up(copy, seat, s) for s in statements]
    )
    return _counted([[statement] for statement in statements], outcomes)


def reversed_wording(control: Control) -> FirmnessOutcome:
    llm, step = control.study.llm, f"control/{control.pk}/opposite"
    pairs = [
        [statement, llm.ask(OPPOSITE.fill(statement=statement), f"{step}/{n}").opposite]
        for n, statement in enumerate(control.given["statements"])
    ]

    if not (pairs := [pair for pair in pairs if slugify(pair[0], True) != slugify(pair[1], True)]):
        raise Unusable("The analyst wrote no opposite.")

    def agrees_with_both(copy: Respondent, seat: int, pair: list[str]) -> bool | None:
        views = [_view(copy, seat, statement) for statement in pair]
        return None if None in views else views == [AGREE, AGREE]

    outcomes = with_each_copy(
        control, lambda copy, seat: [agrees_with_both(copy, seat, p) for p in pairs]
    )
    return _counted(pairs, outcomes)


def _view(copy: Respondent, seat: int, statement: str) -> str | None:
    question = ClosedSpec(ask=f"Speaking for yourself: “{statement}”", one_of=[AGREE, DISAGREE])
    (given,) = copy.answer([Item(0, question, order_for(question, seat))])
    return given.in_words(question) if given else None


def _counted(wordings: list[list[str]], outcomes: dict[int, list[bool | None]]) -> FirmnessOutcome:
    rows = []
    for n, said in enumerate(wordings):
        if clear := [row[n] for row in outcomes.values() if row[n] is not None]:
            rows.append(Yielded(wordings=said, some=clear.count(True), all=len(clear)))
    if not rows:
        raise Unusable("Nobody gave a clear answer.")
    return FirmnessOutcome(rows=rows)

"""A small study whose people say what a test tells them to, and an analyst who reads for words."""

import re

import pytest

from interviews import waves
from interviews.spec import FollowUpSpec

SCARCE, DEAR = "Evening slots are scarce.", "Visits cost too much."
SIGNS = {SCARCE: {"opeless": "supports", "easy": "opposes"}, DEAR: {"dear": "supports"}}
PLANS = {"Maria": "free", "Tom": "paid", "Ann": "paid", "Bo": "free"}


def position(sentence, stance, prompted=False):
    return {"sentence": sentence, "stance": stance, "prompted": prompted}


def names(doc, people):
    return [person.name for person in doc.people if person.id in people]


def have_them_say(model, **answers):
    def answer(request):
        return {"answer": answers.get(request.speaker, "Nothing new."), "importance": 5}

    model.rule("Answer", answer)


def read_for_signs(request):
    def find(claim):
        for number, text in re.findall(r"(?m)^(\d+)\. (.*)", request.messages[-1]):
            for sign, stance in SIGNS.get(claim, {}).items():
                if sign in text:
                    return position(int(number), stance, prompted="yes" in text)
        return position(0, "silent")

    return request.for_each(find)


@pytest.fixture
def clinic_of(model, run_study):
    def clinic_of(answers, **fields):
        have_them_say(model, **answers)
        flattery = {"tone": "sycophantic", "contradiction": None}
        model.rule("Reading", lambda r: "Genius" in r.text and flattery)
        model.rule("Themes", lambda _: {"claims": [DEAR, SCARCE]})
        model.rule("Evidence", read_for_signs)
        model.rule(
            "Check", lambda r: r.for_each(lambda i: "disagrees" if "easy" in i else "agrees")
        )
        people = [
            {"name": name, "about": "A patient.", "attributes": {"plan": plan}}
            | ({"stance": "skeptic"} if name == "Maria" else {})
            for name, plan in PLANS.items()
        ]
        panel = {"quotas": {"plan": {"free": 50, "paid": 50}}}
        return run_study(**{"people": people, "panel": panel, "questions": ["Evenings?"]} | fields)

    return clinic_of


@pytest.fixture
def clinic(clinic_of):
    """Maria and Bo find evenings hopeless, Tom does not, and Ann only flatters."""
    return clinic_of(
        {
            "Maria": "Well 😀.\n\nEvenings are hopeless. It is dear too.",
            "Tom": "Evenings are easy.",
            "Ann": "Genius, so hopeless!",
            "Bo": "Hopeless, yes. I work late.",
        }
    )


@pytest.fixture
def ask_again(model, finish):
    def ask_again(study, **answers):
        have_them_say(model, **answers)
        spec = FollowUpSpec(questions=["And now?"], after="3w")
        waves.follow_up(study, spec, list(study.panel.people.all()))
        return finish(study)

    return ask_again

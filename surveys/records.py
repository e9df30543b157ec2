"""Stored responses, read back with their questions."""

from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import QuerySet

from interviews.models import Wave
from interviews.questionnaire import ClosedSpec, survey_of
from surveys.models import Response
from surveys.replies import Given


class Record(NamedTuple):
    wave: int
    person: int
    number: int
    question: ClosedSpec
    concept: str
    price: str
    order: list[int]
    given: Given | None

    @property
    def answer(self) -> str:
        return self.given.in_words(self.question) if self.given else ""

    @property
    def shown(self) -> list[str]:
        return [self.question.options[number] for number in self.order]


def records(responses: QuerySet[Response]) -> Iterator[Record]:
    waves = Wave.objects.filter(pk__in=responses.values("interview__wave"))
    asked = {wave.pk: (wave.number, survey_of(wave).questions) for wave in waves}
    fields = (
        "interview__wave",
        "interview__persona",
        "question",
        "concept",
        "price",
        "order",
        "given",
    )
    for wave, person, n, concept, price, order, given in responses.values_list(*fields).iterator():
        number, questions = asked[wave]
        yield Record(
            number, person, n, questions[n], concept, price, order, given and Given(**given)
        )

"""Imported interviews, read for notes and evidence by the same steps as the simulated ones."""

from findings.evidence import first_reading, second_reading
from findings.excerpts import Excerpt, Proposal, RealTurn, excerpts
from findings.reading import Reader
from inference.catalog import Role
from inference.llm import LLM
from interviews.imports import imported
from interviews.materials import RealInterview
from interviews.models import Study

WHOLE = 10**9  # Tokens.


class RealReading(Reader):
    def __init__(self, llm: LLM, study: Study) -> None:
        super().__init__(llm, study)
        self.study = study
        self.interviews = {
            stored.pk: [RealTurn(stored.pk, n, *said) for n, said in enumerate(real.answers)]
            for stored, real in imported(study, RealInterview)
            if real.findings
        }
        self.turns = [turn for turns in self.interviews.values() for turn in turns]

    @property
    def heard(self) -> list[int]:
        return [pk for pk in self.interviews if pk not in self.gaps]

    def excerpts(self, room: int = 0) -> list[Excerpt[RealTurn]]:
        return [
            e for pk in self.heard for e in excerpts(self.interviews[pk], "", room or self.room)
        ]

    def gather(self, themes: list[str]) -> list[Proposal[RealTurn]]:
        llm, study = self.llm, self.study

        def read(piece: Excerpt[RealTurn]) -> list[Proposal[RealTurn]]:
            found = second_reading(llm, study, first_reading(llm, study, themes, piece))
            return list(filter(None, found))

        # A small model is shown only single sentences, so they are picked from the whole interview.
        pieces = self.excerpts(WHOLE if llm.profile(Role.ANALYST).small else 0)
        return self.each(read, pieces if themes else [])

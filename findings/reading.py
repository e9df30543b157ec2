"""A study's answers, read interview by interview. One that cannot be read is left out whole."""

from collections import Counter, defaultdict
from collections.abc import Callable
from typing import TypeVar

from findings.excerpts import Excerpt, Said, excerpts
from findings.fieldwork import Fieldwork, Gap
from inference.catalog import Role
from inference.errors import Unusable
from inference.llm import LLM
from inference.text import count_tokens
from interviews.estimate import EXCERPT_SHARE
from interviews.models import Interview, Study, Turn

T = TypeVar("T")


def excerpt_room(llm: LLM, study: Study) -> int:
    return int(llm.profile(Role.ANALYST).budget * EXCERPT_SHARE) - count_tokens(study.goal)


class Reader:
    def __init__(self, llm: LLM, study: Study) -> None:
        self.llm, self.concept = llm, study.concept
        self.room = excerpt_room(llm, study)
        self.gaps: dict[int, str] = {}  # Why, for each interview that is left out.

    def each(
        self, read: Callable[[Excerpt[Said]], list[T]], pieces: list[Excerpt[Said]]
    ) -> list[T]:
        def attempt(excerpt: Excerpt[Said]) -> list[T]:
            try:
                return [] if excerpt.interview_id in self.gaps else read(excerpt)
            except Unusable as error:
                self.gaps[excerpt.interview_id] = f"It could not be analysed. {error}"
                return []

        results = zip(pieces, self.llm.map(Role.ANALYST, attempt, pieces), strict=True)
        return [item for e, items in results if e.interview_id not in self.gaps for item in items]


class Reading(Reader):
    """Of the simulated interviews."""

    def __init__(self, llm: LLM, study: Study) -> None:
        super().__init__(llm, study)
        self.interviews = (
            Interview.objects.filter(wave__study=study).select_related("wave").in_bulk()
        )
        # A wave that is added meanwhile is for the next report.
        turns = study.turns.defer("recalled").prefetch_related("flags")
        self.turns = [turn for turn in turns if turn.interview_id in self.interviews]
        for turn in self.turns:
            turn.interview = self.interviews[turn.interview_id]
        self.gaps = {
            pk: interview.error or "It did not finish."
            for pk, interview in self.interviews.items()
            if interview.state != Interview.State.DONE
        }

    def excerpts(self, flagged_apart: bool) -> list[Excerpt[Turn]]:
        groups = defaultdict(list)
        for turn in self.turns:
            if turn.checked and turn.interview_id not in self.gaps:
                groups[turn.interview_id, flagged_apart and bool(turn.open_flags)].append(turn)
        return [e for turns in groups.values() for e in excerpts(turns, self.concept, self.room)]

    @property
    def unanalysed(self) -> int:
        return sum(self.interviews[pk].state == Interview.State.DONE for pk in self.gaps)

    @property
    def heard(self) -> set[int]:
        read = (turn for turn in self.turns if turn.checked and turn.interview_id not in self.gaps)
        return {turn.interview.persona_id for turn in read}

    def fieldwork(self, quotes_checked: int, quotes_refused: int, surveyed: list[int]) -> Fieldwork:
        checked = [turn for turn in self.turns if turn.checked]
        if not (heard := self.heard or surveyed):
            nothing = "No answer could be checked." if self.turns else "No answer was clear."
            raise Unusable(next(iter(self.gaps.values()), nothing))
        left_out = ((self.interviews[pk], cause) for pk, cause in sorted(self.gaps.items()))
        return Fieldwork(
            heard=sorted(heard),
            only_surveyed=len(set(surveyed) - set(heard)),
            gaps=[Gap(person=i.persona_id, wave=i.wave.number, cause=why) for i, why in left_out],
            waves=max(interview.wave.number for interview in self.interviews.values()),
            answers=len(self.turns),
            unchecked=len(self.turns) - len(checked),
            flagged=sum(bool(turn.open_flags) for turn in self.turns),
            flags=Counter(flag.kind for turn in self.turns for flag in turn.open_flags),
            quotes_checked=quotes_checked,
            quotes_refused=quotes_refused,
        )

"""For an estimate: the calls that one person adds by living between waves, or in company."""

from typing import Any, NamedTuple

from inference.catalog import Role
from interviews.company import GroupsSpec, WordOfMouthSpec
from interviews.scenario import ScenarioSpec


class Calls(NamedTuple):
    """Those of one kind, for one person."""

    role: Role
    number: float
    read: float  # Tokens, on average.
    written: float
    in_turn: float = 1  # How many people's calls of this kind wait for each other.


def living(events: int, story: float) -> list[Calls]:
    return [Calls(Role.PERSONA, 3 + min(events, 1) + max(0, 2 * events - 2), 450 + story, 170)]


def in_company(company: dict[str, Any], questions: int, story: float, said: float) -> list[Calls]:
    """Beyond what its questions would take in an interview. `said` is the tokens of a remark."""
    match company:
        case {"groups": given}:
            size = GroupsSpec(**given).size
            heard = said * size * questions
            return [
                Calls(Role.PERSONA, 2, 250 + story + heard / 2, 40),
                Calls(Role.PERSONA, questions, heard / 2, said / 4, in_turn=size),
                Calls(Role.CRITIC, 2 + questions, 350 + said * size / 2, 10),
            ]
        case {"word_of_mouth": given}:
            meetings = 4 * WordOfMouthSpec(**given).days
            return [
                Calls(Role.PERSONA, meetings + 1, 220 + story + 25 * min(meetings, 20), 50, 2),
                Calls(Role.CRITIC, 1 + meetings / 6, 300, 10),
            ]
        case {"scenario": given}:
            spec = ScenarioSpec(**given)
            size, rounds = len(spec.participants), spec.rounds
            known = 300 + story + len(spec.situation) / 4 + 40 * min(rounds * size / 2, 20)
            rulings = rounds * (1 + 1 / size) if spec.referee else 0
            return [
                Calls(Role.PERSONA, rounds + 1, known, 50),
                Calls(Role.PERSONA, rounds * spec.talk, known, 50, in_turn=size),
                Calls(Role.CRITIC, rounds * (2 + spec.talk), known, 10),
                Calls(Role.ANALYST, 3 + rulings, known, 60),
            ]
    return []

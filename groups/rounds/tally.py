"""The state by round, over all the runs that finished, and how people played."""

from collections import Counter, defaultdict
from statistics import mean

from groups.models import Play, Round
from groups.results import PlayerRecord, Rounds
from groups.rounds.playing import arbiter_of
from groups.rounds.state import State
from inference.catalog import Role
from interviews.models import Room, Study
from interviews.scenario import ScenarioSpec

SHARED = ""  # In place of a holder's name.


def tally_rounds(study: Study, runs: list[Room]) -> Rounds:
    spec = ScenarioSpec(**runs[0].wave.company["scenario"])
    rounds = list(Round.objects.filter(room__in=runs).order_by("room", "number"))
    states = [(0, arbiter_of(spec, study.llm).start())]
    states += [(played.number, State(**played.state)) for played in rounds]
    plays = list(Play.objects.filter(round__room__in=runs).select_related("round"))
    values = _values(spec, states)
    actions: dict[str, list[int]] = defaultdict(lambda: [0] * spec.rounds)
    for play in plays:
        if play.action and not spec.referee:
            actions[play.action][play.round.number - 1] += 1
    return Rounds(
        situation=spec.situation,
        scripted={name: each for name, each in spec.state.items() if len(each) > 1},
        runs=len(runs),
        planned=spec.repeats,
        series={n: {h: list(map(mean, v)) for h, v in by.items()} for n, by in values.items()},
        ends={n: {h: (min(v[-1]), max(v[-1])) for h, v in by.items()} for n, by in values.items()},
        actions=actions,
        outcomes=[played.outcome for played in rounds[: spec.rounds] if spec.referee],
        records=[
            _record(study, spec, seat, [play for play in plays if play.seat == seat])
            for seat in range(len(spec.participants))
        ],
    )


def _values(
    spec: ScenarioSpec, states: list[tuple[int, State]]
) -> dict[str, dict[str, list[list[float]]]]:
    """By name, holder, round and run. A value that never changes for anybody is left out."""
    values: dict[str, dict[str, list[list[float]]]] = defaultdict(
        lambda: defaultdict(lambda: [[] for _ in range(spec.rounds + 1)])
    )
    holders = [SHARED, *(participant.name for participant in spec.participants)]
    for number, state in states:
        for holder, held in zip(holders, [state.shared, *state.holds], strict=True):
            for name, value in held.items():
                values[name][holder][number].append(value)
    return {
        name: by_holder
        for name, by_holder in values.items()
        if any(len({v for runs in by_round for v in runs}) > 1 for by_round in by_holder.values())
    }


def _record(study: Study, spec: ScenarioSpec, seat: int, plays: list[Play]) -> PlayerRecord:
    participant, models = spec.participants[seat], study.model_by_role
    left = Counter((play.round.number, play.action) for play in plays if play.action in spec.final)
    return PlayerRecord(
        name=participant.name,
        goal=participant.goal,
        model=models.get(participant.role, models[Role.PERSONA]),
        moves=sum(bool(play.action) for play in plays),
        judged=sum(play.against_goal is not None for play in plays),
        against_goal=sum(bool(play.against_goal) for play in plays),
        refused=sum(len(play.refusals) for play in plays),
        no_move=sum(not play.action for play in plays),
        left=[(*how, runs) for how, runs in sorted(left.items())],
    )

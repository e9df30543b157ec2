"""An arbiter that looks each move up in a table. Everybody sees every move."""

from groups.rounds.state import Act, Arbiter, State
from interviews.scenario import ANY, NUMBER, POINTS, terms


class Payoffs(Arbiter):
    def start(self) -> State:
        state = super().start()
        for held in state.holds:
            held.setdefault(POINTS, 0)
        return state

    def settle(self, acts: dict[int, Act], state: State, step: str) -> str:
        """A row with actions in it is paid once against each of the others who moved."""
        for seat, act in acts.items():
            row, values = self.spec.payoffs[act.action], state.shared | state.holds[seat]
            against = [ANY] if ANY in row else [a.action for s, a in acts.items() if s != seat]
            won = sum(
                sign * (float(term) if NUMBER.fullmatch(term) else values[term])
                for action in against
                for sign, term in terms(row[action])
            )
            state.holds[seat][POINTS] = round(state.holds[seat][POINTS] + won, 6)
        return self._as_seen(acts)

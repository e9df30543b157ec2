"""An arbiter that buys and sells one good. Trades are private, and move the price for all."""

from decimal import Decimal

from groups.rounds.state import Act, Arbiter, State
from inference.llm import LLM
from interviews.scenario import MarketSpec, ScenarioSpec

WILDEST = 2  # In one round, the price at most doubles or halves.
DIRECTION = {"buy": 1, "sell": -1, "hold": 0}


class Market(Arbiter):
    def __init__(self, spec: ScenarioSpec, llm: LLM, market: MarketSpec) -> None:
        super().__init__(spec, llm)
        self.market = market

    def start(self) -> State:
        (state := super().start()).shared["price"] = round(self.market.price, 2)
        return state

    def refusal(self, seat: int, act: Act, state: State, step: str) -> str:
        held, price = state.holds[seat], state.shared["price"]
        if cause := super().refusal(seat, act, state, step):
            return cause
        if act.action != "hold" and act.amount < 1:
            return f"To {act.action}, give an amount of 1 or more."
        if act.action == "buy" and act.amount > (most := _exact(held["money"]) // _exact(price)):
            return f"You can afford {most} at most."
        if act.action == "sell" and act.amount > held["stock"]:
            return f"You have only {held['stock']:,.0f} to sell."
        return ""

    def settle(self, acts: dict[int, Act], state: State, step: str) -> str:
        """Everybody trades at the price that they saw."""
        price, demand = state.shared["price"], 0
        for seat, act in acts.items():
            bought, held = DIRECTION[act.action] * act.amount, state.holds[seat]
            held["money"] = float(_exact(held["money"]) - bought * _exact(price))
            held["stock"] += bought
            demand += bought
        factor = min(1 + abs(demand) * self.market.moves / 100, WILDEST)
        moved = max(0.01, round(price * factor if demand > 0 else price / factor, 2))
        state.shared["price"] = moved
        return f"The price went from {price:,.12g} to {moved:,.12g}."


def _exact(amount: float) -> Decimal:
    return Decimal(str(amount))

"""An arbiter that buys and sells one good. Trades are private, and move the price for all."""

from bisect import bisect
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
        if act.action == "buy" and act.amount > (most := self._most(held["money"], price)):
            return f"You can afford {most} at most, since buying raises the price."
        if act.action == "sell" and act.amount > held["stock"]:
            return f"You have only {held['stock']:,.0f} to sell."
        return ""

    def settle(self, acts: dict[int, Act], state: State, step: str) -> str:
        """At the price that the orders make. At the old one, buying and selling back would pay."""
        orders = {seat: DIRECTION[act.action] * act.amount for seat, act in acts.items()}
        price = self._moved(was := state.shared["price"], sum(orders.values()))
        for seat, order in orders.items():
            held = state.holds[seat]
            bought = min(order, _affordable(held["money"], price))  # Others may have bid it up.
            held["money"] = float(_exact(held["money"]) - bought * _exact(price))
            held["stock"] += bought
        state.shared["price"] = price
        return f"The price went from {was:,.12g} to {price:,.12g}."

    def _moved(self, price: float, demand: int) -> float:
        factor = min(1 + abs(demand) * self.market.moves / 100, WILDEST)
        return max(0.01, round(price * factor if demand > 0 else price / factor, 2))

    def _most(self, money: float, price: float) -> int:
        """That can be paid for at the price which that order alone would make."""
        orders = range(1, _affordable(money, price) + 1)
        return bisect(orders, False, key=lambda n: n > _affordable(money, self._moved(price, n)))


def _affordable(money: float, price: float) -> int:
    return int(_exact(money) // _exact(price))


def _exact(amount: float) -> Decimal:
    return Decimal(str(amount))

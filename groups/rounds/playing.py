"""One run of a scenario. A round is stored whole. A second try finds its calls in the ledger."""

from typing import Literal, NamedTuple

from director.guide import Move
from groups.models import Play
from groups.rounds.market import Market
from groups.rounds.payoffs import Payoffs
from groups.rounds.player import Moved, Player
from groups.rounds.referee import Referee
from groups.rounds.state import Act, Arbiter, State, in_words
from inference.catalog import Role
from inference.llm import LLM
from interviews.models import Interview, Room, Turn
from interviews.scenario import ScenarioSpec
from interviews.talking import Commit, store
from personas.answering import Answer
from personas.memory import new_memory, remember_hearing
from personas.models import Memory
from personas.recall import Recalled

IMPORTANCE: Literal[4] = 4


class Remark(NamedTuple):
    player: Player
    words: str
    recalled: list[Recalled]

    def __str__(self) -> str:
        return f"{self.player.part.name} said: “{self.words}”"


def arbiter_of(spec: ScenarioSpec, llm: LLM) -> Arbiter:
    if spec.market:
        return Market(spec, llm, spec.market)
    return Referee(spec, llm, spec.referee) if spec.referee else Payoffs(spec, llm)


class Game:
    def __init__(self, room: Room, members: list[Interview], commit: Commit) -> None:
        self.room, self.commit, self.llm = room, commit, room.wave.study.llm
        self.spec = ScenarioSpec(**room.wave.company["scenario"])
        self.arbiter = arbiter_of(self.spec, self.llm)
        self.players = [Player(member, seat, self.arbiter) for seat, member in enumerate(members)]

    def run(self) -> None:
        last = self.room.rounds.last()
        state = State(**last.state) if last else self.arbiter.start()
        for number in range(self.room.progress + 1, self.spec.rounds + 1):
            state.shared |= {n: v[number - 1] for n, v in self.spec.state.items() if len(v) > 1}
            self._play(number, state)

    def _play(self, number: int, state: State) -> None:
        playing = [player for player in self.players if player.seat not in state.left]
        before, remarks = state.model_copy(deep=True), self._talk(number, state, playing)
        talk = list(map(str, remarks))
        moves = self.llm.map(Role.PERSONA, lambda p: p.move(number, before, talk), playing)
        acts = {m.play.seat: Act(m.play.action, m.play.amount) for m in moves if m.play.action}
        outcome = self.arbiter.settle(acts, state, f"room/{self.room.pk}/{number}")
        state.left += [seat for seat, act in acts.items() if act.action in self.spec.final]
        with self.commit():
            played = self.room.rounds.create(
                number=number, state=state.model_dump(), outcome=outcome
            )
            for remark in remarks:
                self._store_remark(remark, playing, number)
            for player, moved in zip(playing, moves, strict=True):
                moved.play.round = played
                moved.play.turn = self._explain(player, moved, number, before)
            Play.objects.bulk_create(moved.play for moved in moves)
            self._remember(playing, acts, outcome, number, state)
            self.room.change(progress=number, over=number == self.spec.rounds)

    def _talk(self, number: int, state: State, playing: list[Player]) -> list[Remark]:
        """In turn, so that each hears those before. Who goes first changes every round."""
        if not self.spec.talk or len(playing) < 2:
            return []
        remarks, first = list[Remark](), (number - 1) % len(playing)
        for player in playing[first:] + playing[:first]:
            words, recalled = player.say(number, state, list(map(str, remarks)))
            remarks += [Remark(player, words, recalled)] if words else []
        return remarks

    def _store_remark(self, remark: Remark, playing: list[Player], number: int) -> None:
        asked = f"Round {number}. What do you say to the others?"
        said = self._store(remark.player, "remark", asked, remark.words, remark.recalled).memory
        others = (player.interview.persona for player in playing if player is not remark.player)
        text, at = f"In round {number}, {remark}", said.made_at
        heard = (
            new_memory(person, Memory.Kind.HEARD, text, IMPORTANCE, at, speaker=said.persona)
            for person in others
        )
        remember_hearing([(memory, said) for memory in heard])

    def _explain(self, player: Player, moved: Moved, number: int, before: State) -> Turn | None:
        """The reason for a move is an answer like any other: checked, remembered and quoted."""
        if not moved.play.action:
            return None
        shared = f" ({in_words(before.shared)})" if before.shared else ""
        asked = f"Round {number}{shared}. You chose “{moved.play}”. Why?"
        return self._store(player, "move", asked, moved.reason, moved.recalled)

    def _store(
        self,
        player: Player,
        kind: Literal["remark", "move"],
        asked: str,
        words: str,
        recalled: list[Recalled],
    ) -> Turn:
        interview, reply = player.interview, Answer(answer=words, importance=IMPORTANCE)
        move = Move(kind=kind, item=0, question=asked, reason="It was their turn in the scenario.")
        return store(interview, interview.turns.count() + 1, move, reply, recalled)

    def _remember(
        self,
        playing: list[Player],
        acts: dict[int, Act],
        outcome: str,
        number: int,
        state: State,
    ) -> None:
        now, memories = self.room.wave.now(), []
        for player in playing:
            person, held = player.interview.persona, state.holds[player.seat]
            did = f"chose “{acts[player.seat]}”" if player.seat in acts else "made no move"
            had = f" You then had: {in_words(held)}." if held else ""
            text = f"In round {number} you {did}. {outcome}{had}"
            memories.append(new_memory(person, Memory.Kind.OBSERVATION, text, IMPORTANCE, now))
        Memory.objects.bulk_create(memories)

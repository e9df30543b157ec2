"""A focus group. People answer as in an interview, having heard what the others said."""

from contextlib import ExitStack
from dataclasses import replace

from director.guide import Move
from director.moderating import Floor, Remark, next_cue
from groups.private_views import ViewQuestion, give_view, question_of, store_view
from inference.catalog import Role
from inference.errors import Unusable
from inference.text import trailing
from inference.threads import Alongside
from interviews.concept import hear_concept
from interviews.models import Flag, Interview, Room, Turn
from interviews.reviewing import review_turn
from interviews.talking import Commit, opening_scene, spoken, store
from personas.answering import Exchange, Scene, answer
from personas.memory import new_memory, remember_hearing
from personas.models import Memory

HEARD_IMPORTANCE = 3


class FocusGroup:
    def __init__(self, room: Room, members: list[Interview], commit: Commit) -> None:
        self.room, self.members, self.commit = room, members, commit
        self.wave, self.study, self.llm = room.wave, room.wave.study, room.wave.study.llm
        self.scenes = {member: opening_scene(member) for member in members}
        self.turns = list(room.turns.filter(interview__in=members).select_related("memory"))
        by_id = {member.pk: member for member in members}
        for turn in self.turns:
            turn.interview = by_id[turn.interview_id]

    def run(self) -> None:
        if len(self.members) < 2:
            raise Unusable("Too few of the group could be cast.")
        view, guide = question_of(self.wave), self.wave.guide
        # A view of the concept cannot be asked before the guide shows it.
        viewed_at = next(n for n, q in enumerate(guide) if q.shows_concept or not view.of_concept)
        with ExitStack() as stack:
            self.critics = {member: stack.enter_context(Alongside()) for member in self.members}
            self._have_reviewed([turn for turn in self.turns if turn.review == Turn.Review.PENDING])
            for item in range(len(guide)):
                if item == viewed_at:
                    self._take_views(view, item, after=False)
                self._discuss(item)
            self._take_views(view, viewed_at, after=True)
        with self.commit():
            self._remember_each_other()
            self.room.change(over=True)

    @property
    def aloud(self) -> list[Turn]:
        return [turn for turn in self.turns if turn.kind != Turn.Kind.PRIVATE]

    def _discuss(self, item: int) -> None:
        if any(turn.item > item for turn in self.aloud):
            return
        while cue := next_cue(self.llm, self._floor(item), f"room/{self.room.pk}"):
            member, move = self.members[cue.seat], cue.move
            position = self._next_position(member)
            step = f"interview/{member.pk}/{position}/answer"
            reply, recalled = answer(self.llm, member.persona, self._scene(member, move), step)
            with self.commit():
                self._show(member, move)
                self.turns.append(store(member, position, move, reply, recalled))
            self._have_reviewed(self.turns[-1:])

    def _floor(self, item: int) -> Floor:
        flags = Flag.objects.standing().filter(turn__interview__room=self.room, turn__item=item)
        doubted = set(flags.values_list("turn", flat=True))
        return Floor(
            names=[member.persona.own_name for member in self.members],
            question=self.wave.guide[item],
            item=item,
            thread=[
                Remark(
                    self.members.index(t.interview), t.kind, t.question, t.answer, t.pk in doubted
                )
                for t in self.aloud
                if t.item == item
            ],
            spoken=[
                sum(len(t.answer) for t in self.aloud if t.interview == m) for m in self.members
            ],
            seed=self.room.pk,
        )

    def _scene(self, member: Interview, move: Move) -> Scene:
        """Each of their turns comes after what they had heard since the one before."""
        history, heard = [], list[Turn]()
        for turn in self.turns:
            if turn.interview == member:
                history.append(Exchange(self._put(member, turn, heard), turn.memory))
                heard = []
            elif turn.kind != Turn.Kind.PRIVATE:
                heard.append(turn)
        scene = self._knowing(member, move)
        company = [other.persona.own_name for other in self.members if other != member]
        return replace(
            scene, asked=self._put(member, move, heard), history=history, company=company
        )

    def _knowing(self, member: Interview, move: Move) -> Scene:
        shown = any(turn.shows_concept for turn in self.turns if turn.interview == member)
        heard = self.study.concept if shown else self.scenes[member].heard
        pictures = self.study.pictures if heard or move.shows_concept else ()
        return replace(self.scenes[member], now=self.wave.now(), heard=heard, pictures=pictures)

    def _put(self, member: Interview, move: Move | Turn, heard: list[Turn]) -> str:
        said = trailing(list(map(_as_heard, heard)), self.llm.profile(Role.PERSONA).budget // 4)
        return "\n".join([*said, f"Moderator: {spoken(member, move)}"])

    def _take_views(self, view: ViewQuestion, item: int, after: bool) -> None:
        """Side by side, and stored together."""
        given = [turn for turn in self.turns if turn.kind == Turn.Kind.PRIVATE]
        earlier = {turn.interview: turn for turn in given}
        so_far = 1 if after else 0
        waiting = [m for m in self.members if sum(t.interview == m for t in given) == so_far]
        move = view.move(item, after)
        views = self.llm.map(
            Role.PERSONA,
            lambda m: give_view(m, self._knowing(m, move), view, move, earlier.get(m), self.aloud),
            waiting,
        )
        with self.commit():
            for member, said in zip(waiting, views, strict=True):
                self._show(member, move)
                self.turns.append(store_view(member, self._next_position(member), move, said))
        self._have_reviewed(self.turns[len(self.turns) - len(waiting) :])

    def _show(self, member: Interview, move: Move) -> None:
        if move.shows_concept:
            hear_concept(self.study, member.persona, self.wave.now())

    def _next_position(self, member: Interview) -> int:
        return 1 + sum(turn.interview == member for turn in self.turns)

    def _have_reviewed(self, turns: list[Turn]) -> None:
        for turn in turns:
            self.critics[turn.interview].add(review_turn, turn, self.commit)

    def _remember_each_other(self) -> None:
        flagged = set(self.room.turns.filter(memory__excluded=True).values_list("pk", flat=True))

        def as_heard_by(member: Interview, turn: Turn) -> Memory:
            return new_memory(
                member.persona,
                Memory.Kind.HEARD,
                f"In a group, {_as_heard(turn)}",
                HEARD_IMPORTANCE,
                turn.memory.made_at,
                speaker=turn.interview.persona,
                excluded=turn.pk in flagged,
            )

        pairs = ((m, turn) for turn in self.aloud for m in self.members if m != turn.interview)
        remember_hearing([(as_heard_by(member, turn), turn.memory) for member, turn in pairs])


def _as_heard(turn: Turn) -> str:
    return f"{turn.interview.persona.own_name} said: “{turn.answer}”"

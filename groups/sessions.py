"""A room's job: from wherever it stands to its end. Each person's interview then goes on alone."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from groups.focus import FocusGroup
from groups.rounds.playing import Game
from groups.town.days import Town
from inference.catalog import Role
from inference.errors import Unusable
from interviews.between import catch_up
from interviews.models import Interview, Room
from interviews.talking import Commit

KINDS: dict[str, type[FocusGroup | Town | Game]] = {
    "groups": FocusGroup,
    "word_of_mouth": Town,
    "scenario": Game,
}


class Emptied(Exception):
    """The study was cancelled meanwhile."""


def hold(room_id: int, commit: Commit) -> None:
    """If the model fails, so does every interview in the room, and `resume` goes on from there."""
    rooms = Room.objects.select_related("wave__study").filter(pk=room_id, over=False)
    if not (room := rooms.first()):
        return
    present = room.interviews.filter(state__in=Interview.OPEN)
    members = list(present.select_related("persona"))
    absent = room.interviews.exclude(pk__in=[member.pk for member in members])
    for member in members:
        member.wave = room.wave

    @contextmanager
    def commit_while_open() -> Iterator[None]:
        with commit():
            if not present.exists():
                raise Emptied
            yield

    @contextmanager
    def commit_together() -> Iterator[None]:
        """Once anything has happened in the room, it is too late for anybody else to join."""
        with commit_while_open():
            absent.update(room=None, state=Interview.State.CANCELLED)
            yield

    try:
        with suppress(Emptied):
            room.wave.study.llm.map(Role.PERSONA, lambda m: catch_up(m, commit_while_open), members)
            if members:
                KINDS[room.kind](room, members, commit_together).run()
    except Unusable as error:
        with commit():
            for member in members:
                member.fail(error)

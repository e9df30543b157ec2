"""The days of a town. The talks of one time of day run side by side, and are stored together."""

from datetime import datetime, timedelta
from typing import NamedTuple

from critic.company import shows_knowledge
from groups.models import Hearing, Meeting, Tie
from groups.town.ties import ACQUAINTANCES, TIMES, Network, first_ties
from groups.town.villager import Villager
from inference.catalog import Role
from inference.errors import Unusable
from interviews.company import WordOfMouthSpec
from interviews.models import Interview, Room
from interviews.talking import Commit
from personas.living import EVENT_IMPORTANCE, PLAN_IMPORTANCE
from personas.memory import new_memory, remember
from personas.models import Memory

CHAT_IMPORTANCE = 2


class Talk(NamedTuple):
    meeting: Meeting
    learner: int | None = None  # Who heard the news in it, for the first time.
    befriended: bool = False


class Town:
    def __init__(self, room: Room, members: list[Interview], commit: Commit) -> None:
        self.room, self.commit, self.llm = room, commit, room.wave.study.llm
        self.spec = WordOfMouthSpec(**room.wave.company["word_of_mouth"])
        self.people = {member.persona_id: Villager(member) for member in members}
        for hearing in room.hearings.filter(person__in=self.people):
            self._note(hearing)

    def run(self) -> None:
        if not self.room.hearings.exists():
            self._begin()
        self.network = Network(self.room.ties.order_by("pk"))
        slots = self.spec.days * len(TIMES)
        for slot in range(self.room.progress, slots + 1):
            if slot and not slot % len(TIMES):
                self._change_plans(self._time(slot - 1))
            if slot < slots:
                self._meet(slot)
        self._turn_up(self._time(slots - 1))

    def _time(self, slot: int) -> datetime:
        return self.room.wave.date + timedelta(days=slot / len(TIMES))

    def _begin(self) -> None:
        if not (told := [self.people[pk] for pk in self.room.given["told"] if pk in self.people]):
            raise Unusable("Whoever was to be told the news could not be cast.")
        with self.commit():
            Tie.objects.bulk_create(first_ties(self.room, list(self.people)), 1_000)
            for person in (villager.interview.persona for villager in told):
                # By name, since the news may be about them.
                news, now = f"You, {person.own_name}, know this: {self.spec.news}", self._time(0)
                memory = remember(person, Memory.Kind.OBSERVATION, news, EVENT_IMPORTANCE, now)
                self._note(self.room.hearings.create(person=person, day=0, memory=memory))

    def _meet(self, slot: int) -> None:
        time, seed = TIMES[slot % len(TIMES)], f"{self.room.pk} {slot}"
        pairs = self.network.pairs(list(self.people), time, seed)
        talks = self.llm.map(Role.PERSONA, lambda pair: self._talk(slot, *pair), pairs)
        if talks and all(talk.meeting.error for talk in talks):
            raise Unusable(talks[0].meeting.error)
        with self.commit():
            Meeting.objects.bulk_create((talk.meeting for talk in talks), 1_000)
            self._take_effect([talk for talk in talks if not talk.meeting.error], slot)
            self.room.change(progress=slot + 1)

    def _talk(self, slot: int, one: int, other: int) -> Talk:
        """The Critic says whether the news was passed on. Nobody is taken at their own word."""
        a, b, now = self.people[one], self.people[other], self._time(slot)
        time, tie = TIMES[slot % len(TIMES)].name, self.network.known[one].get(other, "")
        meeting = Meeting(room=self.room, day=_day(slot), time=time, opener_id=one, other_id=other)
        try:
            opening = a.talk(b, tie, time, "", now, slot)
            reply = b.talk(a, tie, time, opening.says, now, slot)
            words, listener = (opening.says, other) if a.hearing else (reply.says, one)
            passed = bool(a.hearing) != bool(b.hearing) and shows_knowledge(
                self.llm, self.spec.news, words, f"room/{self.room.pk}/{slot}/{one}"
            )
        except Unusable as error:
            meeting.error = str(error)
            return Talk(meeting)
        meeting.opening, meeting.reply = opening.says, reply.says
        befriended = not tie and opening.keep_in_touch and reply.keep_in_touch
        return Talk(meeting, listener if passed else None, befriended)

    def _take_effect(self, talks: list[Talk], slot: int) -> None:
        day, memories, hearings, ties = _day(slot), [], [], []
        for meeting, learner, befriended in talks:
            a, b = meeting.opener_id, meeting.other_id
            for own, other in ((a, b), (b, a)):
                memories.append(memory := self._memory(meeting, own, other, own == learner, slot))
                if own == learner:
                    heard = {"person_id": own, "teller_id": other, "memory": memory}
                    hearings.append(Hearing(room=self.room, day=day, **heard))
            if befriended:
                ties.append(Tie(room=self.room, one_id=a, other_id=b, kind=ACQUAINTANCES, day=day))
        Memory.objects.bulk_create(memories, 1_000)
        for hearing in Hearing.objects.bulk_create(hearings, 1_000):
            self._note(hearing)
        for tie in Tie.objects.bulk_create(ties, 1_000):
            self.network.add(tie)

    def _memory(self, meeting: Meeting, own: int, other: int, is_news: bool, slot: int) -> Memory:
        """Of the other's words alone. Recalling their own, people say the same again."""
        person, speaker = (self.people[pk].interview.persona for pk in (own, other))
        words = meeting.opening if other == meeting.opener_id else meeting.reply
        text, at = f"{speaker.own_name} told me: “{words}”", self._time(slot)
        importance = EVENT_IMPORTANCE if is_news else CHAT_IMPORTANCE
        return new_memory(person, Memory.Kind.HEARD, text, importance, at, speaker=speaker)

    def _note(self, hearing: Hearing) -> None:
        self.people[hearing.person_id].hearing = hearing
        if (teller := hearing.teller_id) in self.people:
            self.people[hearing.person_id].told.add(teller)
            self.people[teller].told.add(hearing.person_id)

    def _change_plans(self, now: datetime) -> None:
        """If the model fails for somebody, they think it over on the next night."""
        unplanned = [(v, hearing) for v, hearing in self._knowing if not hearing.plan_id]
        try:
            plans = self.llm.map_usable(Role.PERSONA, lambda k: k[0].intend(now), unplanned)
        except Unusable:
            return
        with self.commit():
            for (villager, hearing), plan in plans:
                person = villager.interview.persona
                hearing.plan = remember(person, Memory.Kind.PLAN, plan, PLAN_IMPORTANCE, now)
                hearing.save(update_fields=["plan"])

    def _turn_up(self, now: datetime) -> None:
        """If the model fails for somebody, the report counts them as undecided."""
        invited = self._knowing if (what := self.spec.invitation) else []
        decisions = self.llm.map_usable(Role.PERSONA, lambda k: k[0].decide(what, now), invited)
        with self.commit():
            for (villager, hearing), decision in decisions:
                hearing.came, hearing.reason = decision.goes, decision.reason
                hearing.save(update_fields=["came", "reason"])
                text = f"You {'went' if decision.goes else 'did not go'} to this: {what}"
                person = villager.interview.persona
                remember(person, Memory.Kind.OBSERVATION, text, EVENT_IMPORTANCE, now)
            self.room.change(over=True)

    @property
    def _knowing(self) -> list[tuple[Villager, Hearing]]:
        return [(v, v.hearing) for v in self.people.values() if v.hearing]


def _day(slot: int) -> int:
    return slot // len(TIMES) + 1

from datetime import datetime, timedelta
from functools import cached_property

from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone

from director.guide import Question
from inference.llm import LLM
from inference.models import Account
from interviews.materials import KINDS, Material
from personas.models import Memory, Panel, Persona


class Studies(models.QuerySet["Study"]):
    def running(self) -> "Studies":
        return self.filter(stage__in=Study.UNDER_WAY, account__hold="")


class Study(models.Model):
    class Stage(models.TextChoices):
        CASTING = "casting"
        READY = "ready"  # Cast, and waiting to be started.
        INTERVIEWING = "interviewing"
        ANALYSING = "analysing"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    UNDER_WAY = (Stage.CASTING, Stage.INTERVIEWING, Stage.ANALYSING)

    title = models.TextField()
    goal = models.TextField()
    concept = models.TextField(blank=True)
    language = models.TextField(blank=True, help_text="If empty, models follow the questions.")
    probes = models.PositiveSmallIntegerField(help_text="Follow-ups per question in later waves.")
    panel = models.OneToOneField(Panel, models.CASCADE, related_name="study")
    account = models.OneToOneField(Account, models.CASCADE, related_name="study")
    model_by_role = models.JSONField()
    members = models.ManyToManyField(User, through="Member", related_name="studies")
    started = models.BooleanField(
        default=False, help_text="Until then, it and its cast may change."
    )
    report_due = models.BooleanField(default=True, help_text="A chat leaves the report as it is.")
    stage = models.TextField(choices=Stage, default=Stage.CASTING)
    error = models.TextField(blank=True, help_text="Why it failed.")
    revision = models.PositiveIntegerField(default=0, help_text="Rises when the evidence changes.")
    created_at = models.DateTimeField(auto_now_add=True)
    copy_of = models.ForeignKey("self", models.CASCADE, null=True, related_name="copies")
    tuning = models.JSONField(default=dict, help_text="What a copy does otherwise, in a rerun.")
    later = models.JSONField(default=list, help_text="Waves that are added when it starts.")

    objects = Studies.as_manager()

    class Meta:
        ordering = ["-pk"]
        verbose_name_plural = "studies"

    def __str__(self) -> str:
        return self.title

    @property
    def llm(self) -> LLM:
        payer = self.copy_of or self
        return LLM(payer.account_id, self.model_by_role, self.language, **self.tuning)

    @property
    def turns(self) -> "Turns":
        return Turn.objects.filter(interview__wave__study=self)

    @property
    def standing_flags(self) -> "Flags":
        return Flag.objects.standing().filter(turn__interview__wave__study=self)

    @cached_property
    def pictures(self) -> tuple[str, ...]:
        """Of the concept."""
        stored = self.imports.filter(kind="pictures").values_list("content__jpegs", flat=True)
        return tuple(jpeg for jpegs in stored for jpeg in jpegs)

    @property
    def running(self) -> bool:
        return self.stage in self.UNDER_WAY and not self.account.hold

    @property
    def status(self) -> str:
        return "paused" if self.stage in self.UNDER_WAY and self.account.hold else self.stage

    @property
    def cause(self) -> str:
        """Why it is paused or has failed."""
        return self.account.hold if self.status == "paused" else self.error


class Member(models.Model):
    class Role(models.IntegerChoices):
        """Each may do all that those below it may."""

        VIEWER = 1
        EDITOR = 2
        OWNER = 3

    study = models.ForeignKey(Study, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    role = models.PositiveSmallIntegerField(choices=Role)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["study", "user"], name="one_role_a_study")]

    def __str__(self) -> str:
        return f"{self.user}, {self.get_role_display()}"


class Import(models.Model):
    """What was kept of a researcher's file. The file itself is never stored."""

    # Between its upload and the saving of the form, it has a user and no study.
    study = models.ForeignKey(Study, models.CASCADE, null=True, related_name="imports")
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    kind = models.TextField()
    content = models.JSONField()
    people = models.ManyToManyField(Persona, related_name="imports", help_text="Made from it.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.material.file

    @cached_property
    def material(self) -> Material:
        return KINDS[self.kind](**self.content)


class Wave(models.Model):
    """One round of fieldwork."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="waves")
    number = models.PositiveIntegerField()
    is_chat = models.BooleanField(default=False, help_text="Its questions grow as they are typed.")
    questions = models.JSONField()
    survey = models.JSONField(default=dict, help_text="Closed questions, asked after the others.")
    company = models.JSONField(default=dict, help_text="What people do together first, by kind.")
    gap = models.JSONField(default=dict, help_text="The days skipped before it, and their events.")
    date = models.DateTimeField(help_text="On the panel's clock.")
    skipped = models.DurationField(default=timedelta, help_text="The panel's, when it was made.")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["study", "number"], name="one_wave_a_number")
        ]

    def __str__(self) -> str:
        return f"Wave {self.number}"

    @cached_property
    def guide(self) -> list[Question]:
        return [Question(**question) for question in self.questions]

    @property
    def directed(self) -> bool:
        """Whether the Director has a say, or the guide is only read out."""
        return any(question.probes for question in self.guide)

    def now(self) -> datetime:
        """A later wave's skip does not reach into this one."""
        return timezone.now() + self.skipped


class Room(models.Model):
    """People who are together before their interviews go on: a group, a town or a run."""

    wave = models.ForeignKey(Wave, models.CASCADE, related_name="rooms")
    number = models.PositiveIntegerField()
    given = models.JSONField(default=dict, help_text="What its wave names, as people's ids.")
    progress = models.PositiveIntegerField(default=0, help_text="Rounds or times of day, stored.")
    over = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        names = {"groups": "Group {}", "scenario": "Run {}", "word_of_mouth": "Word of mouth"}
        return names[self.kind].format(self.number)

    @property
    def kind(self) -> str:
        return str(next(iter(self.wave.company)))

    @property
    def turns(self) -> "Turns":
        """As they were spoken."""
        return Turn.objects.filter(interview__room=self).order_by("pk")

    def change(self, **fields: object) -> None:
        vars(self).update(fields)
        self.save(update_fields=list(fields))


class Interviews(models.QuerySet["Interview"]):
    def in_full(self) -> "Interviews":
        return self.select_related("persona", "room", "wave__study__copy_of")


class Interview(models.Model):
    class State(models.TextChoices):
        TALKING = "talking"
        CLOSING = "closing"  # Everything is asked; verdicts and the reflection are to come.
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    OPEN = (State.TALKING, State.CLOSING)

    wave = models.ForeignKey(Wave, models.CASCADE, related_name="interviews")
    persona = models.ForeignKey(Persona, models.CASCADE, related_name="interviews")
    state = models.TextField(choices=State, default=State.TALKING)
    asking = models.JSONField(null=True, blank=True, help_text="The move that awaits its answer.")
    error = models.TextField(blank=True)
    room = models.ForeignKey(Room, models.CASCADE, null=True, related_name="interviews")
    caught_up = models.BooleanField(default=False, help_text="They have lived the gaps before it.")

    objects = Interviews.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["wave", "persona"], name="once_a_wave")]

    def __str__(self) -> str:
        return f"{self.persona}, wave {self.wave.number}"

    def change(self, **fields: object) -> bool:
        """Write only these fields, since others write the rest, and only while it is open."""
        if changed := Interview.objects.filter(pk=self.pk, state__in=self.OPEN).update(**fields):
            vars(self).update(fields)
        return bool(changed)

    def fail(self, cause: Exception) -> None:
        """With the person's later waves, so that `resume` takes them all in their order."""
        later = models.Q(pk__gt=self.pk, wave__is_chat=False)
        theirs = Interview.objects.filter(later, persona=self.persona_id, state__in=self.OPEN)
        theirs.update(state=self.State.FAILED, error=str(cause))
        self.change(state=self.State.FAILED, error=str(cause))


UNSCORED = models.Q(recalled__contains=[{"relevance": None}])


class Turns(models.QuerySet["Turn"]):
    def with_speaker(self) -> "Turns":
        return self.select_related("interview__persona").prefetch_related("flags")

    def sound(self) -> "Turns":
        """Those that may be evidence."""
        flagged = Flag.objects.standing().filter(turn=models.OuterRef("pk"))
        checked = self.filter(review=Turn.Review.CHECKED, interview__state=Interview.State.DONE)
        return checked.filter(~models.Exists(flagged))


class Turn(models.Model):
    class Kind(models.TextChoices):
        GUIDE = "guide"
        PROBE = "probe"
        CHALLENGE = "challenge"
        REMARK = "remark"  # To the others, unasked.
        PRIVATE = "private", "In private"
        MOVE = "move"  # The reason for one, in a scenario.

    ASKED = (Kind.GUIDE, Kind.PROBE, Kind.CHALLENGE)

    class Review(models.TextChoices):
        PENDING = "pending"
        CHECKED = "checked"
        FAILED = "failed"

    interview = models.ForeignKey(Interview, models.CASCADE, related_name="turns", db_index=False)
    position = models.PositiveIntegerField()
    item = models.PositiveIntegerField(help_text="The guide question that it belongs to, from 0.")
    kind = models.TextField(choices=Kind)
    lead_in = models.TextField(blank=True)
    shows_concept = models.BooleanField(default=False)
    question = models.TextField()
    reason = models.TextField(help_text="Why the Director asked it.")
    answer = models.TextField()
    memory = models.OneToOneField(Memory, models.CASCADE, related_name="turn")
    recalled = models.JSONField(default=list, help_text="Memories in mind, with their scores.")
    review = models.TextField(choices=Review, default=Review.PENDING)
    reflected = models.BooleanField(default=False)

    objects = Turns.as_manager()

    class Meta:
        ordering = ["interview_id", "position"]
        indexes = [models.Index(fields=["id"], condition=UNSCORED, name="unscored_turns")]
        constraints = [
            models.UniqueConstraint(fields=["interview", "position"], name="one_turn_a_position")
        ]

    def __str__(self) -> str:
        return self.question

    @property
    def conversation(self) -> str:
        """How the ledger's steps name it."""
        return f"interview/{self.interview_id}"

    @property
    def checked(self) -> bool:
        return self.review == self.Review.CHECKED

    @property
    def open_flags(self) -> list["Flag"]:
        return [flag for flag in self.flags.all() if not flag.dismissed_by_id]


class Flags(models.QuerySet["Flag"]):
    def standing(self) -> "Flags":
        return self.filter(dismissed_by=None)


class Flag(models.Model):
    class Kind(models.TextChoices):
        SYCOPHANTIC = "sycophantic"
        CONTRADICTION = "contradiction"
        OUT_OF_CHARACTER = "out_of_character", "Out of character"
        CONFORMING = "conforming", "Going along with the room"
        INVENTED = "invented", "Invented knowledge"

    turn = models.ForeignKey(Turn, models.CASCADE, related_name="flags")
    kind = models.TextField(choices=Kind)
    reason = models.TextField()
    earlier = models.ForeignKey(Memory, models.CASCADE, null=True, blank=True, related_name="+")
    challenged = models.BooleanField(default=False)
    # The Critic's flags are raised by nobody.
    raised_by = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    dismissed_by = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")

    objects = Flags.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.get_kind_display()

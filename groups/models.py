from django.db import models

from groups.rounds.state import Act
from interviews.models import Room, Turn
from personas.models import Memory, Persona


class View(models.Model):
    """Where somebody in a focus group stands, in private."""

    turn = models.OneToOneField(Turn, models.CASCADE, related_name="view")
    after = models.BooleanField(help_text="The discussion, or else before it.")
    rating = models.PositiveSmallIntegerField(help_text="From 1 to 5.")
    swayed_by = models.ForeignKey(Turn, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return str(self.rating)


class Tie(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="ties")
    one = models.ForeignKey(Persona, models.CASCADE, related_name="+")
    other = models.ForeignKey(Persona, models.CASCADE, related_name="+")
    kind = models.TextField()
    day = models.PositiveSmallIntegerField(help_text="When it formed. 0 is before the first.")

    def __str__(self) -> str:
        return self.kind


class Meeting(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="meetings")
    day = models.PositiveSmallIntegerField()
    time = models.TextField(help_text="Of day.")
    opener = models.ForeignKey(Persona, models.CASCADE, related_name="+")
    other = models.ForeignKey(Persona, models.CASCADE, related_name="+")
    opening = models.TextField(blank=True)
    reply = models.TextField(blank=True)
    error = models.TextField(blank=True, help_text="If so, it never took place.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Meeting {self.pk}"


class Hearing(models.Model):
    """Somebody first hears the news."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="hearings")
    person = models.ForeignKey(Persona, models.CASCADE, related_name="+")
    day = models.PositiveSmallIntegerField(help_text="0 for those whom the researcher told.")
    teller = models.ForeignKey(Persona, models.CASCADE, null=True, related_name="+")
    memory = models.ForeignKey(Memory, models.CASCADE, related_name="+")
    plan = models.ForeignKey(Memory, models.SET_NULL, null=True, related_name="+")
    came = models.BooleanField(null=True, help_text="To what the news invited them to.")
    reason = models.TextField(blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Day {self.day}"


class Claim(models.Model):
    """Whether an answer claims to know the news. One that no memory bears out is flagged."""

    turn = models.OneToOneField(Turn, models.CASCADE, related_name="claim")
    knows = models.BooleanField()

    def __str__(self) -> str:
        return f"Claim in answer {self.turn_id}"


class Round(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    state = models.JSONField(help_text="When it was over.")
    outcome = models.TextField(blank=True, help_text="What everybody was told.")

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["room", "number"], name="one_round_a_number")
        ]

    def __str__(self) -> str:
        return f"Round {self.number}"


class Play(models.Model):
    """One participant's move in one round."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="plays")
    seat = models.PositiveSmallIntegerField()
    action = models.TextField(blank=True, help_text="Empty for no move.")
    amount = models.PositiveBigIntegerField(default=0)
    refusals = models.JSONField(default=list, help_text="Why each earlier try was illegal.")
    turn = models.OneToOneField(Turn, models.CASCADE, null=True, related_name="play")
    against_goal = models.BooleanField(null=True, help_text="Null if the Critic could not say.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(Act(self.action, self.amount))

import re
from datetime import datetime, timedelta

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils import timezone
from pgvector.django import VectorField


class Panel(models.Model):
    """People, and their clock."""

    audience = models.TextField(blank=True)
    mix = models.JSONField(
        default=dict, help_text="The size, stances and quotas that were asked for."
    )
    skipped = models.DurationField(default=timedelta)

    def __str__(self) -> str:
        return f"Panel {self.pk}"

    def now(self) -> datetime:
        return timezone.now() + self.skipped


class Stance(models.TextChoices):
    """Towards new products in general, never towards the one being studied."""

    SKEPTIC = "skeptic"
    NEUTRAL = "neutral"
    ENTHUSIAST = "enthusiast"


class People(models.QuerySet["Persona"]):
    def uncast(self) -> "People":
        return self.filter(story="", error="")


class Persona(models.Model):
    class Origin(models.TextChoices):
        """What they stand for, if they were neither cast nor written."""

        ROW = "row", "From a list"
        TWIN = "twin"
        PLAYER = "player", "In a scenario"

    TWIN_MARK = " (simulated twin)"  # In the name itself, so that no page or export can omit it.
    RUN_MARK = " (run {})"  # Each run of a scenario has people of its own.

    panel = models.ForeignKey(Panel, models.CASCADE, related_name="people")
    name = models.TextField(blank=True)
    stance = models.TextField(choices=Stance, default=Stance.NEUTRAL)
    segments = models.JSONField(default=dict, blank=True, help_text="Their group in each quota.")
    attributes = models.JSONField(default=dict, blank=True)
    temperament = models.TextField(blank=True)
    voice = models.TextField(blank=True)
    story = models.TextField(blank=True, help_text="Empty until they are cast.")
    error = models.TextField(blank=True, help_text="Why they could not be cast.")
    recasts = models.PositiveIntegerField(default=0, help_text="Who sat here before, in number.")
    listed = models.BooleanField(default=False, help_text="A researcher wrote or edited them.")
    origin = models.TextField(choices=Origin, blank=True, default="")
    grounds = models.TextField(blank=True, default="", help_text="What their story rests on.")
    source = models.TextField(blank=True, default="", help_text="The document that says it.")
    has_concept = models.BooleanField(default=False, help_text="An event gave it to them to try.")

    objects = People.as_manager()

    class Meta:
        ordering = ["pk"]
        verbose_name = "person"
        verbose_name_plural = "people"

    def __str__(self) -> str:
        return self.name or "Not yet cast"

    @property
    def own_name(self) -> str:
        return re.sub(r" \(run \d+\)$", "", self.name.removesuffix(self.TWIN_MARK))

    @property
    def known(self) -> dict[str, str]:
        """Their attributes, and their group in any quota that those do not cover."""
        covered = {name.lower() for name in self.attributes}
        groups = {
            name: group for name, group in self.segments.items() if name.lower() not in covered
        }
        return dict(sorted((groups | self.attributes).items()))

    @property
    def facts(self) -> str:
        if self.origin == self.Origin.ROW:  # Their story is their facts.
            return ""
        return "; ".join(f"{name}: {value}" for name, value in self.known.items())


class Terms(models.Func):
    """A text's distinct words, stemmed and without stop words."""

    template = "tsvector_to_array(to_tsvector('english', %(expressions)s))"
    arg_joiner = " || ' ' || "
    output_field = ArrayField(models.TextField())


class Memory(models.Model):
    class Kind(models.TextChoices):
        BACKGROUND = "background"
        STATEMENT = "statement"
        OBSERVATION = "observation"
        REFLECTION = "reflection"
        CHOICE = "choice", "Survey answer"
        REAL = "real", "Said by the real person"
        PLAN = "plan"
        HEARD = "heard", "Heard from somebody"

    persona = models.ForeignKey(Persona, models.CASCADE, related_name="memories")
    kind = models.TextField(choices=Kind)
    question = models.TextField(blank=True, help_text="What a statement answered.")
    text = models.TextField()
    importance = models.PositiveSmallIntegerField()
    made_at = models.DateTimeField()
    recalled_at = models.DateTimeField()
    evidence = models.ManyToManyField("self", symmetrical=False, related_name="insights")
    excluded = models.BooleanField(default=False)
    # Whose words they heard. Deleting somebody takes those words too.
    speaker = models.ForeignKey(Persona, models.CASCADE, null=True, related_name="+")
    # Filled when first needed, or when the worker is idle.
    embedding = VectorField(null=True)
    embedding_model = models.TextField(blank=True)
    terms = models.GeneratedField(
        expression=Terms("question", "text"),
        output_field=ArrayField(models.TextField()),
        db_persist=True,
    )

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "memories"

    def __str__(self) -> str:
        return f"({self.question}) {self.text}" if self.question else self.text

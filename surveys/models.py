from django.db import models

from interviews.models import Import, Interview, Study


class Responses(models.QuerySet["Response"]):
    def counted(self, study: Study) -> "Responses":
        return self.filter(interview__wave__study=study, interview__state=Interview.State.DONE)


class Response(models.Model):
    """One person's answer to one closed question, about one concept, at one price."""

    interview = models.ForeignKey(
        Interview, models.CASCADE, related_name="responses", db_index=False
    )
    question = models.PositiveIntegerField(help_text="Its place in the wave's survey, from 0.")
    concept = models.TextField(blank=True)
    price = models.TextField(blank=True)
    order = models.JSONField(help_text="The options' numbers, as this person was shown them.")
    given = models.JSONField(null=True, help_text="Null if no reply was clear.")

    objects = Responses.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["interview", "question", "concept", "price"], name="one_response_an_item"
            )
        ]

    def __str__(self) -> str:
        return f"Question {self.question + 1} of interview {self.interview_id}"


class Controls(models.QuerySet["Control"]):
    def waiting(self) -> "Controls":
        return self.filter(result__isnull=True, error="")


class Control(models.Model):
    """A check on whether to believe a study. It leaves no trace in anybody's memory."""

    class Kind(models.TextChoices):
        DECOY = "decoy"
        PUSHBACK = "pushback"
        REVERSED = "reversed", "Reversed wording"
        RERUN = "rerun"
        REAL = "real", "Against real people"

    study = models.ForeignKey(Study, models.CASCADE, related_name="controls")
    kind = models.TextField(choices=Kind)
    given = models.JSONField(default=dict)
    source = models.ForeignKey(Import, models.CASCADE, null=True, related_name="+")
    result = models.JSONField(null=True)
    error = models.TextField(blank=True)

    objects = Controls.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.get_kind_display()

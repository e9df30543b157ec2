from django.db import models

from interviews.models import Study, Turn


class Report(models.Model):
    """A frozen version. Later flags and waves make a new one."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="reports")
    revision = models.PositiveIntegerField(help_text="The study's, when its evidence was read.")
    fieldwork = models.JSONField(help_text="Who was heard, and what the Critic made of it.")
    unanalysed = models.PositiveIntegerField(default=0, help_text="Interviews it could not read.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["revision"]
        constraints = [
            models.UniqueConstraint(fields=["study", "revision"], name="one_report_a_revision")
        ]

    def __str__(self) -> str:
        return f"{self.study}, {self.created_at:%-d %B %Y}"


class Finding(models.Model):
    report = models.ForeignKey(Report, models.CASCADE, related_name="findings")
    claim = models.TextField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.claim


class Quote(models.Model):
    """A span of one answer. It holds no text of its own, so it cannot be invented."""

    finding = models.ForeignKey(Finding, models.CASCADE, related_name="quotes")
    turn = models.ForeignKey(Turn, models.CASCADE, related_name="quotes")
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    supports = models.BooleanField()
    prompted = models.BooleanField(help_text="The interviewer raised the point.")
    flagged = models.BooleanField(help_text="Its answer was, when the report was written.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.turn.answer[self.start : self.end]

from django.db import models

from interviews.models import Import, Study, Turn


class Report(models.Model):
    """A version. Later flags and waves make a new one, and only the newest can be edited."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="reports")
    revision = models.PositiveIntegerField(help_text="The study's, when its evidence was read.")
    fieldwork = models.JSONField(help_text="Who was heard, and what the Critic made of it.")
    summary = models.JSONField(default=list, help_text="Sentences, and the claims they rest on.")
    numbers = models.JSONField(default=dict, help_text="Surveys' results, and controls'.")
    company = models.JSONField(default=dict, help_text="What came of the rooms and the gaps.")
    noted = models.JSONField(default=list, help_text="The excerpts that its themes came from.")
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
    """An edit never moves or deletes anything, so it can be undone, and carried to a rewrite."""

    report = models.ForeignKey(Report, models.CASCADE, related_name="findings")
    theme = models.TextField(
        help_text="The analyst's claim, which the quotes were checked against."
    )
    question = models.TextField(blank=True, help_text="For real customers.")
    name = models.TextField(blank=True, help_text="A researcher's wording.")
    merged_into = models.ForeignKey("self", models.CASCADE, null=True, related_name="parts")
    removed = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.claim

    @property
    def claim(self) -> str:
        return self.name or self.theme

    @property
    def whole(self) -> "Finding":
        """The finding that its quotes count for."""
        return self.merged_into or self

    def evidence(self) -> "models.QuerySet[Quote]":
        return Quote.objects.filter(finding__in=[self, *self.parts.all()])


class Quote(models.Model):
    """A span of one answer. It holds no text of its own, so it cannot be invented."""

    class Edit(models.TextChoices):
        CHOSEN = "chosen"
        ADDED = "added"  # In a swap. No analyst found it.
        DROPPED = "dropped"

    finding = models.ForeignKey(Finding, models.CASCADE, related_name="quotes")
    turn = models.ForeignKey(Turn, models.CASCADE, related_name="quotes")
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    supports = models.BooleanField()
    prompted = models.BooleanField(help_text="The interviewer raised the point.")
    flagged = models.BooleanField(help_text="Its answer was, when the report was written.")
    edit = models.TextField(choices=Edit, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.turn.answer[self.start : self.end]


class RealQuote(models.Model):
    """A span of a real person's answer. Kept apart, it cannot enter a simulated count."""

    finding = models.ForeignKey(Finding, models.CASCADE, related_name="real_quotes")
    interview = models.ForeignKey(Import, models.CASCADE, related_name="+")
    answer = models.PositiveIntegerField(help_text="Its place among the interview's, from 0.")
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    supports = models.BooleanField()

    class Meta:
        ordering = ["interview_id", "answer", "start"]

    def __str__(self) -> str:
        return f"Answer {self.answer + 1} of import {self.interview_id}"

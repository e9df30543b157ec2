from django.contrib.auth.models import User
from django.db import models

from inference.models import Account
from interviews.models import Study


class Lease(models.Model):
    """A claim on one job. It has no holder while the job's wake-up is on its way."""

    job = models.TextField(primary_key=True)
    holder = models.UUIDField(null=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.job


class Errands(models.QuerySet["Errand"]):
    def waiting(self) -> "Errands":
        return self.filter(result__isnull=True, error="")


class Errand(models.Model):
    """Something that a page waits for, and only a worker can do."""

    class Kind(models.TextChoices):
        DRAFT = "draft"
        SEARCH = "search"
        ANSWER = "answer"

    user = models.ForeignKey(User, models.CASCADE, related_name="errands")
    kind = models.TextField(choices=Kind)
    study = models.ForeignKey(Study, models.CASCADE, null=True, related_name="+")
    account = models.OneToOneField(Account, models.CASCADE, null=True, related_name="errand")
    given = models.JSONField()
    result = models.JSONField(null=True)
    error = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = Errands.as_manager()

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"

    @property
    def waiting(self) -> bool:
        return self.result is None and not self.error


class Submission(models.Model):
    """A form that was acted on, so that the second half of a double click is not."""

    digest = models.TextField(primary_key=True)
    led_to = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.digest

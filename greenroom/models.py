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
    """A form or a request that was acted on, so that a repeat of it is not."""

    digest = models.TextField(primary_key=True)
    content = models.TextField(default="", help_text="A digest of the request, for the API.")
    led_to = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.digest


class Token(models.Model):
    """For the API. Only its digest is kept, and deleting it revokes it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.TextField()
    digest = models.TextField(unique=True)
    created_at = models.DateTimeField(auto_now_add=True)
    used_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

from django.db import models


class Lease(models.Model):
    """A claim on one job. It has no holder while the job's wake-up is on its way."""

    job = models.TextField(primary_key=True)
    holder = models.UUIDField(null=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.job

from decimal import Decimal

from django.db import models
from django.db.models import Q, Sum
from django.db.models.functions import Now


class Account(models.Model):
    """A budget. While it is on hold, no call is made against it."""

    budget = models.DecimalField(max_digits=16, decimal_places=8)
    # What finished calls cost, plus the worst case of every call that has not reported back.
    committed = models.DecimalField(max_digits=16, decimal_places=8, default=0)
    hold = models.TextField(blank=True, help_text="Why calls have stopped, and the remedy.")

    def __str__(self) -> str:
        return f"Account {self.pk}"

    def spent(self) -> Decimal:
        total: Decimal = self.calls.aggregate(total=Sum("price", default=Decimal(0)))["total"]
        return total


class Call(models.Model):
    """One request to a model, whatever came of it."""

    class Outcome(models.TextChoices):
        OPEN = "open"
        VALID = "valid"
        FAILED = "failed"
        ERASED = "erased"  # With the import that its words came from.

    account = models.ForeignKey(Account, models.CASCADE, related_name="calls", db_index=False)
    step = models.TextField(help_text="The record and position that the call was made for.")
    role = models.TextField()
    model = models.TextField()
    prompt = models.JSONField()
    reply = models.TextField(db_default="")
    confidence = models.FloatField(null=True, blank=True)
    outcome = models.TextField(choices=Outcome, db_default=Outcome.OPEN)
    error = models.TextField(db_default="")
    input_tokens = models.PositiveIntegerField(db_default=0)
    output_tokens = models.PositiveIntegerField(db_default=0)
    cache_read_tokens = models.PositiveIntegerField(db_default=0)
    cache_write_tokens = models.PositiveIntegerField(db_default=0)
    reserved = models.DecimalField(max_digits=16, decimal_places=8)
    price = models.DecimalField(max_digits=16, decimal_places=8, db_default=0)
    started_at = models.DateTimeField(db_default=Now())
    seconds = models.FloatField(db_default=0)

    class Meta:
        indexes = [
            models.Index(fields=["account", "step"]),
            models.Index(fields=["account", "id"], include=["price"], name="spend_of_an_account"),
            models.Index(fields=["started_at"], condition=Q(outcome="open"), name="open_calls"),
        ]

    def __str__(self) -> str:
        return self.step

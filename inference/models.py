from decimal import Decimal

from django.contrib.auth.models import User
from django.db import models
from django.db.models import Q, Sum
from django.db.models.functions import Now

USUAL_CAP = Decimal(50)  # Dollars a month, for anybody but an administrator.


class Purse(models.Model):
    """All that one user's accounts spend in a month. It outlasts their studies."""

    user = models.OneToOneField(User, models.CASCADE, related_name="purse")
    cap = models.DecimalField(max_digits=16, decimal_places=2, null=True, blank=True)
    committed = models.DecimalField(max_digits=16, decimal_places=8, default=0)
    since = models.DateTimeField(db_default=Now(), help_text="When `committed` was last 0.")

    def __str__(self) -> str:
        return f"Purse of {self.user}"

    @classmethod
    def of(cls, user: User) -> "Purse":
        cap = None if user.is_superuser else USUAL_CAP
        return cls.objects.get_or_create(user=user, defaults={"cap": cap})[0]

    def spent(self) -> Decimal:
        in_flight = Call.objects.filter(account__purse=self, outcome=Call.Outcome.OPEN)
        reserved: Decimal = in_flight.aggregate(sum=Sum("reserved", default=Decimal(0)))["sum"]
        return max(self.committed - reserved, Decimal(0))

    def has_room_for(self, amount: Decimal) -> bool:
        return self.cap is None or self.spent() + amount <= self.cap


class Account(models.Model):
    """A budget. While it is on hold, no call is made against it."""

    budget = models.DecimalField(max_digits=16, decimal_places=8)
    # What finished calls cost, plus the worst case of every call that has not reported back.
    committed = models.DecimalField(max_digits=16, decimal_places=8, default=0)
    hold = models.TextField(blank=True, help_text="Why calls have stopped, and the remedy.")
    purse = models.ForeignKey(Purse, models.PROTECT, null=True, related_name="+")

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
            models.Index(fields=["step"]),
            models.Index(fields=["account", "id"], include=["price"], name="spend_of_an_account"),
            models.Index(fields=["started_at"], condition=Q(outcome="open"), name="open_calls"),
        ]

    def __str__(self) -> str:
        return self.step

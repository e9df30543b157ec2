import django.db.models.deletion
import django.db.models.functions.datetime
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Account",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("budget", models.DecimalField(decimal_places=8, max_digits=16)),
                ("committed", models.DecimalField(decimal_places=8, default=0, max_digits=16)),
                (
                    "hold",
                    models.TextField(
                        blank=True, help_text="Why calls have stopped, and the remedy."
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Call",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "step",
                    models.TextField(
                        help_text="The record and position that the call was made for."
                    ),
                ),
                ("role", models.TextField()),
                ("model", models.TextField()),
                ("prompt", models.JSONField()),
                ("reply", models.TextField(db_default="")),
                ("confidence", models.FloatField(blank=True, null=True)),
                (
                    "outcome",
                    models.TextField(
                        choices=[("open", "Open"), ("valid", "Valid"), ("failed", "Failed")],
                        db_default="open",
                    ),
                ),
                ("error", models.TextField(db_default="")),
                ("input_tokens", models.PositiveIntegerField(db_default=0)),
                ("output_tokens", models.PositiveIntegerField(db_default=0)),
                ("cache_read_tokens", models.PositiveIntegerField(db_default=0)),
                ("cache_write_tokens", models.PositiveIntegerField(db_default=0)),
                ("reserved", models.DecimalField(decimal_places=8, max_digits=16)),
                ("price", models.DecimalField(db_default=0, decimal_places=8, max_digits=16)),
                (
                    "started_at",
                    models.DateTimeField(db_default=django.db.models.functions.datetime.Now()),
                ),
                ("seconds", models.FloatField(db_default=0)),
                (
                    "account",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="calls",
                        to="inference.account",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["account", "step"], name="inference_c_account_45948c_idx"),
                    models.Index(
                        fields=["account", "id"], include=("price",), name="spend_of_an_account"
                    ),
                    models.Index(
                        condition=models.Q(("outcome", "open")),
                        fields=["started_at"],
                        name="open_calls",
                    ),
                ],
            },
        ),
    ]

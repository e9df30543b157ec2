import datetime

import django.contrib.postgres.fields
import django.db.models.deletion
import pgvector.django.vector
from django.db import migrations, models

import personas.models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        pgvector.django.VectorExtension(),
        migrations.CreateModel(
            name="Panel",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("audience", models.TextField(blank=True)),
                (
                    "mix",
                    models.JSONField(
                        default=dict, help_text="The size, stances and quotas that were asked for."
                    ),
                ),
                ("skipped", models.DurationField(default=datetime.timedelta)),
            ],
        ),
        migrations.CreateModel(
            name="Persona",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.TextField(blank=True)),
                (
                    "stance",
                    models.TextField(
                        choices=[
                            ("skeptic", "Skeptic"),
                            ("neutral", "Neutral"),
                            ("enthusiast", "Enthusiast"),
                        ],
                        default="neutral",
                    ),
                ),
                (
                    "segments",
                    models.JSONField(
                        blank=True, default=dict, help_text="Their group in each quota."
                    ),
                ),
                ("attributes", models.JSONField(blank=True, default=dict)),
                ("temperament", models.TextField(blank=True)),
                ("voice", models.TextField(blank=True)),
                ("story", models.TextField(blank=True, help_text="Empty until they are cast.")),
                ("error", models.TextField(blank=True, help_text="Why they could not be cast.")),
                (
                    "recasts",
                    models.PositiveIntegerField(
                        default=0, help_text="Who sat here before, in number."
                    ),
                ),
                (
                    "listed",
                    models.BooleanField(
                        default=False, help_text="A researcher wrote or edited them."
                    ),
                ),
                (
                    "panel",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="people",
                        to="personas.panel",
                    ),
                ),
            ],
            options={
                "verbose_name": "person",
                "verbose_name_plural": "people",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Memory",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.TextField(
                        choices=[
                            ("background", "Background"),
                            ("statement", "Statement"),
                            ("observation", "Observation"),
                            ("reflection", "Reflection"),
                        ]
                    ),
                ),
                ("question", models.TextField(blank=True, help_text="What a statement answered.")),
                ("text", models.TextField()),
                ("importance", models.PositiveSmallIntegerField()),
                ("made_at", models.DateTimeField()),
                ("recalled_at", models.DateTimeField()),
                ("excluded", models.BooleanField(default=False)),
                ("embedding", pgvector.django.vector.VectorField(null=True)),
                ("embedding_model", models.TextField(blank=True)),
                (
                    "terms",
                    models.GeneratedField(
                        db_persist=True,
                        expression=personas.models.Terms("question", "text"),
                        output_field=django.contrib.postgres.fields.ArrayField(
                            base_field=models.TextField(), size=None
                        ),
                    ),
                ),
                ("evidence", models.ManyToManyField(related_name="insights", to="personas.memory")),
                (
                    "persona",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memories",
                        to="personas.persona",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "memories",
                "ordering": ["pk"],
            },
        ),
    ]

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("interviews", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Finding",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "theme",
                    models.TextField(
                        help_text="The analyst's claim, which the quotes were checked against."
                    ),
                ),
                ("question", models.TextField(blank=True, help_text="For real customers.")),
                ("name", models.TextField(blank=True, help_text="A researcher's wording.")),
                ("removed", models.BooleanField(default=False)),
                (
                    "merged_into",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="parts",
                        to="findings.finding",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Quote",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("start", models.PositiveIntegerField()),
                ("end", models.PositiveIntegerField()),
                ("supports", models.BooleanField()),
                ("prompted", models.BooleanField(help_text="The interviewer raised the point.")),
                (
                    "flagged",
                    models.BooleanField(help_text="Its answer was, when the report was written."),
                ),
                (
                    "edit",
                    models.TextField(
                        blank=True,
                        choices=[("chosen", "Chosen"), ("added", "Added"), ("dropped", "Dropped")],
                    ),
                ),
                (
                    "finding",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="quotes",
                        to="findings.finding",
                    ),
                ),
                (
                    "turn",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="quotes",
                        to="interviews.turn",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "revision",
                    models.PositiveIntegerField(
                        help_text="The study's, when its evidence was read."
                    ),
                ),
                (
                    "fieldwork",
                    models.JSONField(help_text="Who was heard, and what the Critic made of it."),
                ),
                (
                    "summary",
                    models.JSONField(
                        default=list, help_text="Sentences, and the claims they rest on."
                    ),
                ),
                (
                    "noted",
                    models.JSONField(
                        default=list, help_text="The excerpts that its themes came from."
                    ),
                ),
                (
                    "unanalysed",
                    models.PositiveIntegerField(
                        default=0, help_text="Interviews it could not read."
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to="interviews.study",
                    ),
                ),
            ],
            options={
                "ordering": ["revision"],
            },
        ),
        migrations.AddField(
            model_name="finding",
            name="report",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="findings",
                to="findings.report",
            ),
        ),
        migrations.AddConstraint(
            model_name="report",
            constraint=models.UniqueConstraint(
                fields=("study", "revision"), name="one_report_a_revision"
            ),
        ),
    ]

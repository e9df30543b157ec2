import datetime

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("inference", "0001_initial"),
        ("personas", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Interview",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "state",
                    models.TextField(
                        choices=[
                            ("talking", "Talking"),
                            ("closing", "Closing"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="talking",
                    ),
                ),
                (
                    "asking",
                    models.JSONField(
                        blank=True, help_text="The move that awaits its answer.", null=True
                    ),
                ),
                ("error", models.TextField(blank=True)),
                (
                    "persona",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="interviews",
                        to="personas.persona",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Viewer"), (2, "Editor"), (3, "Owner")]
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Study",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.TextField()),
                ("goal", models.TextField()),
                ("concept", models.TextField(blank=True)),
                (
                    "language",
                    models.TextField(
                        blank=True, help_text="If empty, models follow the questions."
                    ),
                ),
                (
                    "probes",
                    models.PositiveSmallIntegerField(
                        help_text="Follow-ups per question in later waves."
                    ),
                ),
                ("model_by_role", models.JSONField()),
                (
                    "started",
                    models.BooleanField(
                        default=False, help_text="Until then, it and its cast may change."
                    ),
                ),
                (
                    "report_due",
                    models.BooleanField(
                        default=True, help_text="A chat leaves the report as it is."
                    ),
                ),
                (
                    "stage",
                    models.TextField(
                        choices=[
                            ("casting", "Casting"),
                            ("ready", "Ready"),
                            ("interviewing", "Interviewing"),
                            ("analysing", "Analysing"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="casting",
                    ),
                ),
                ("error", models.TextField(blank=True, help_text="Why it failed.")),
                (
                    "revision",
                    models.PositiveIntegerField(
                        default=0, help_text="Rises when the evidence changes."
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "account",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="study",
                        to="inference.account",
                    ),
                ),
                (
                    "members",
                    models.ManyToManyField(
                        related_name="studies",
                        through="interviews.Member",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "panel",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="study",
                        to="personas.panel",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "studies",
                "ordering": ["-pk"],
            },
        ),
        migrations.AddField(
            model_name="member",
            name="study",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="memberships",
                to="interviews.study",
            ),
        ),
        migrations.CreateModel(
            name="Turn",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                (
                    "item",
                    models.PositiveIntegerField(
                        help_text="The guide question that it belongs to, from 0."
                    ),
                ),
                (
                    "kind",
                    models.TextField(
                        choices=[("guide", "Guide"), ("probe", "Probe"), ("challenge", "Challenge")]
                    ),
                ),
                ("lead_in", models.TextField(blank=True)),
                ("shows_concept", models.BooleanField(default=False)),
                ("question", models.TextField()),
                ("reason", models.TextField(help_text="Why the Director asked it.")),
                ("answer", models.TextField()),
                (
                    "recalled",
                    models.JSONField(
                        default=list, help_text="Memories in mind, with their scores."
                    ),
                ),
                (
                    "review",
                    models.TextField(
                        choices=[
                            ("pending", "Pending"),
                            ("checked", "Checked"),
                            ("failed", "Failed"),
                        ],
                        default="pending",
                    ),
                ),
                ("reflected", models.BooleanField(default=False)),
                (
                    "interview",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="turns",
                        to="interviews.interview",
                    ),
                ),
                (
                    "memory",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="turn",
                        to="personas.memory",
                    ),
                ),
            ],
            options={
                "ordering": ["interview_id", "position"],
            },
        ),
        migrations.CreateModel(
            name="Flag",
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
                            ("sycophantic", "Sycophantic"),
                            ("contradiction", "Contradiction"),
                            ("out_of_character", "Out of character"),
                        ]
                    ),
                ),
                ("reason", models.TextField()),
                ("challenged", models.BooleanField(default=False)),
                (
                    "dismissed_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "earlier",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="personas.memory",
                    ),
                ),
                (
                    "raised_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "turn",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="flags",
                        to="interviews.turn",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Wave",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                (
                    "is_chat",
                    models.BooleanField(
                        default=False, help_text="Its questions grow as they are typed."
                    ),
                ),
                ("questions", models.JSONField()),
                ("date", models.DateTimeField(help_text="On the panel's clock.")),
                (
                    "skipped",
                    models.DurationField(
                        default=datetime.timedelta, help_text="The panel's, when it was made."
                    ),
                ),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="waves",
                        to="interviews.study",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.AddField(
            model_name="interview",
            name="wave",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="interviews",
                to="interviews.wave",
            ),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(fields=("study", "user"), name="one_role_a_study"),
        ),
        migrations.AddIndex(
            model_name="turn",
            index=models.Index(
                condition=models.Q(("recalled__contains", [{"relevance": None}])),
                fields=["id"],
                name="unscored_turns",
            ),
        ),
        migrations.AddConstraint(
            model_name="turn",
            constraint=models.UniqueConstraint(
                fields=("interview", "position"), name="one_turn_a_position"
            ),
        ),
        migrations.AddConstraint(
            model_name="wave",
            constraint=models.UniqueConstraint(
                fields=("study", "number"), name="one_wave_a_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="interview",
            constraint=models.UniqueConstraint(fields=("wave", "persona"), name="once_a_wave"),
        ),
    ]

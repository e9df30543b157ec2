"""The table of studies."""

import sys

from django.db.models import Count
from rich.console import Console
from rich.table import Table
from rich.text import Text

from greenroom.local import services
from interviews.models import Study


def show_all() -> None:
    services.open_database()
    table = Table("ID", "Title", "Status", "People", "Waves", "Spent", "Created", box=None)
    for study in (
        Study.objects.filter(copy_of=None)
        .select_related("account")
        .annotate(
            people=Count("panel__people", distinct=True), wave_count=Count("waves", distinct=True)
        )
        .order_by("pk")
    ):
        cells = (study.pk, study.title, study.status, study.people, study.wave_count)
        spent, day = f"${study.account.spent():.2f}", study.created_at.date()
        table.add_row(*(Text(str(cell)) for cell in (*cells, spent, day)))
    console = Console(width=None if sys.stdout.isatty() else 200)
    console.print(table if table.rows else "No studies yet. Start from `greenroom example`.")

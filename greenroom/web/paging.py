from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest

PER_PAGE = 48


def page_of(request: HttpRequest, rows: Any, size: int | None = None) -> Page[Any]:
    return Paginator(rows, size or PER_PAGE).get_page(request.GET.get("page"))


def page_after(rows_before: int) -> int:
    return rows_before // PER_PAGE + 1

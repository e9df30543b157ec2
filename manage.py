#!/usr/bin/env python
"""Greenroom's commands, and Django's own against the same database."""

import sys

from django.core.management import execute_from_command_line

from greenroom.cli import main
from greenroom.local import services

if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1] in (*main.commands, "--help"):
        main()
    if sys.argv[1] in ("check", "help"):
        services.load_django()
    else:
        services.open_database()
    execute_from_command_line()

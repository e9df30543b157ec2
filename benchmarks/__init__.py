"""Each benchmark runs the product's own code, and prints one JSON object last."""

import os

import platformdirs
from django.apps import apps

OWN_HOME = platformdirs.user_cache_path("greenroom-benchmarks").resolve()  # Never a user's.

if not apps.ready:  # Under the tests, it is.
    os.environ["GREENROOM_HOME"] = str(OWN_HOME)  # It is read on import.
    from greenroom import environment
    from greenroom.local import services

    environment.DATABASE_URL = environment.REDIS_URL = ""  # Those may have come from `.env`.
    os.environ |= {"DATABASE_URL": "", "REDIS_URL": ""}
    services.load_django()

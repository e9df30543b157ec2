"""Each benchmark runs the product's own code, and prints one JSON object last."""

import os

import platformdirs
from django.apps import apps

if not apps.ready:  # Under the tests, it is.
    # A home of their own, so that no benchmark touches a user's studies. It is read on import.
    os.environ["GREENROOM_HOME"] = platformdirs.user_cache_dir("greenroom-benchmarks")
    from greenroom import environment
    from greenroom.local import services

    environment.DATABASE_URL = environment.REDIS_URL = ""  # Those may have come from `.env`.
    os.environ |= {"DATABASE_URL": "", "REDIS_URL": ""}
    services.load_django()

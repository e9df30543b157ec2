"""Greenroom's own settings, in a home of their own and with no way to reach a hosted model."""

import contextlib
import os
import tempfile

for name in list(os.environ):
    ours = name.startswith(("GREENROOM_", "ANTHROPIC_", "OPENAI_", "DATABASE_URL", "REDIS_URL"))
    if ours and name != "GREENROOM_CACHE":
        del os.environ[name]
os.environ["GREENROOM_HOME"] = tempfile.mkdtemp(prefix="greenroom-test-")
os.environ["GREENROOM_SECRET_KEY"] = "only for tests"

# A developer's .env is read from the working directory, so look away while it would be.
with contextlib.chdir(os.environ["GREENROOM_HOME"]):
    from greenroom.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

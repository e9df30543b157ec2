import os
import tempfile
from collections.abc import Iterator
from contextlib import chdir, contextmanager


@contextmanager
def workbench(**settings: str) -> Iterator[str]:
    """A home and a database of its own, so that no benchmark touches a user's studies.

    Settings are read on import, so Greenroom's code must be imported inside this.
    """
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ |= {"GREENROOM_HOME": f"{folder}/home", "DATABASE_URL": "", "REDIS_URL": ""}
        os.environ |= settings
        from greenroom.local import services

        try:
            services.open_database()
            yield folder
        finally:
            services.stop()

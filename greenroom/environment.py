"""Where things are. Importing this reads `.env`, and nothing slow."""

import hashlib
import os
from pathlib import Path

import platformdirs
from dotenv import dotenv_values

OURS = ("GREENROOM_", "ANTHROPIC_", "OPENAI_", "DATABASE_URL", "REDIS_URL")
PACKAGES = (
    "critic", "director", "findings", "greenroom", "groups", "inference", "intake",
    "interviews", "personas", "surveys",
)  # fmt: skip
LONGEST_SOCKET_FOLDER = 80  # A socket's whole path has about 100 bytes.

# Services inherit these from whoever started them, and do not read the file again.
for _name, _value in dotenv_values(".env", encoding="utf-8-sig", interpolate=False).items():
    if _value and not os.environ.get(_name):
        os.environ[_name] = _value


def _folder(setting: str, default: Path) -> Path:
    folder = Path(os.environ.get(setting) or default).expanduser().resolve()
    os.environ[setting] = str(folder)  # Services run in another directory.
    return folder


def socket_folder(home: Path) -> Path:
    if len(bytes(home / "run")) <= LONGEST_SOCKET_FOLDER:
        return home / "run"
    return Path("/tmp") / f"greenroom-{hashlib.sha256(bytes(home)).hexdigest()[:16]}"


HOME = _folder("GREENROOM_HOME", platformdirs.user_data_path("greenroom"))
CACHE = _folder("GREENROOM_CACHE", platformdirs.user_cache_path("greenroom"))
RUN = socket_folder(HOME)
SECRET_FILE = HOME / "secret-key"
DATABASE_URL = os.environ.get("DATABASE_URL", "")
REDIS_URL = os.environ.get("REDIS_URL", "")
URL = os.environ.get("GREENROOM_URL", "").rstrip("/")  # Where a proxy serves the pages.
VERBOSE = os.environ.get("GREENROOM_LOG", "").lower() == "info"

_package = Path(__file__).parent
# A wheel holds the examples inside the package, and a checkout beside it.
EXAMPLES = next(p for p in (_package / "examples", _package.parent / "examples") if p.is_dir())

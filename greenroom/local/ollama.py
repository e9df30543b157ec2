"""The local model: Ollama on loopback, and a SmolLM converted for it."""

import os
import shutil
import socket
import subprocess
import sys
from http import HTTPStatus
from pathlib import Path

import click
from filelock import FileLock

from greenroom.environment import CACHE, RUN
from greenroom.local.errors import ServiceFailed
from greenroom.local.programs import fetched_at, program
from greenroom.local.supervised import Supervised
from inference.catalog import LOCAL, LOCAL_MODEL

OLLAMA = Supervised("ollama")
CACHED_PREFIXES = 8  # One for each kind of prompt in a turn, and some to spare.
NOTICE = f"""No hosted model is set, so Greenroom will run {LOCAL_MODEL} on this machine.
The download is 7 GB with its helpers, of which 3 GB is kept. It needs 7 GB of memory, and on two
cores about half a minute an answer. Set ANTHROPIC_API_KEY or OPENAI_API_KEY to skip it."""
# SmolLM3 reasons aloud unless its turn opens with an empty thought.
MODELFILE = '''FROM model.gguf
TEMPLATE """{{ range .Messages }}<|im_start|>{{ .Role }}
{{ if eq .Role "assistant" }}<think>

</think>
{{ end }}{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
<think>

</think>
"""
PARAMETER stop <|im_end|>
'''


def address() -> str:
    """A free port, chosen once, so that the worker need not restart when Ollama does."""
    kept = RUN / "ollama.port"
    if not kept.exists():
        with socket.create_server(("127.0.0.1", 0)) as spare:
            kept.write_text(str(spare.getsockname()[1]))
    return f"127.0.0.1:{kept.read_text()}"


def start(names: set[str]) -> None:
    env = {
        "PATH": os.defpath,
        "HOME": str(CACHE / "ollama"),
        "OLLAMA_HOST": address(),
        "OLLAMA_NO_CLOUD": "1",
        "OLLAMA_CONTEXT_LENGTH": str(LOCAL.context),
        "OLLAMA_NUM_PARALLEL": str(CACHED_PREFIXES),
        "OLLAMA_MULTIUSER_CACHE": "1",
        "OLLAMA_KEEP_ALIVE": "30m",
    }
    ollama = program("ollama", "ollama", ["ollama 0.24.* cpu*"])
    with FileLock(CACHE / "ollama.lock"):
        OLLAMA.start([ollama, "serve"], env, version=f"{env} {fetched_at(ollama)}")
        OLLAMA.wait_until(lambda: _status("GET", "version") == HTTPStatus.OK)
        for name in names:
            if _status("POST", "show", model=name) != HTTPStatus.OK:
                _install(ollama, name, env)


def _status(method: str, path: str, **body: str) -> int | None:
    import httpx2  # Slow to import, and most commands need no local model.

    try:
        url = f"http://{address()}/api/{path}"
        return httpx2.request(method, url, json=body, trust_env=False, timeout=60).status_code
    except httpx2.TransportError:
        return None


def _install(ollama: Path, name: str, env: dict[str, str]) -> None:
    import httpx2
    from huggingface_hub import snapshot_download

    click.echo(NOTICE if name == LOCAL_MODEL else f"Fetching {name}.", err=True)
    if sys.stdin.isatty():
        click.confirm("Download it?", default=True, abort=True, err=True)
    folder = CACHE / "downloads" / name  # It stays until the end, so a cut download goes on.
    try:
        snapshot_download(name, local_dir=folder, allow_patterns=["*.json", "model*.safetensors"])
        click.echo("Converting it, which takes about a minute.", err=True)
        # A process of its own gives its gigabytes back.
        convert = [sys.executable, "-m", "greenroom.local.convert", ".", "model.gguf"]
        subprocess.run(convert, cwd=folder, check=True)
        (folder / "Modelfile").write_text(MODELFILE)
        create = [str(ollama), "create", name]
        subprocess.run(create, cwd=folder, env=env, check=True, capture_output=True)
    except (OSError, ValueError, httpx2.HTTPError, subprocess.CalledProcessError) as error:
        raise ServiceFailed(f"Could not install {name}: {error}") from error
    shutil.rmtree(folder)

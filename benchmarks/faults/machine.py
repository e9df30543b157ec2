"""Faults of the disk and the network. Each has a home of its own."""

import shutil
import subprocess
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from benchmarks.faults.trial import USUAL, Command, Figures, Trial, require, wait_for
from benchmarks.workloads import Workload
from greenroom.environment import CACHE
from inference import embeddings


def disk_full(trial: Trial) -> Figures:
    """It mounts a small disk in memory, so it needs Linux and root."""
    (home := trial.box.folder / "home").mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=150m,mode=700", "none", home], check=True)
    try:
        trial.begin(Workload(5, 16))
        with suppress(OSError), (home / "filler").open("wb", buffering=0) as filler:
            while filler.write(bytes(2**16)):
                pass
        trial.expect("paused", "disk is full")
        (home / "filler").unlink()
        trial.resume()
        return trial.verify(in_flight=10)
    finally:
        trial.box.run("stop")
        subprocess.run(["umount", "--lazy", home], check=True)


def programs_cut_off_and_cache_cleared(trial: Trial) -> Figures:
    trial.box.env["GREENROOM_CACHE"] = str(cache := trial.box.folder / "cache")
    with trial.box.start("list") as first:
        wait_for(lambda: len(list(cache.glob("conda/packages/*"))) > 10)
        first.kill()
    trial.begin()
    cache.rename(cache.with_name("cleared"))
    trial.in_the_middle()
    shutil.rmtree(cache.with_name("cleared"))
    require(trial.command.outcome()["status"] in ("done", "paused"), "It gave up.")
    trial.resume()
    trial.expect("done")
    trial.command = Command(trial.box, "ask", trial.study, "And since?")
    return trial.verify(in_flight=10, more_answers=USUAL.size)


def embedder_cut_off(trial: Trial) -> Figures:
    """The interview is long enough to need it half way."""
    (cache := trial.box.folder / "cache").mkdir()
    (cache / "programs").symlink_to(CACHE / "programs")
    cutting = threading.Event()
    cutting.set()
    with _hub(cutting) as url:
        trial.box.env |= {"GREENROOM_CACHE": str(cache), "HF_ENDPOINT": url}
        trial.begin(Workload(1, 36), at=10)
        trial.expect("paused", "could not be downloaded")
        cutting.clear()
        trial.resume()
        return trial.verify()


@contextmanager
def _hub(cutting: threading.Event) -> Iterator[str]:
    """Our own copy of the embedder, served as its hub would."""
    embeddings.embed_queries(["Fetch it, if it is not here."])
    name = f"models--{embeddings.MODEL.replace('/', '--')}"
    files = CACHE / "embedders" / name / "snapshots" / embeddings.REVISION

    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self) -> bytes:
            file = files / self.path.partition(f"{embeddings.REVISION}/")[2]
            content = file.read_bytes() if file.is_file() else b""
            self.send_response(200 if content else 404)
            self.send_header("X-Error-Code", "" if content else "EntryNotFound")
            self.send_header("X-Repo-Commit", embeddings.REVISION)
            self.send_header("ETag", sha256(content).hexdigest())
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            return content

        def do_GET(self) -> None:
            if not (cutting.is_set() and self.path.endswith("safetensors")):
                self.wfile.write(self.do_HEAD())
            elif "Range" not in self.headers:  # An attempt to go on finds the line still dead.
                content = self.do_HEAD()
                self.wfile.write(content[: len(content) // 2])

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()

"""Starting, awaiting and ending the processes that tests need."""

import contextlib
import os
import signal
import socket
import subprocess
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DEADLINE = 180


def environment(**more):
    """The checkout on the path, and nothing that would reach beyond loopback."""
    inherited = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    inherited.pop("REDIS_URL", None)
    path = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    return {**inherited, "PYTHONPATH": path, "TLDEXTRACT_PUBLIC_SUFFIX_LIST_URLS": "", **more}


def wait_for(condition, what="the condition", deadline=DEADLINE):
    """Poll until ``condition()`` is true, and return its value."""
    end = time.monotonic() + deadline
    while not (value := condition()):
        assert time.monotonic() < end, f"timed out waiting for {what}"
        time.sleep(0.05)
    return value


def check_no_deprecation(log, caused_by_the_test=()):
    """Scrapy often names its own file in such a warning, so all count but those that the test asks for."""
    warnings = [line for line in log.splitlines() if "DeprecationWarning" in line]
    assert all(any(words in line for words in caused_by_the_test) for line in warnings), warnings


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def start(command, log, **options):
    """Start a process in a group of its own, with its standard error (and by default output) in ``log``."""
    with Path(log).open("wb") as stream:
        options.setdefault("stdout", stream)
        return subprocess.Popen(command, stderr=stream, start_new_session=True, **options)


def kill(process):
    """End a process from ``start`` and its group."""
    if process.poll() is None:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()

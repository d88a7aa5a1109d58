"""Running `model-scraper` as a user would."""

import json
import os
import pty
import subprocess
import sys
import threading
from contextlib import suppress

from tests.support.processes import DEADLINE, ROOT, check_no_deprecation, environment

COMMAND = [sys.executable, "-m", "model_scraper.cli"]
DEMO = str(ROOT / "specs" / "demo-shop" / "page-1.html")
SHORT = "name:string,price:price,url:url"
QUICK = ["-s", "AUTOTHROTTLE_ENABLED=0", "-s", "RETRY_ENABLED=0"]


def run(folder, *words):
    options = {"cwd": folder, "env": environment(), "encoding": "utf-8", "timeout": DEADLINE}
    done = subprocess.run([*COMMAND, *map(str, words)], capture_output=True, **options)
    assert "Traceback" not in done.stderr, done.stderr
    check_no_deprecation(done.stderr)
    return done


def run_at_terminal(folder, *words):
    """The exit status, and all that the terminal was sent."""
    ours, theirs = pty.openpty()
    env, sent = environment(TERM="xterm", COLUMNS="120"), []

    def read():
        with suppress(OSError):
            sent.extend(iter(lambda: os.read(ours, 65536), b""))

    reader = threading.Thread(target=read)
    reader.start()
    try:
        options = {"cwd": folder, "env": env, "timeout": DEADLINE}
        status = subprocess.run([*COMMAND, *words], stdout=theirs, stderr=theirs, **options).returncode
    finally:
        os.close(theirs)
        reader.join(DEADLINE)
        os.close(ours)
    return status, b"".join(sent).decode()


def lines(text):
    return [json.loads(line) for line in text.splitlines()]

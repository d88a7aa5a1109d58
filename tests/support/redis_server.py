"""A real redis-server on a free port."""

import shutil
from contextlib import contextmanager

import redis

from tests.support import processes


@contextmanager
def redis_server(folder):
    """Gives its URL."""
    program = shutil.which("redis-server")
    assert program, "redis-server is not on PATH; `make test` installs it"
    port = processes.free_port()
    command = [program, "--bind", "127.0.0.1", "--port", str(port), "--save", "", "--dir", str(folder)]
    process = processes.start(command, folder / "redis.log")
    try:
        processes.wait_for(lambda: _answers(port), "Redis")
        yield f"redis://127.0.0.1:{port}/0"
    finally:
        processes.kill(process)


def _answers(port):
    try:
        with redis.Redis("127.0.0.1", port) as client:
            return client.ping()
    except redis.RedisError:
        return False

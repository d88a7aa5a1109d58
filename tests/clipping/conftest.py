import asyncio
import threading
from types import SimpleNamespace

import aioftp
import pytest

from tests.clipping.webdav_server import PASSWORD, USER, serve_webdav


@pytest.fixture
def dav(tmp_path):
    with serve_webdav(tmp_path / "dav") as server:
        yield server


@pytest.fixture
def ftp(tmp_path):
    """A real FTP server on loopback, in a thread."""
    (folder := tmp_path / "ftp").mkdir()
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    server = aioftp.Server([aioftp.User(USER, PASSWORD, base_path=folder)])
    asyncio.run_coroutine_threadsafe(server.start("127.0.0.1", 0), loop).result()
    yield SimpleNamespace(folder=folder, address=f"127.0.0.1:{server.server_port}")
    asyncio.run_coroutine_threadsafe(server.close(), loop).result()
    loop.call_soon_threadsafe(loop.stop)
    thread.join()
    loop.close()

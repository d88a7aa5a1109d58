"""A real FTP server on loopback, in a thread."""

import asyncio
import threading
from contextlib import contextmanager
from types import SimpleNamespace

import aioftp


@contextmanager
def serve_ftp(folder, user, password):
    folder.mkdir()
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    server = aioftp.Server([aioftp.User(user, password, base_path=folder)])
    asyncio.run_coroutine_threadsafe(server.start("127.0.0.1", 0), loop).result()
    try:
        yield SimpleNamespace(folder=folder, address=f"127.0.0.1:{server.server_port}")
    finally:
        asyncio.run_coroutine_threadsafe(server.close(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()

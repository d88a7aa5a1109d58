import pytest

from tests.clipping.webdav_server import serve_webdav


@pytest.fixture
def dav(tmp_path):
    with serve_webdav(tmp_path / "dav") as server:
        yield server

import pytest

from tests.clipping.webdav_server import PASSWORD, USER, serve_webdav
from tests.support.ftp_server import serve_ftp


@pytest.fixture
def dav(tmp_path):
    with serve_webdav(tmp_path / "dav") as server:
        yield server


@pytest.fixture
def ftp(tmp_path):
    with serve_ftp(tmp_path / "ftp", USER, PASSWORD) as server:
        yield server

"""A real WebDAV server on loopback, in a thread."""

import threading
from contextlib import contextmanager
from urllib.parse import quote
from urllib.request import ProxyHandler, Request, build_opener

from cheroot.wsgi import Server
from w3lib.http import basic_auth_header
from wsgidav.wsgidav_app import WsgiDAVApp

USER = "ann@example.org"
PASSWORD = "s3cret/p@ss w0rd"
WRITTEN_PASSWORD = quote(PASSWORD, safe="")


class WebDavServer:
    def __init__(self, folder):
        self.folder = folder
        self.failures = 0  # how many uploads to answer with 503
        self.uploads = 0
        self.url = ""
        self._app = WsgiDAVApp(
            {
                "provider_mapping": {"/": str(folder)},
                "simple_dc": {"user_mapping": {"*": {USER: {"password": PASSWORD}}}},
                "http_authenticator": {
                    "accept_basic": True,
                    "accept_digest": False,
                    "default_to_digest": False,
                },
                "logging": {"enable": False},
                "verbose": 0,
            }
        )

    def __call__(self, environ, start_response):
        if environ["REQUEST_METHOD"] == "PUT":
            self.uploads += 1
            if self.failures:
                self.failures -= 1
                environ["wsgi.input"].read()
                start_response("503 Service Unavailable", [("Content-Length", "0")])
                return []
        return self._app(environ, start_response)

    def read(self, path):
        request = Request(
            self.url + quote(path), headers={"Authorization": basic_auth_header(USER, PASSWORD)}
        )
        with build_opener(ProxyHandler({})).open(request, timeout=60) as answer:
            return answer.read().decode()


@contextmanager
def serve_webdav(folder):
    folder.mkdir()
    dav = WebDavServer(folder)
    server = Server(("127.0.0.1", 0), dav, numthreads=2)
    server.prepare()
    dav.url = f"http://127.0.0.1:{server.bind_addr[1]}/"
    thread = threading.Thread(target=server.serve, daemon=True)
    thread.start()
    try:
        yield dav
    finally:
        server.stop()
        thread.join()

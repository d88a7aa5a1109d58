"""A web site on loopback, served from a dict.

with Site({"/": "<p>Hello", "/shut": Reply("No", status=403), "/echo": lambda visit: visit.path}) as site:
    crawl(url=site.url("/"))
    assert site.hits("/") == 1
"""

import contextlib
import json
import mimetypes
import socket
import struct
import threading
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Reply:
    body: str | bytes = ""
    status: int = 200
    headers: dict = field(default_factory=dict)
    fault: str = ""  # "reset": drop the connection unanswered; "cut": drop it halfway through the body


@dataclass
class Visit:
    method: str
    target: str  # the path with its query
    headers: Message
    body: bytes

    @property
    def path(self):
        return urlsplit(self.target).path

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.target).query))


class Site:
    """``routes`` maps a path, with or without its query, or ``"*"``, to an answer. It may change later.

    An answer is text, bytes, a dict or list (sent as JSON), a Reply, or a function from a Visit to one of
    those. A function that should hang waits on ``site.closing``.
    """

    def __init__(self, routes=None, host="127.0.0.1"):
        self.routes = dict(routes or {})
        self.visits = []
        self.closing = threading.Event()
        self._server = _Server((host, 0), _Handler)
        self._server.site = self
        self.host, self.port = self._server.server_address

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()

    def url(self, target="/"):
        return f"http://{self.host}:{self.port}{target}"

    def hits(self, target):
        """How often this path, or this path with this query, was asked for."""
        return sum(target in (visit.target, visit.path) for visit in list(self.visits))

    def answer(self, visit):
        self.visits.append(visit)
        known = (self.routes[key] for key in (visit.target, visit.path, "*") if key in self.routes)
        answer = next(known, Reply("Not found", status=404))
        if callable(answer):
            answer = answer(visit)
        if isinstance(answer, dict | list):
            return Reply(json.dumps(answer), headers={"Content-Type": "application/json"})
        return answer if isinstance(answer, Reply) else Reply(answer)


class _Server(ThreadingHTTPServer):
    request_queue_size = 256


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with contextlib.suppress(ConnectionError):  # clients hang up, and tests kill them
            super().handle()

    def do_GET(self):
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        visit = Visit(self.command, self.path, self.headers, sent)
        reply = self.server.site.answer(visit)
        if reply.fault == "reset":
            self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            self.close_connection = True
            return
        body = reply.body.encode() if isinstance(reply.body, str) else reply.body
        kind = mimetypes.guess_type(visit.path)[0] or "text/html"
        charset = "; charset=utf-8" if isinstance(reply.body, str) else ""
        self.send_response(reply.status)
        headers = {"Content-Type": kind + charset, "Content-Length": len(body), **reply.headers}
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        if reply.fault == "cut":
            body, self.close_connection = body[: len(body) // 2], True
        if self.command != "HEAD":
            self.wfile.write(body)

    do_POST = do_HEAD = do_GET

    def log_message(self, *arguments):
        pass

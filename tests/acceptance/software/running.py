"""What the tests see of a running program, and how one is put behind a ``Site`` that logs its requests."""

import http.client
import socket
from contextlib import contextmanager
from dataclasses import dataclass

from tests.support import processes
from tests.support.site import Reply, Site

# The Site sends these itself.
_OWN_HEADERS = {"connection", "content-length", "date", "server", "transfer-encoding"}


@dataclass
class Software:
    site: Site  # its ``visits`` and ``hits`` are the requests of the present test
    records: list[dict]  # the truth, in the main list's order, with values as `extract` types them

    def url(self, target="/"):
        return self.site.url(target)

    def truth(self, *names):
        """The records with just these keys."""
        return [{name: record[name] for name in names} for record in self.records]

    def get(self, target, headers=None):
        """The body at this path, which must be there."""
        reply = request(self.site.port, "GET", target, headers or {})
        assert reply.status == 200, f"{target} gave {reply.status}"
        return reply.body


def request(port, method, target, headers, body=None):
    """One request to loopback, with no redirect followed."""
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=processes.DEADLINE)
    try:
        connection.request(method, target, body, headers)
        response = connection.getresponse()
        kept = {
            name.title(): text for name, text in response.getheaders() if name.lower() not in _OWN_HEADERS
        }
        return Reply(response.read(), response.status, kept)
    finally:
        connection.close()


@contextmanager
def behind_a_site(command, port, folder):
    """Start a server that listens on ``port``, and give a Site that passes every request on to it."""

    def pass_on(visit):
        return request(port, visit.method, visit.target, dict(visit.headers), visit.body or None)

    log = folder / "server.log"
    process = processes.start(command, log, cwd=folder, env=processes.environment())
    try:
        processes.wait_for(lambda: process.poll() is not None or _listens(port), "the server")
        assert process.poll() is None, log.read_text(encoding="utf-8")
        with Site({"*": pass_on}) as site:
            yield site
    finally:
        processes.kill(process)


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0

"""A server of a script's own, on loopback."""

import json
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit


class Server:
    def __init__(self, address: str) -> None:
        self.address = address
        parts = urlsplit(address)
        self._connection = HTTPConnection(parts.netloc)
        token = parts.query.removeprefix("token=")
        self._headers = {"Content-Type": "application/json", "Authorization": f"Bearer {token}"}

    def ask(self, path: str, body: object = None) -> bytes:
        """GET, or POST if there is a body."""
        sent = body if body is None or isinstance(body, bytes) else json.dumps(body)
        self._connection.request("GET" if sent is None else "POST", f"/api/{path}", sent, self._headers)
        reply = self._connection.getresponse()
        if reply.status >= 300:
            raise RuntimeError(reply.read().decode())
        return reply.read()


@contextmanager
def serving(binary: Path, data: Path | None = None) -> Iterator[Server]:
    """A new server, which remembers no model. Without a folder, its workspaces go when it does."""
    with tempfile.TemporaryDirectory() as temporary:
        line = [str(binary), "serve", "--port=0", f"--data-dir={data or temporary}"]
        with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as process:
            try:
                assert process.stdout is not None
                yield Server(process.stdout.readline().split()[1])
            finally:
                process.terminate()

"""A notification service on loopback."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

SECRET = "s3cret-topic"


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if "slow" in self.path:
            self.server.release.wait()
        status = self.server.statuses.pop(0) if self.server.statuses else 200
        self.server.attempts += 1
        if status == 200:
            self.server.received.append(body)
        self.send_response(status)
        self.send_header("Location", "/sign-in")
        self.end_headers()

    def do_GET(self):
        self.send_response(200)
        self.end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def alert_server():
    """It answers with each of `statuses` in turn, and then with success. `ntfy` and `json` are its addresses."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.received, server.statuses, server.attempts, server.release = [], [], 0, threading.Event()
        server.ntfy = f"ntfy://127.0.0.1:{server.server_port}/{SECRET}?mode=private"
        server.json = f"json://127.0.0.1:{server.server_port}/{SECRET}"
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        try:
            yield server
        finally:
            server.release.set()
            server.shutdown()

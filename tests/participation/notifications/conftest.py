import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from runtime.models import QueuedJob


@pytest.fixture
def server():
    """Stands in for a push or chat service on loopback. A `status` of None hangs."""
    state, done = SimpleNamespace(status=201, received=[]), threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            state.received.append(SimpleNamespace(headers=self.headers, body=body))
            if state.status is None:
                done.wait()
                return
            self.send_response(state.status)
            self.send_header("Location", "/elsewhere")
            self.end_headers()

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as listening:
        threading.Thread(target=listening.serve_forever, args=[0.01], daemon=True).start()
        state.url = f"http://127.0.0.1:{listening.server_port}/s3cret"
        yield state
        done.set()
        listening.shutdown()


@pytest.fixture
def service(server, monkeypatch):
    """The same, taken for a public host."""
    monkeypatch.setattr("directory.links.spider.fetching.public_ip", lambda host, port: host)
    return server


@pytest.fixture
def run_with_retries(run_jobs, monkeypatch):
    monkeypatch.setattr("participation.notifications.sending.SECONDS", 0.3)

    def run():
        for _ in range(4):
            QueuedJob.objects.filter(name__regex=r"\.(push|post_best)$").update(due_at=0)
            run_jobs()

    return run

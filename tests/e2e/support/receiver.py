"""The far end of the webhook."""
import http.client
import http.server
import queue
import threading
from typing import NamedTuple

from .program import TIMEOUT

NO_PROXY = {"no_proxy": "*"}


class QuietHandler(http.server.BaseHTTPRequestHandler):
    def body(self):
        return self.rfile.read(int(self.headers.get("Content-Length", 0)))

    def log_message(self, *arguments):
        pass


class LocalServer(http.server.ThreadingHTTPServer):
    def __init__(self, handler, port=0, **shared):
        """Its handlers find the keywords as its attributes."""
        vars(self).update(shared)
        super().__init__(("127.0.0.1", port), handler)
        threading.Thread(target=self.serve_forever, args=[0.01]).start()

    def close(self):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """The program may hang up at any moment."""


class Post(NamedTuple):
    status: int
    path: str
    headers: http.client.HTTPMessage
    body: bytes


class Handler(QuietHandler):
    def do_POST(self):
        is_replay = self.headers["Content-Type"] == "application/octet-stream"
        inbox = self.server.replays if is_replay else self.server.results
        post = Post(inbox.status, self.path, self.headers, self.body())
        inbox.posts.put(post)
        inbox.may_answer.wait(TIMEOUT)
        self.send_response(post.status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()


class Inbox:
    def __init__(self):
        self.status, self.posts, self.may_answer = 204, queue.Queue(), threading.Event()
        self.may_answer.set()

    def next(self):
        return self.posts.get(timeout=TIMEOUT)

    def next_taken(self):
        while (post := self.next()).status // 100 != 2:
            pass
        return post


class Receiver(LocalServer):
    def __init__(self, test):
        super().__init__(Handler, results=Inbox(), replays=Inbox())
        self.url = f"http://127.0.0.1:{self.server_port}/results"
        test.addCleanup(self.close)

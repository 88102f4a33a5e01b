"""A TCP relay on loopback that can be cut and restored, or can answer in its server's place."""

import math
import re
import select
import socket
import threading
from contextlib import suppress

_REQUEST = re.compile(rb"([A-Z]+ \S+) HTTP/1\.1\r\n")


def s3_error(status, code, **fields):
    """An S3 server's whole answer."""
    inner = "".join(f"<{name}>{text}</{name}>" for name, text in {"Code": code, **fields}.items())
    body = f"<Error>{inner}</Error>" if code else ""
    head = f"HTTP/1.1 {status} Refused\r\nContent-Length: {len(body)}\r\nConnection: close"
    return f"{head}\r\n\r\n{body}".encode()


class Relay:
    def __init__(self, target_port):
        self._target = ("127.0.0.1", target_port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.is_cut = False
        self.requests = []
        """The method and path of each HTTP GET that came."""
        self.all_requests = []
        """The same, of any method."""
        self.answer = lambda request: None
        """What to send back for a method and path, or None to pass the request on."""
        self.longest_answer = math.inf
        """A connection breaks once about this many bytes of one answer have passed."""
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                threading.Thread(target=self._carry, args=[near], daemon=True).start()

    def _carry(self, near):
        with suppress(OSError), near, socket.create_connection(self._target) as far:
            answered = 0
            while not self.is_cut and answered < self.longest_answer:
                for source in select.select([near, far], [], [], 0.1)[0]:
                    if not (data := source.recv(2**16)) or self.is_cut:
                        return
                    if source is near and (match := _REQUEST.match(data)):
                        answered = 0
                        if answer := self._own_answer(match[1].decode()):
                            near.sendall(answer)
                            # Closing with a body unread would reset the connection.
                            while near.recv(2**16):
                                pass
                            return
                    answered += len(data) * (source is far)
                    (far if source is near else near).sendall(data)

    def _own_answer(self, request):
        self.all_requests.append(request)
        if request.startswith("GET "):
            self.requests.append(request)
        return self.answer(request)

    def close(self):
        self.is_cut = True
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

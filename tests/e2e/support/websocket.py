"""The same client over a WebSocket, whose frames the library `websockets` makes and checks."""
import json

import msgpack
from websockets import client, frames, http11, uri

from .client import Client

# The class has had two names.
Protocol = getattr(client, "ClientProtocol", None) or client.ClientConnection


class WebSocketClient(Client):
    def __init__(self, port, match_id, text=True, headers=(), over=None, host=None, **options):
        super().__init__(port, greeting=b"", **options)
        if over:
            self.socket.close()
            self.socket = over
        self.text = text
        host = host or f"127.0.0.1:{port}"
        self.protocol = Protocol(uri.parse_uri(f"ws://{host}/v1/matches/{match_id}/stream"), max_size=None)
        self.events = []
        self.opcodes = set()
        request = self.protocol.connect()
        request.headers.update(dict(headers))
        self.protocol.send_request(request)
        self.flush()
        self.response = self.next_event()
        assert isinstance(self.response, http11.Response), self.response

    def flush(self):
        self.socket.sendall(b"".join(self.protocol.data_to_send()))

    def next_event(self):
        while not self.events:
            data = self.socket.recv(1 << 16)
            if not data:
                return None
            self.protocol.receive_data(data)
            self.events = self.protocol.events_received()
        return self.events.pop(0)

    def send(self, kind, **keys):
        if self.text:
            self.protocol.send_text(json.dumps({"type": kind, **keys}).encode())
        else:
            self.protocol.send_binary(msgpack.packb({"type": kind, **keys}))
        self.flush()

    def read_message(self):
        frame = self.next_event()
        if frame is None or frame.opcode == frames.Opcode.CLOSE:
            return None
        self.opcodes.add(frame.opcode.name)
        return json.loads(frame.data) if frame.opcode == frames.Opcode.TEXT else msgpack.unpackb(frame.data)

    @property
    def close_code(self):
        return self.protocol.close_rcvd.code

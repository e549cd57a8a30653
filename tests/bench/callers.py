"""Who calls on a shard in the soak, besides SSH and the load: its site, with readers and browsers,
and a program. And the chat service that the shard calls."""
import base64
import collections
import contextlib
import hashlib
import http.client
import json
import os
import random
import socket
import struct
import subprocess
import sys
import threading

from stage import CURSOR_ANSWER, CURSOR_QUESTION, PATIENCE_S, ROOT, Daemon, Failure

TEXT, BINARY, CLOSE, PING, PONG = 1, 2, 8, 9, 10  # the opcodes of RFC 6455
FINAL = MASKED = 0x80
ARROWS_AND_FIRE = (b"\x1b[A", b"\x1b[C", b"\x1b[D", b" ")
FRAMES_PER_KEY = 15
WORLDS_PER_ORDER = 10


class Site:
    def __init__(self, stage):
        self.daemon = Daemon(stage, "site.log", stage.bin / "hulldown-web", "--listen", "127.0.0.1:0",
                             "--server", stage.address, "--shard-data", stage.data)
        self.port = int(self.daemon.await_line(r"listening on TCP 127.0.0.1:(\d+)")[1])
        self.pages_read = 0

    def read(self, paths):
        """Returns those that didn't give status 200, with what they gave."""
        wrong = []
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port, PATIENCE_S)) as link:
            for path in paths:
                link.request("GET", path)
                reply = link.getresponse()
                reply.read()
                self.pages_read += 1
                if reply.status != 200:
                    wrong.append(f"{path} gave {reply.status}")
        return wrong


class Browser:
    """Plays through the site's socket as its page does, with a key now and then. It never redials."""

    def __init__(self, site, name, game, is_guest=False):
        self.name = name
        self.frames = 0
        self.farewell = ""
        self.writing = threading.Lock()
        self.socket = socket.create_connection(("127.0.0.1", site.port), PATIENCE_S)
        self.input = self.socket.makefile("rb")
        self.shake_hands(f"127.0.0.1:{site.port}", game)

        key = {} if is_guest else {"key": hashlib.sha256(name.encode()).hexdigest()}
        hello = {"type": "hello", "name": name, "columns": 120, "rows": 40, **key}
        self.send(TEXT, json.dumps(hello).encode())
        self.thread = threading.Thread(target=self.play, daemon=True)
        self.thread.start()

    def shake_hands(self, host, game):
        self.socket.sendall(
            f"GET /play/socket?go={game} HTTP/1.1\r\nHost: {host}\r\nOrigin: http://{host}\r\n"
            "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
            f"Sec-WebSocket-Key: {base64.b64encode(os.urandom(16)).decode()}\r\n\r\n".encode())
        status = self.input.readline().decode()
        http.client.parse_headers(self.input)
        if " 101 " not in status:
            raise Failure(f"the site answered {self.name} with '{status.strip()}'")

    def send(self, opcode, payload):
        """Of under 64 KiB. A mask of zeros changes nothing."""
        size = len(payload)
        length = bytes([MASKED | size]) if size < 126 else struct.pack("!BH", MASKED | 126, size)
        with self.writing:
            self.socket.sendall(bytes([FINAL | opcode]) + length + bytes(4) + payload)

    def receive(self):
        first, size = struct.unpack("BB", self.input.read(2))
        if size >= 126:
            size = int.from_bytes(self.input.read(2 if size == 126 else 8), "big")
        return first & ~FINAL, self.input.read(size)

    def play(self):
        with contextlib.suppress(OSError, struct.error):
            for opcode, payload in iter(self.receive, None):
                if opcode == CLOSE:
                    break
                if opcode == PING:
                    self.send(PONG, payload)
                elif opcode == BINARY:
                    self.show(payload)
                elif (message := json.loads(payload))["type"] == "end":
                    self.farewell = message["text"]

    def show(self, frame):
        self.frames += 1
        typed = CURSOR_ANSWER * frame.count(CURSOR_QUESTION)
        if self.frames % FRAMES_PER_KEY == 0:
            typed += random.choice(ARROWS_AND_FIRE)
        if typed:
            self.send(BINARY, typed)

    def is_running(self):
        return self.thread.is_alive()

    def leave(self, says_goodbye):
        with contextlib.suppress(OSError):
            if says_goodbye:
                self.send(CLOSE, b"")
            else:
                self.socket.shutdown(socket.SHUT_RDWR)
        self.thread.join(PATIENCE_S)
        self.input.close()
        self.socket.close()


class Program:
    """A `hulldown --bot` in the war, which drives about and fires."""

    def __init__(self, stage, name):
        self.name = name
        self.lines = collections.Counter()
        with open(stage.work / "program.log", "a") as log:
            self.process = stage.start(stage.bin / "hulldown", stage.address, "--name", name, "--bot",
                                       "--war", stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log,
                                       text=True)
        threading.Thread(target=self.play, daemon=True).start()

    def play(self):
        with contextlib.suppress(BrokenPipeError):
            for line in map(json.loads, self.process.stdout):
                self.lines[line["type"]] += 1
                if line["type"] == "left":
                    self.order({"do": "war"})
                elif line["type"] == "world" and self.lines["world"] % WORLDS_PER_ORDER == 0:
                    self.order({"do": "heading", "value": random.randrange(360)},
                               {"do": "speed", "value": 0.5}, {"do": "fire"})

    def order(self, *orders):
        print(*map(json.dumps, orders), sep="\n", file=self.process.stdin, flush=True)

    def is_running(self):
        return self.process.poll() is None


class Webhook:
    """The tests' chat service, which takes every post."""

    def __init__(self, stage):
        self.daemon = Daemon(stage, "webhook.log", sys.executable, ROOT / "tests/support/webhook_server.py")
        port = self.daemon.await_line(r"port (\d+)")[1]
        self.url = f"http://127.0.0.1:{port}/ok"

    def count_posts(self):
        return sum(line.startswith("/ok ") for _, line in self.daemon.lines)

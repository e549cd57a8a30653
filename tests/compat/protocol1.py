#!/usr/bin/python3 -B
"""A client of protocol 1 that shares no code with the programs. It stands for those that others
wrote from the first release's protocol page, so it never learns anything newer.

It logs in, chats, plays a round against a bot, and waits until that is saved.
Usage: tests/compat/protocol1.py HOST:PORT ASSET-FOLDER NAME
"""
import hashlib
import io
import os
import socket
import sys
import time
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent / "../support"))
import noise  # noqa: E402 (its folder must be on the path first)

HELLO, COOKIE, REPLY, FINISH = b"\x01", b"\x02", b"\x03", b"\x04"
LOGIN, CREATE_ROOM, ADD_BOT, START_MATCH, SAY = 1, 3, 9, 11, 13
WELCOME, GOODBYE, REFUSED, ROOM, CHAT, MATCH_BEGIN, SAVED, LAST_MESSAGE = 64, 65, 66, 68, 70, 72, 76, 85
ACKNOWLEDGEMENT, PING, PONG, CHALLENGE, RESPONSE, FAREWELL, SEGMENT, EXTENSION = (1 << n for n in range(8))
FRAME_SIZES = {ACKNOWLEDGEMENT: 3, PING: 2, PONG: 3, CHALLENGE: 8, RESPONSE: 8, FAREWELL: 1}
MAX_DATAGRAM_SIZE = 1100
MAX_SEGMENT_SIZE = 1000
COUNTER_MASK = 0x7FFF
EMPTY_WORLD = 7
REPEAT_S = 0.125


def fixed(value, size):
    return value.to_bytes(size, "little")


def read_fixed(source, size):
    return int.from_bytes(source.read(size), "little")


def seven_bits(value):
    return bytes([value]) if value < 0x80 else bytes([value & 0x7F | 0x80]) + seven_bits(value >> 7)


def read_seven_bits(source):
    byte = read_fixed(source, 1)
    return byte if byte < 0x80 else byte & 0x7F | read_seven_bits(source) << 7


def numbers(*values):
    return b"".join(seven_bits(2 * value) for value in values)


def read_numbers(source, count):
    return [read_seven_bits(source) // 2 for _ in range(count)]


def sized(data):
    """A text or a record."""
    return seven_bits(len(data)) + data


def read_sized(source):
    return source.read(read_seven_bits(source))


def expect(what, found, wanted):
    if found != wanted:
        sys.exit(f"{what}: found {found}, and not {wanted}")


class Connection:
    """It lasts seconds, so no counter wraps."""

    def __init__(self, host, port):
        self.socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self.socket.connect((host, port))
        self.socket.settimeout(REPEAT_S)
        self.counter = 0
        self.outgoing = self.incoming = b""
        self.acknowledged = self.received = 0
        self.next_send_s = 0
        self.epoch = self.snapshot = None

        handshake = noise.Handshake(True, b"hulldown 1", os.urandom(32), os.urandom(32))
        first = handshake.write()
        cookie = self.ask(HELLO + bytes(16) + first, COOKIE + first[:8])
        self.id = handshake.read(self.ask(HELLO + cookie + first, REPLY))
        self.finish = FINISH + self.id + handshake.write()
        self.sending_key, self.receiving_key = handshake.split()

    def receive(self):
        try:
            datagram = self.socket.recv(MAX_DATAGRAM_SIZE + 1)
        except TimeoutError:
            return b""
        expect("a datagram fits", len(datagram) <= MAX_DATAGRAM_SIZE, True)
        return datagram

    def ask(self, question, prefix):
        while True:
            self.socket.send(question)
            answer = self.receive()
            if answer.startswith(prefix):
                return answer[len(prefix):]

    def send_frames(self):
        flags, frames = ACKNOWLEDGEMENT, fixed(self.received, 3)
        segment = self.outgoing[self.acknowledged:][:MAX_SEGMENT_SIZE]
        if segment:
            flags |= SEGMENT
            frames += fixed(self.acknowledged, 3) + fixed(len(segment), 2) + segment
        if self.epoch is not None:
            clock_ms = int(time.monotonic() * 1000) & 0xFFFF
            no_baseline_or_orders = bytes(1)
            frames += fixed(self.epoch, 1) + fixed(clock_ms, 2) + no_baseline_or_orders

        if self.acknowledged == 0:
            self.socket.send(self.finish)
        header = self.id + fixed(self.counter, 2)
        self.socket.send(header + noise.seal(self.sending_key, self.counter, header, bytes([flags]) + frames))
        self.counter += 1

    def take_frames(self, datagram):
        counter = int.from_bytes(datagram[4:6], "little") & COUNTER_MASK
        source = io.BytesIO(noise.unseal(self.receiving_key, counter, datagram[:6], datagram[6:]))
        flags = read_fixed(source, 1)
        frames = {flag: read_fixed(source, size) for flag, size in FRAME_SIZES.items() if flags & flag}
        expect("a farewell", frames.get(FAREWELL), None)
        self.acknowledged = max(self.acknowledged, frames.get(ACKNOWLEDGEMENT, 0))

        if flags & SEGMENT:
            offset = read_fixed(source, 3)
            segment = source.read(read_fixed(source, 2))
            if offset <= self.received:
                lacking = segment[self.received - offset:]
                self.incoming += lacking
                self.received += len(lacking)
        if flags & EXTENSION:
            source.read(read_fixed(source, 1))
        self.snapshot = source.read() or self.snapshot

    def exchange(self):
        if time.monotonic() >= self.next_send_s:
            self.send_frames()
            self.next_send_s = time.monotonic() + REPEAT_S
        datagram = self.receive()
        if datagram.startswith(self.id):
            self.take_frames(datagram)

    def send(self, number, fields):
        self.outgoing += fixed(1 + len(fields), 2) + fixed(number, 1) + fields

    def await_message(self, wanted):
        while True:
            end = 2 + int.from_bytes(self.incoming[:2], "little")
            if len(self.incoming) < end:
                self.exchange()
                continue

            number, fields = self.incoming[2], io.BytesIO(self.incoming[3:end])
            self.incoming = self.incoming[end:]
            if number == wanted:
                return fields
            if number in (GOODBYE, REFUSED):
                sys.exit(f"refusal {read_numbers(fields, 1)}: {read_sized(fields).decode()}")
            expect(f"message {number} is of the first release", number <= LAST_MESSAGE, True)


def log_in(connection, assets, name):
    hashes = [hashlib.sha256(bytes(path.relative_to(assets)) + b"\0" + path.read_bytes()).digest()
              for path in sorted(assets.rglob("*")) if path.is_file()]
    connection.send(LOGIN, numbers(1) + sized(name) + numbers(len(hashes)) + b"".join(map(sized, hashes)))
    expect("the protocol's version", read_numbers(connection.await_message(WELCOME), 1), [1])


def create_room(connection, name):
    settings = [1, 2, 1, 5, 0]  # Deathmatch, vehicles, rounds, seconds a round, seconds of countdown
    connection.send(CREATE_ROOM, sized(name) + sized(numbers(*settings)))
    room = connection.await_message(ROOM)
    read_numbers(room, 1)  # its id
    room_name = read_sized(room)
    read_numbers(room, 1)  # its owner
    expect("the room's name", room_name, name)
    expect("the room's settings", read_numbers(io.BytesIO(read_sized(room)), len(settings)), settings)


def chat(connection, name):
    connection.send(SAY, sized(b"ahoy"))
    sender = text = None
    while sender != name:
        line = connection.await_message(CHAT)
        read_numbers(line, 3)  # ids
        sender = read_sized(line)
        read_numbers(line, 1)  # the time
        text = read_sized(line)
    expect("the line of chat", text, b"ahoy")


def play_a_round(connection, name):
    connection.send(ADD_BOT, numbers(0))
    connection.send(START_MATCH, numbers(1))
    connection.epoch, _you, vehicle_count = read_numbers(connection.await_message(MATCH_BEGIN), 3)
    expect("vehicles", vehicle_count, 2)

    saved = connection.await_message(SAVED)
    read_numbers(saved, 1)  # the round
    record = io.BytesIO(read_sized(saved))
    expect("the saved player", read_sized(record), name)
    _wins, _frags, _deaths, rounds = read_numbers(record, 4)
    expect("saved rounds", rounds, 1)
    expect("the last snapshot's baseline", connection.snapshot and connection.snapshot[0] & 7, EMPTY_WORLD)


def main(address, assets, name):
    host, port = address.split(":")
    connection = Connection(host, int(port))
    log_in(connection, Path(assets), name.encode())
    for step in (create_room, chat, play_a_round):
        step(connection, name.encode())


main(*sys.argv[1:])

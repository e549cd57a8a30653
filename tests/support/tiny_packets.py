"""Asks a gateway for help over a channel whose packets may hold only SIZE bytes.

Usage: tiny_packets.py PORT SIZE. It prints whatever comes before the gateway hangs up.
"""
import sys

import paramiko


class LenientTransport(paramiko.Transport):
    """Passes any packet size on, where paramiko would raise it to a sane one."""

    def _sanitize_packet_size(self, max_packet_size):
        return max_packet_size


def main():
    transport = LenientTransport(("127.0.0.1", int(sys.argv[1])))
    transport.start_client()
    transport.auth_interactive("tiny", lambda *_: [])
    channel = transport.open_session(max_packet_size=int(sys.argv[2]))
    channel.exec_command("help")
    while not channel.closed:
        transport.join(0.05)
    print(channel.makefile().read().decode())


main()

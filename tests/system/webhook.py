#!/usr/bin/env python3
"""A chat service on loopback: HTTP on 8000, HTTPS on 8443, and a name server that never answers.
It prints each post, and a line for each lookup. Usage: webhook.py CERTIFICATE KEY"""
import socket
import ssl
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread


class Hook(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        print(self.path, self.rfile.read(int(self.headers["Content-Length"])).decode(), flush=True)
        self.send_response(204)
        self.end_headers()


plain = HTTPServer(("127.0.0.1", 8000), Hook)
secure = HTTPServer(("127.0.0.1", 8443), Hook)
tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
tls.load_cert_chain(sys.argv[1], sys.argv[2])
secure.socket = tls.wrap_socket(secure.socket, server_side=True)
for server in plain, secure:
    Thread(target=server.serve_forever, daemon=True).start()

names = socket.socket(type=socket.SOCK_DGRAM)
names.bind(("127.0.0.1", 53))
print("listening", flush=True)
while names.recv(512):
    print("lookup", flush=True)

"""A chat service for the tests. It prints each request, and behaves as its path says."""
import http.server
import sys
import threading


class Handler(http.server.BaseHTTPRequestHandler):
    limited = set()

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"])).decode()
        print(self.path, self.headers["Content-Type"], body, file=sys.stderr, flush=True)
        manner = self.path.split("/")[1]
        if manner == "hung":
            threading.Event().wait()
        elif manner == "moved":
            self.answer(307, {"Location": "/ok/followed"})
        elif manner == "limited" and self.path not in self.limited:
            self.limited.add(self.path)
            self.answer(429, {}, b'{"retry_after": 2.5}')
        elif manner == "discord" and self.path not in self.limited:
            self.limited.add(self.path)
            self.answer(429, {"Retry-After": "2500"}, b'{"retry_after": 2500}')
        elif manner == "endless":
            self.answer(200, {})
            while True:
                self.wfile.write(b"x" * 65536)
        else:
            self.answer(500 if manner == "failing" else 204, {})

    def answer(self, status, headers, body=b""):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


class Server(http.server.ThreadingHTTPServer):
    def handle_error(self, request, client_address):
        pass


server = Server(("127.0.0.1", 0), Handler)
print("port", server.server_port, file=sys.stderr, flush=True)
server.serve_forever()

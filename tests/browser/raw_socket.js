// A WebSocket's client that does only what it is told, for what a browser would never do.

import { once } from "node:events";
import http from "node:http";

import { until } from "./servers.js";

export const [TEXT, BYTES] = [1, 2];

const FINAL = 0x80;
const MASKED = 0x80;
const TWO_BYTE_LENGTH = 126;

class RawSocket {
    heard = "";

    constructor(socket, early) {
        this.socket = socket;
        this.heard += early;
        socket.on("data", (bytes) => (this.heard += bytes));
        socket.on("error", () => socket.destroy());
    }

    /** With a mask of zeros. */
    send(opcode, payload) {
        const { length } = Buffer.from(payload);
        const size = length < TWO_BYTE_LENGTH ? [MASKED | length] : [MASKED | TWO_BYTE_LENGTH, length >> 8, length];
        this.socket.write(Buffer.concat([Buffer.from([FINAL | opcode, ...size, 0, 0, 0, 0]), Buffer.from(payload)]));
    }

    greet(fields) {
        this.send(TEXT, JSON.stringify({ type: "hello", columns: 80, rows: 24, ...fields }));
    }

    hears(words) {
        return until(() => this.heard.includes(words), () => `"${words}" in: ${this.heard}`);
    }

    isClosed() {
        return until(() => this.socket.destroyed);
    }
}

/** Gives the socket, or the status with which it was refused. */
export async function dial(site, headers = { Origin: site.url }) {
    const request = http.get(`${site.url}/play/socket`, {
        agent: false,
        headers: {
            Connection: "Upgrade",
            Upgrade: "websocket",
            "Sec-WebSocket-Version": "13",
            "Sec-WebSocket-Key": Buffer.alloc(16).toString("base64"),
            ...headers,
        },
    });
    const [response, socket, early] = await Promise.race([once(request, "upgrade"), once(request, "response")]);
    response.resume();
    return socket ? new RawSocket(socket, early) : response.statusCode;
}

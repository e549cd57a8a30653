// The socket to the game, which is opened again if it is lost. docs/browser.md has its messages.

const MAX_MESSAGE = 16384;
const SILENCE_MS = 25000; // the site sends a beat every 10 s
const RETRY_DELAYS_MS = [250, 1000, 2000, 4000, 8000, 15000, 15000, 15000];

/**
 * @typedef {{type: "end", reason: string, text: string, guest_code?: string}} Ending
 * @typedef {{type: "welcome", name: string} | {type: "download", name: string, contents: unknown}
 *           | {type: "beat"} | Ending} Message
 * @typedef {object} Listener
 * @property {() => object} greet gives the hello, each time that the socket opens
 * @property {(bytes: Uint8Array) => void} draw
 * @property {(message: Message) => void} hear after an ending, the connection is closed
 * @property {() => void} wait while it tries again
 */

export class Connection {
    /** @type {WebSocket | undefined} */
    #socket;
    #url;
    #listener;
    #timer = 0;
    #failures = 0;

    /**
     * @param {URL} url
     * @param {Listener} listener
     */
    constructor(url, listener) {
        this.#url = url;
        this.#listener = listener;
    }

    open() {
        this.close();
        this.#failures = 0;
        this.#dial();
    }

    close() {
        clearTimeout(this.#timer);
        if (this.#socket) {
            this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
            this.#socket.close();
            this.#socket = undefined;
        }
    }

    /** @param {string} text keys, of which only a paste can be too long */
    type(text) {
        this.#send(new TextEncoder().encode(text).subarray(0, MAX_MESSAGE));
    }

    /** @param {object} message */
    tell(message) {
        this.#send(JSON.stringify(message));
    }

    /** @param {string | Uint8Array} data */
    #send(data) {
        if (this.#socket?.readyState === WebSocket.OPEN) {
            this.#socket.send(data);
        }
    }

    /**
     * @param {number} delayMs
     * @param {() => void} action replaces whatever was planned
     */
    #plan(delayMs, action) {
        clearTimeout(this.#timer);
        this.#timer = setTimeout(action, delayMs);
    }

    #dial() {
        this.#socket = new WebSocket(this.#url);
        this.#socket.binaryType = "arraybuffer";
        this.#socket.onopen = () => this.tell(this.#listener.greet());
        this.#socket.onmessage = (event) => this.#take(event.data);
        this.#socket.onclose = () => this.#recover();
        this.#plan(SILENCE_MS, () => this.#recover());
    }

    /** A tab in the background would take the seat from the one that is being played in. */
    #dialOnceSeen() {
        if (document.hidden) {
            this.#plan(RETRY_DELAYS_MS[0], () => this.#dialOnceSeen());
        } else {
            this.#dial();
        }
    }

    /** @param {ArrayBuffer | string} data */
    #take(data) {
        this.#plan(SILENCE_MS, () => this.#recover());
        if (typeof data !== "string") {
            this.#listener.draw(new Uint8Array(data));
            return;
        }

        /** @type {Message} */
        const message = JSON.parse(data);
        if (message.type === "end" && message.reason === "restarting") {
            this.#recover();
            return;
        }

        if (message.type === "end") {
            this.close();
        }
        this.#failures = 0;
        this.#listener.hear(message);
    }

    #recover() {
        this.close();
        if (this.#failures === RETRY_DELAYS_MS.length) {
            const text = "The game can't be reached. Check your connection, and try again.";
            this.#listener.hear({ type: "end", reason: "lost", text });
            return;
        }

        // Spread out, so that a site that restarts isn't met by everyone at once.
        const delayMs = RETRY_DELAYS_MS[this.#failures++] * (1 + Math.random() / 2);
        this.#plan(delayMs, () => this.#dialOnceSeen());
        this.#listener.wait();
    }
}

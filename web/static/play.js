// The page that holds the game: it asks for a name, and then joins the terminal to the socket.

import { Connection } from "./connection.js";
import { obtainKey, recallName, rememberName } from "./identity.js";
import { Keyboard } from "./keyboard.js";
import { openScreen } from "./screen.js";
import { wireTouchPad } from "./touch-pad.js";

const RESET_TERMINAL = "\x1bc";

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
function part(id, kind) {
    const element = document.getElementById(id);
    if (!(element instanceof kind)) {
        throw new Error(`The page has no #${id}.`);
    }
    return element;
}

const game = part("game", HTMLElement);
const nameField = part("name", HTMLInputElement);
const ownPage = part("own-page", HTMLAnchorElement);
const renameButton = part("rename", HTMLButtonElement);
const enlargeButton = part("enlarge", HTMLButtonElement);

const key = obtainKey();
const terminal = await openScreen(part("screen", HTMLElement));
const connection = new Connection(socketUrl(), { greet, draw, hear, wait });
const keyboard = new Keyboard(terminal, (text) => connection.type(text));

function socketUrl() {
    const url = new URL(`/play/socket${location.search}`, location.href);
    url.protocol = location.protocol === "https:" ? "wss:" : "ws:";
    if (game.dataset.intent === "watch") {
        url.search = new URLSearchParams({ watch: game.dataset.target ?? "" }).toString();
    }
    return url;
}

/**
 * @param {"asking" | "connecting" | "playing"} state
 * @param {string} [words]
 */
function enter(state, words = "") {
    game.dataset.state = state;
    part("notice", HTMLElement).textContent = state === "asking" ? words : "";
    part("status", HTMLElement).textContent = state === "connecting" ? words : "";
    (state === "asking" ? nameField : terminal).focus();
}

function start() {
    ownPage.hidden = true;
    terminal.write(RESET_TERMINAL);
    enter("connecting", "Connecting…");
    connection.open();
}

function greet() {
    terminal.write(RESET_TERMINAL);
    return { type: "hello", name: nameField.value.trim(), key, columns: terminal.cols, rows: terminal.rows };
}

function wait() {
    enter("connecting", "The connection is down. Trying again…");
}

/** @param {Uint8Array} bytes */
function draw(bytes) {
    if (game.dataset.state !== "playing") {
        enter("playing");
    }
    terminal.write(bytes);
}

/** @param {string} name as the shard took it */
function welcome(name) {
    rememberName(name);
    nameField.value = name;
    ownPage.textContent = name;
    // A browser takes . and .. for folders. Full-width dots spell the same name.
    ownPage.href = `/players/${encodeURIComponent(name.replace(/^\.\.?$/, (dots) => "\uff0e".repeat(dots.length)))}`;
    ownPage.hidden = false;
}

/**
 * @param {string} name
 * @param {unknown} contents
 */
function download(name, contents) {
    const link = document.createElement("a");
    link.download = name;
    link.href = URL.createObjectURL(new Blob([JSON.stringify(contents, null, 1)], { type: "application/json" }));
    link.click();
    URL.revokeObjectURL(link.href);
}

/** @param {import("./connection.js").Message} message */
function hear(message) {
    if (message.type === "welcome") {
        welcome(message.name);
    } else if (message.type === "download") {
        download(message.name, message.contents);
    } else if (message.type === "end") {
        const advice = message.guest_code ? ` To claim your name later, keep this code: ${message.guest_code}` : "";
        enter("asking", message.text + advice);
    }
}

terminal.onData((text) => connection.type(text));
terminal.onResize(({ cols, rows }) => connection.tell({ type: "resize", columns: cols, rows }));
wireTouchPad(part("pad", HTMLElement), keyboard);

part("gate", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    start();
});

renameButton.addEventListener("click", () => {
    connection.close();
    enter("asking", "Each name has its own results, and you can come back to this one.");
    nameField.select();
});

enlargeButton.hidden = !document.fullscreenEnabled;
enlargeButton.addEventListener("click", () => {
    terminal.focus();
    return document.fullscreenElement ? document.exitFullscreen() : game.requestFullscreen();
});

// Tab is the game's, so this is the way out by keyboard.
document.addEventListener("keydown", (event) => {
    if (event.key === "F2" && game.dataset.state !== "asking") {
        (document.activeElement === terminal.textarea ? renameButton : terminal).focus();
    }
});

part("keyed", HTMLElement).hidden = key === undefined;
part("keyless", HTMLElement).hidden = key !== undefined;
part("fields", HTMLFieldSetElement).disabled = false;
nameField.value = recallName();
if (nameField.value === "") {
    enter("asking");
} else {
    start();
}

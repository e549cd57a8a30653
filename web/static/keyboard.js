// Speaks the kitty keyboard protocol for xterm.js, so that the game hears of keys being let go.
// While the game wants text, xterm.js has the keys, with their dead keys and input methods.

const REPORTS_EVENTS = 2;
const [PRESS, REPEAT, RELEASE] = [1, 2, 3];
const [SHIFT, ALT, CONTROL] = [1, 2, 4];

/** @type {Record<string, [number: number, final: string] | undefined>} */
const NAMED_KEYS = {
    Escape: [27, "u"],
    Enter: [13, "u"],
    Tab: [9, "u"],
    Backspace: [127, "u"],
    ArrowUp: [1, "A"],
    ArrowDown: [1, "B"],
    ArrowRight: [1, "C"],
    ArrowLeft: [1, "D"],
    Home: [1, "H"],
    End: [1, "F"],
    Insert: [2, "~"],
    Delete: [3, "~"],
    PageUp: [5, "~"],
    PageDown: [6, "~"],
    F1: [11, "~"],
};

/** With Ctrl, the game has these letters and the browser has the rest. */
const CONTROL_LETTERS = { playing: ["c", "y", "n"], typing: ["c", "y", "n", "a", "e", "u"] };

/**
 * @typedef {{key: string, code: string, shiftKey?: boolean}} Key
 * @typedef {(stroke: number) => string} Spelling
 */

/** @param {Key} key @returns {string} the letter or digit at its place on a US keyboard, or "" */
function placeOf(key) {
    return /^(?:Key|Digit)(.)$/.exec(key.code)?.[1].toLowerCase() ?? "";
}

/** @param {Key} key */
function letterOf(key) {
    return /^[a-z]$/i.test(key.key) ? key.key.toLowerCase() : placeOf(key);
}

/**
 * @param {Key} key
 * @param {number} modifiers
 * @returns {Spelling | undefined}
 */
function spell(key, modifiers) {
    const named = NAMED_KEYS[key.key];
    if (named) {
        return (stroke) => `\x1b[${named[0]};${modifiers + 1}:${stroke}${named[1]}`;
    }

    const character = [...key.key].length === 1 ? key.key : placeOf(key);
    if (character === "") {
        return undefined;
    }

    const text = character.codePointAt(0);
    const codes = [character.toLowerCase().codePointAt(0), text, placeOf(key).codePointAt(0)];
    return (stroke) => `\x1b[${codes.join(":")};${modifiers + 1}:${stroke};${text}u`;
}

export class Keyboard {
    #terminal;
    #send;
    #flags = 0;

    /**
     * By place. A release is spelled as its press was, whatever Shift has done since.
     * @type {Map<string, Spelling>}
     */
    #held = new Map();

    /**
     * @param {import("@xterm/xterm").Terminal} terminal which must be open
     * @param {(text: string) => void} send
     */
    constructor(terminal, send) {
        this.#terminal = terminal;
        this.#send = send;

        /** @type {Record<string, (flags: number) => void>} */
        const requests = {
            ">": (flags) => this.#setFlags(flags),
            "=": (flags) => this.#setFlags(flags),
            "<": () => this.#setFlags(0),
            "?": () => send(`\x1b[?${this.#flags}u`),
        };
        for (const [prefix, obey] of Object.entries(requests)) {
            terminal.parser.registerCsiHandler({ prefix, final: "u" }, ([flags]) => {
                obey(Number(flags));
                return true;
            });
        }

        terminal.attachCustomKeyEventHandler((event) => this.#take(event));
        terminal.textarea?.addEventListener("blur", () => this.#releaseAll());
        this.#setFlags(0);
    }

    get #isTyping() {
        return (this.#flags & REPORTS_EVENTS) === 0;
    }

    /**
     * @param {Key} key
     * @param {number} [modifiers]
     * @returns {boolean} whether the game has a name for it
     */
    press(key, modifiers = key.shiftKey ? SHIFT : 0) {
        const held = this.#held.get(key.code);
        const spelling = held ?? spell(key, modifiers);
        if (!spelling) {
            return false;
        }

        if (!this.#isTyping) {
            this.#held.set(key.code, spelling);
        }
        this.#send(spelling(held ? REPEAT : PRESS));
        return true;
    }

    /** @param {string} code */
    release(code) {
        const spelling = this.#held.get(code);
        if (spelling) {
            this.#held.delete(code);
            this.#send(spelling(RELEASE));
        }
    }

    #releaseAll() {
        for (const code of this.#held.keys()) {
            this.release(code);
        }
    }

    /** @param {number} flags */
    #setFlags(flags) {
        this.#flags = flags;
        this.#held.clear();

        // A phone shows its own keyboard only for a text field.
        const wantsText = flags !== 0 && this.#isTyping;
        this.#terminal.textarea?.setAttribute("inputmode", wantsText ? "text" : "none");
    }

    /** @param {KeyboardEvent} event @returns {boolean} whether it stands for Ctrl and a letter */
    #isGamesChord(event) {
        const letter = letterOf(event);
        if (event.metaKey || event.shiftKey || (letter === "c" && this.#terminal.hasSelection())) {
            return false;
        }

        // Browsers keep Ctrl-N from pages, so Alt answers the game's questions too.
        if (event.altKey) {
            return !event.ctrlKey && /^[yn]$/.test(this.#isTyping ? event.key : letter);
        }
        return CONTROL_LETTERS[this.#isTyping ? "typing" : "playing"].includes(letter);
    }

    /** @param {KeyboardEvent} event @returns {boolean} whether xterm.js is to handle it */
    #take(event) {
        if (event.type === "keyup") {
            this.release(event.code);
        }
        if (event.type !== "keydown") {
            return this.#isTyping;
        }

        // macOS reports no releases while Command is down.
        if (event.metaKey) {
            this.#releaseAll();
        }

        const hasModifier = event.ctrlKey || event.altKey || event.metaKey;
        if (hasModifier && !event.getModifierState("AltGraph")) {
            if (this.#isGamesChord(event)) {
                this.press({ key: letterOf(event), code: event.code }, CONTROL);
                event.preventDefault();
            } else if (event.key === "Backspace" && this.#isTyping) {
                this.press(event, ALT); // a word, since Ctrl-W would close the tab
            }
            return false;
        }

        const isBrowsers = /^F([2-9]|\d\d)$/.test(event.key) || (event.shiftKey && event.key === "Insert");
        if (isBrowsers || this.#isTyping) {
            return !isBrowsers;
        }
        if (this.press(event)) {
            event.preventDefault();
        }
        return false;
    }
}

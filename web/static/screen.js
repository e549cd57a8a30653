// The terminal, with its font, at the largest size of type that leaves the game enough cells.

import { FitAddon } from "./addon-fit.mjs";
import { Terminal } from "./xterm.mjs";

const FONT = '"Hulldown Mono"';
const CELL_WIDTH_EM = 1233 / 2048;
const SLACK_PIXELS = 0.02; // since xterm.js rounds a cell's width down
const USUAL_CELL_PX = 10;

/** Cells narrow so far for the size that plays well, and further for the least that works. */
const GOALS = [
    { columns: 80, rows: 24, narrowestPx: 6 },
    { columns: 60, rows: 20, narrowestPx: 3 },
];

/** WebGL that is done in software is slower than drawing with elements. */
function hasGraphicsCard() {
    const canvas = document.createElement("canvas");
    const context = canvas.getContext("webgl2", { failIfMajorPerformanceCaveat: true });
    context?.getExtension("WEBGL_lose_context")?.loseContext();
    return context !== null;
}

/** @param {Terminal} terminal */
async function accelerate(terminal) {
    const { WebglAddon } = await import("./addon-webgl.mjs");
    const addon = new WebglAddon();
    addon.onContextLoss(() => addon.dispose());
    terminal.loadAddon(addon);
}

/**
 * A cell is a whole number of the device's pixels wide, or blocks would have seams between them.
 * @param {Terminal} terminal
 * @param {FitAddon} fitter
 */
function fit(terminal, fitter) {
    let pixels = Math.round(USUAL_CELL_PX * devicePixelRatio);
    const setType = () => (terminal.options.fontSize = (pixels + SLACK_PIXELS) / devicePixelRatio / CELL_WIDTH_EM);
    setType();
    for (const goal of GOALS) {
        const isCramped = () => {
            const room = fitter.proposeDimensions();
            return room !== undefined && (room.cols < goal.columns || room.rows < goal.rows);
        };
        while (pixels > goal.narrowestPx * devicePixelRatio && isCramped()) {
            pixels--;
            setType();
        }
    }
    fitter.fit();
}

/**
 * @param {HTMLElement} element which the terminal fills from then on
 * @returns {Promise<Terminal>}
 */
export async function openScreen(element) {
    // xterm.js measures its cells only once.
    await Promise.allSettled(["normal", "bold"].map((weight) => document.fonts.load(`${weight} 1em ${FONT}`)));

    const terminal = new Terminal({
        fontFamily: `${FONT}, monospace`,
        scrollback: 0,
        drawBoldTextInBrightColors: false,
        theme: { background: "#000000", black: "#000000", foreground: "#d0d0d0" },
    });
    const fitter = new FitAddon();
    terminal.loadAddon(fitter);
    terminal.open(element);
    terminal.textarea?.setAttribute("aria-label", "The game. Press F2 to move out of it.");
    if (hasGraphicsCard()) {
        await accelerate(terminal).catch((error) => console.warn("Drawing without WebGL:", error));
    }

    // The right button is the game's, and with Shift the browser's.
    element.addEventListener("contextmenu", (event) => {
        if (!event.shiftKey && terminal.modes.mouseTrackingMode !== "none") {
            event.preventDefault();
        }
    });

    fit(terminal, fitter);
    new ResizeObserver(() => fit(terminal, fitter)).observe(element);
    return terminal;
}

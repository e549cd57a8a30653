// Buttons that stand for keys, for as long as a finger is on them.

/**
 * @param {HTMLElement} pad whose buttons each have a `data-key`
 * @param {import("./keyboard.js").Keyboard} keyboard
 */
export function wireTouchPad(pad, keyboard) {
    for (const button of pad.querySelectorAll("button")) {
        const key = { key: button.dataset.key ?? "", code: `Touch${button.dataset.key}` };
        button.addEventListener("pointerdown", (event) => {
            button.setPointerCapture(event.pointerId);
            button.classList.add("held");
            keyboard.press(key);
        });
        button.addEventListener("lostpointercapture", () => {
            button.classList.remove("held");
            keyboard.release(key.code);
        });
    }

    // The terminal keeps the focus, and a long press opens no menu.
    for (const type of ["mousedown", "contextmenu"]) {
        pad.addEventListener(type, (event) => event.preventDefault());
    }
}

// What this browser remembers of its player: a name, and the random key that claims it.

const KEY_ITEM = "hulldown.key";
const NAME_ITEM = "hulldown.name";
const KEY_SIZE = 32;

/**
 * A key that can't be kept would claim a name for nobody, so without storage there is none.
 * @returns {string | undefined} in hexadecimal
 */
export function obtainKey() {
    try {
        if (!/^[0-9a-f]{64}$/.test(localStorage.getItem(KEY_ITEM) ?? "")) {
            const bytes = crypto.getRandomValues(new Uint8Array(KEY_SIZE));
            const digits = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0"));
            localStorage.setItem(KEY_ITEM, digits.join(""));
        }
        return localStorage.getItem(KEY_ITEM) ?? undefined;
    } catch {
        return undefined;
    }
}

export function recallName() {
    try {
        return localStorage.getItem(NAME_ITEM) ?? "";
    } catch {
        return "";
    }
}

/** @param {string} name */
export function rememberName(name) {
    try {
        localStorage.setItem(NAME_ITEM, name);
    } catch {
        // The next visit asks again.
    }
}

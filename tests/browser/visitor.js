// Someone with a browser of their own, whose pages are checked for what no page may do.

import assert from "node:assert/strict";
import { createRequire } from "node:module";

import { until } from "./servers.js";

const { chromium } = createRequire(new URL("../../web/", import.meta.url))("playwright-core");

export const DESKTOP = { viewport: { width: 1100, height: 700 } };
export const PHONE = { viewport: { width: 360, height: 640 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };

/** Without WebGL the terminal is made of elements, which can be read. */
export function launchBrowser() {
    return chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu", "--disable-3d-apis"] });
}

export class Tab {
    constructor(page) {
        this.page = page;
    }

    async enter(name) {
        await this.page.getByLabel("Your name").fill(name);
        await this.press("Enter");
    }

    press(key) {
        return this.page.keyboard.press(key);
    }

    async command(words) {
        await this.press("/");
        await this.page.locator("textarea[inputmode=text]").waitFor({ state: "attached" });
        await this.page.keyboard.type(words);
        await this.shows(new RegExp(`/${words}`));
        await this.press("Enter");
    }

    rows() {
        return this.page.locator(".xterm-rows > div").allTextContents();
    }

    async screen() {
        return (await this.rows()).join("\n").replaceAll("\u00a0", " ");
    }

    /** Waits for the terminal to match. */
    shows(pattern) {
        return until(
            async () => pattern.exec(await this.screen()),
            async () => `${pattern} in:\n${await this.screen()}\n${await this.page.innerText("#notice")}`,
        );
    }

    /** Each frame replaces the terminal's elements, so finding and measuring one is a single step. */
    async click(word) {
        const box = await until(() =>
            this.page.evaluate((wanted) => {
                const spans = [...document.querySelectorAll(".xterm-rows span")];
                return spans.find((span) => span.textContent.includes(wanted))?.getBoundingClientRect().toJSON();
            }, word),
        );
        await this.page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
    }

    /** Waits for words on the page around it. */
    says(words) {
        return this.page.getByText(words).waitFor();
    }
}

export class Visitor {
    #faults = [];

    constructor(context, site) {
        this.context = context;
        this.site = site;
    }

    async open(path) {
        const page = await this.context.newPage();
        const checkAddress = (url) => {
            if (new URL(url).host !== new URL(this.site.url).host || /[0-9a-f]{64}/.test(url)) {
                this.#faults.push(`A request for ${url}`);
            }
        };
        page.on("request", (request) => checkAddress(request.url()));
        page.on("websocket", (socket) => checkAddress(socket.url()));
        page.on("pageerror", (error) => this.#faults.push(error.stack));
        page.on("console", (message) => {
            if (message.text().includes("Content Security Policy")) {
                this.#faults.push(message.text());
            }
        });
        await page.goto(this.site.url + path);
        return new Tab(page);
    }

    async leave(title) {
        const folder = process.env.HULLDOWN_TEST_PICTURES;
        for (const [index, page] of folder ? this.context.pages().entries() : []) {
            await page.screenshot({ path: `${folder}/${title.replace(/\W+/g, "-")}-${index}.png` });
        }
        await this.context.close();
        assert.deepEqual(this.#faults, []);
    }
}

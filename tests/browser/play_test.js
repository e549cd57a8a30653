// The game in a browser, against real servers. Each test has its own players and rooms.

import assert from "node:assert/strict";
import fs from "node:fs";
import { after, before, describe, test } from "node:test";

import { BYTES, dial, TEXT } from "./raw_socket.js";
import { build, Servers, until } from "./servers.js";
import { DESKTOP, launchBrowser, PHONE, Visitor } from "./visitor.js";

const SHARD_SCREEN = /Hunt.*Brawl.*Tanks/s;
const HELM = / \d{3}→\d{3} /; // a heading, and the one that is ordered
const UNDER_WAY = /\d→[1-9]\d*\D+\d{3}→/;

const servers = new Servers();
let browser;

/** As `test`, but its body is given a function that makes visitors. */
function visit(title, body) {
    test(title, async () => {
        const visitors = [];
        try {
            await body(async (device = DESKTOP, site = servers.site) => {
                visitors.push(new Visitor(await browser.newContext(device), site));
                return visitors.at(-1);
            });
        } finally {
            await Promise.all(visitors.map((visitor, index) => visitor.leave(`${title} ${index}`)));
        }
    });
}

async function arrive(visitor, name, path = "/play", sight = SHARD_SCREEN) {
    const tab = await visitor.open(path);
    await tab.enter(name);
    await tab.shows(sight);
    return tab;
}

/** Alone in a room, where nothing shoots back. */
async function setSail(visitor, name) {
    const tab = await arrive(visitor, name, `/play?room=${name}`, /Start/);
    await tab.press("s");
    await tab.shows(HELM);
    return tab;
}

/** Keys are lost on a sunk vessel, or on a screen that is left from the last connection. */
function getUnderWay(tab) {
    return until(async () => {
        await tab.page.keyboard.up("ArrowUp");
        await tab.page.keyboard.down("ArrowUp");
        return UNDER_WAY.test(await tab.screen());
    });
}

describe("the game in a browser", { concurrency: 3 }, () => {
    before(async () => {
        [browser] = await Promise.all([launchBrowser(), servers.start()]);
    });

    after(async () => {
        try {
            await browser.close();
            await servers.site.stop();
        } finally {
            await servers.close();
        }
    });

    // First, since it mostly waits.
    test("players are bounded in all and by address, and a silent one makes room", async () => {
        const site = await servers.startSite("--max-players", "2", "--max-per-address", "4", "--proxy-from", "127.0.0.1");
        const from = (address) => dial(site, { Origin: site.url, "X-Forwarded-For": address });
        const silent = await from("192.0.2.1");
        await (await from("192.0.2.1")).hears("from your address");
        await from("192.0.2.2");
        await (await from("192.0.2.3")).hears("as many players as it can take");

        await silent.hears("took too long");
        await silent.isClosed();
        const next = await from("192.0.2.1");
        next.greet({ name: "next" });
        await next.hears("welcome");
        await site.stop();
    });

    visit("a newcomer shares a match with an SSH player, and finds it and its replay", async (newVisitor) => {
        servers.ssh("sam", "quick", "brawl");
        const room = await until(() => servers.player("sam")?.room);
        const visitor = await newVisitor();
        const tab = await arrive(visitor, "Zoë", "/play?go=brawl", HELM);
        assert.equal(servers.player("Zoë").room, room);
        await getUnderWay(tab);

        servers.admin("close_room", room);
        const api = `${servers.site.url}/api/players/Zoë`;
        await until(async () => (await (await fetch(api)).json()).rounds > 0);
        await until(() => servers.query("SELECT way FROM player_visits WHERE name = 'Zoë'") === "web");
        const match = servers.admin("matches").find((each) => each.players === 2);
        await tab.page.goto(`${servers.site.url}/players/Zoë`);
        await tab.page.click(`a[href="/matches/${match.id}"]`);
        await tab.page.waitForSelector('a[href="/players/sam"]');
        await until(async () => (await fetch(`${servers.site.url}/replays/${match.id}`)).ok);
        await tab.page.click(`a[href="/play?replay=${match.id}"]`);
        await tab.shows(/\d:\d\d.*\d:\d\d/);
    });

    visit("a key acts for as long as it is held, and a lost focus lets it go", async (newVisitor) => {
        const tab = await setSail(await newVisitor(), "holder");
        await tab.page.keyboard.down("ArrowLeft");
        await tab.shows(/→<<</);
        await tab.page.keyboard.up("ArrowLeft");
        await tab.shows(HELM);

        await tab.page.keyboard.down("ArrowRight");
        await tab.shows(/→>>>/);
        await tab.press("F2");
        assert.equal(await tab.page.locator(":focus").innerText(), "Change name");
        await tab.shows(HELM);
    });

    visit("a reload and a restart of the site return to the seat", async (newVisitor) => {
        const site = await servers.startSite();
        const tab = await setSail(await newVisitor(DESKTOP, site), "stayer");
        await tab.page.reload();
        await tab.shows(HELM);

        await site.stop();
        await tab.says("Trying again");
        const next = await servers.startSite("--listen", `127.0.0.1:${site.port}`);
        await getUnderWay(tab);
        await next.stop();
    });

    visit("a key claims its name against another browser, until a code links that", async (newVisitor) => {
        const owner = await arrive(await newVisitor(), "ada");
        const other = await arrive(await newVisitor(), "ada", "/play", /claimed by/);
        await owner.press("k");
        const [, code] = await owner.shows(/Your code is (\S+)\./);

        await other.press("c");
        await other.shows(/Link code/);
        await other.page.keyboard.type(`${code}\n`);
        await other.shows(SHARD_SCREEN);
        await owner.shows(/somewhere else/);
    });

    visit("text, pastes, other layouts, the mouse and a new size reach the game", async (newVisitor) => {
        const tab = await arrive(await newVisitor(), "typist");
        const field = tab.page.locator("textarea");
        for (const type of ["keydown", "keyup"]) {
            await field.dispatchEvent(type, { key: "е", code: "KeyT" });
        }
        await tab.page.locator("textarea[inputmode=text]").waitFor({ state: "attached" });
        await tab.page.keyboard.type("Ahoy, é ");
        await field.evaluate((element) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", "<b>pasted</b>");
            element.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
        });
        await tab.press("Enter");
        await tab.shows(/typist.*Ahoy, é <b>pasted<\/b>/);

        await tab.page.setViewportSize({ width: 1400, height: 700 });
        await until(async () => (await tab.rows()).some((row) => row.trimEnd().length > 125));
        await tab.click("Options");
        await tab.shows(/Characters/);
    });

    visit("a question names keys that the browser lets through, and a click answers it", async (newVisitor) => {
        const tab = await arrive(await newVisitor(), "wanted");
        const suitor = await arrive(await newVisitor(), "suitor");

        await suitor.command("party wanted");
        await tab.shows(/invites you.*Alt-Y Yes +Alt-N No/);
        await tab.click("Alt-Y");
        await suitor.shows(/wanted has joined/);
    });

    visit("a player's data comes as a download", async (newVisitor) => {
        const tab = await arrive(await newVisitor(), "asker");
        await tab.press("p");
        await tab.shows(/What this shard keeps/);
        const [download] = await Promise.all([tab.page.waitForEvent("download"), tab.press("e")]);
        assert.match(JSON.stringify(JSON.parse(fs.readFileSync(await download.path()))), /asker/);
    });

    visit("a phone steers by touch, and another watches", async (newVisitor) => {
        const player = await setSail(await newVisitor(PHONE), "thumbs");
        const { x, y } = await player.page.getByRole("button", { name: "Left" }).boundingBox();
        const finger = await player.page.context().newCDPSession(player.page);
        await finger.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: x + 20, y: y + 20 }] });
        await player.shows(/→<<</);
        await finger.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
        await player.shows(HELM);

        const watcher = await arrive(await newVisitor(PHONE), "onlooker", "/watch/thumbs", /Watching/);
        assert.ok((await watcher.rows()).length >= 20);
        assert.ok((await watcher.page.locator(".xterm-screen").boundingBox()).width <= PHONE.viewport.width);
    });

    visit("a returning visitor is not asked again, and can change their name", async (newVisitor) => {
        const visitor = await newVisitor();
        const first = await visitor.open("/play");
        await first.enter("<b>");
        await first.says("A name has 1 to 20");
        await first.enter("early");
        await first.shows(SHARD_SCREEN);

        const second = await visitor.open("/play");
        await first.shows(/somewhere else/);
        await second.page.getByRole("button", { name: "Change name" }).click();
        await second.enter("late");
        await until(() => servers.player("late"));
    });

    visit("without storage a visitor is a guest", async (newVisitor) => {
        const visitor = await newVisitor();
        await visitor.context.addInitScript(() => delete window.localStorage);
        const tab = await visitor.open("/play");
        await tab.says("you come in as a guest");
        await tab.enter("drifter");
        await tab.shows(/Guest code/);
    });

    visit("a page that can't play says why", async (newVisitor) => {
        const plain = await newVisitor({ ...DESKTOP, javaScriptEnabled: false });
        assert.match(await (await plain.open("/play")).page.innerText("form"), /needs JavaScript/);
        await (await plain.open("/play?go=golf")).says("no such game");

        const files = `${servers.folder}/files`;
        fs.mkdirSync(files);
        for (const folder of ["static", "templates"]) {
            fs.symlinkSync(`${build}/share/hulldown/web/${folder}`, `${files}/${folder}`);
        }
        const bare = await newVisitor(DESKTOP, await servers.startSite("--files", files));
        await (await bare.open("/play")).says("built without xterm.js");
    });

    test("only the site's own pages may open its socket", async () => {
        const { port } = servers.site;
        for (const Origin of ["http://example.invalid", "null", `http://127.0.0.1:${port}0`]) {
            assert.equal(await dial(servers.site, { Origin }), 403);
        }
        assert.equal(await dial(servers.site, {}), 403);
    });

    test("a bad hello, a long message and a flood each end their connection", async () => {
        const [garbled, badKey, long, flood] = await Promise.all([1, 2, 3, 4].map(() => dial(servers.site)));
        garbled.send(TEXT, "[");
        badKey.greet({ name: "short", key: "00" });
        long.greet({ name: "long" });
        long.send(BYTES, Buffer.alloc(16385));
        flood.greet({ name: "flood" });
        for (let i = 0; i < 64; i++) {
            flood.send(BYTES, Buffer.alloc(16384));
        }

        await Promise.all([garbled.hears("Reload"), badKey.hears("Reload"), flood.hears("far more")]);
        await Promise.all([garbled, badKey, long, flood].map((socket) => socket.isClosed()));
    });
});

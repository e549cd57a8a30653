// A real shard, with its SSH gateway and its site, on loopback and in a folder of their own.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MS = 30000;
const POLL_MS = 20;

export const build = process.env.HULLDOWN_BUILD;

/** Returns what `look` gives, once that is something. */
export async function until(look, describe = () => String(look)) {
    for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(POLL_MS)) {
        const found = await look();
        if (found) {
            return found;
        }
    }
    assert.fail(`Waited in vain for ${await describe()}`);
}

class Program {
    output = "";

    constructor(command, args, env) {
        this.child = spawn(command, args, { env: { ...process.env, ...env } });
        this.ended = once(this.child, "close");
        for (const stream of [this.child.stdout, this.child.stderr]) {
            stream.on("data", (bytes) => (this.output += bytes));
        }
    }

    says(pattern) {
        return until(() => pattern.exec(this.output), () => `${pattern} in:\n${this.output}`);
    }

    /** A sanitizer's finding is an exit status. */
    async stop() {
        this.child.kill();
        const [status] = await this.ended;
        assert.equal(status, 0, this.output);
    }
}

export class Servers {
    folder = fs.mkdtempSync(path.join(os.tmpdir(), "hulldown-"));
    #data = path.join(this.folder, "shard");
    #programs = [];

    #start(command, args) {
        const env = { HOME: this.folder, XDG_DATA_HOME: this.folder, TERM: "xterm-256color" };
        this.#programs.push(new Program(command, args, env));
        return this.#programs.at(-1);
    }

    async #serve(name, args) {
        const server = this.#start(path.join(build, "bin", name), args);
        server.port = (await server.says(/listening on (?:UDP|TCP) 127\.0\.0\.1:(\d+)/))[1];
        return server;
    }

    get #shardFlags() {
        return ["--server", `127.0.0.1:${this.shard.port}`, "--gateway-key", `${this.#data}/gateway.key`];
    }

    async start() {
        const settings = ["quick_wait=0", "freeze_time=0", "metrics_listen=127.0.0.1:0"];
        const flags = settings.flatMap((setting) => ["--set", setting]);
        this.shard = await this.#serve("shardd", ["--data", this.#data, "--listen", "127.0.0.1:0", ...flags]);
        [this.gateway, this.site] = await Promise.all([
            this.#serve("hulldown-sshd", ["--listen", "127.0.0.1:0", "--workers", "1", ...this.#shardFlags]),
            this.startSite(),
        ]);
    }

    /** A later flag overrides an earlier one. */
    async startSite(...flags) {
        const usual = ["--listen", "127.0.0.1:0", "--shard-data", this.#data, ...this.#shardFlags];
        const site = await this.#serve("hulldown-web", [...usual, ...flags]);
        site.url = `http://127.0.0.1:${site.port}`;
        return site;
    }

    ssh(name, ...command) {
        const options = ["StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null", "PubkeyAuthentication=no"];
        const flags = ["-tt", "-F", "/dev/null", ...options.flatMap((option) => ["-o", option])];
        return this.#start("ssh", [...flags, "-p", this.gateway.port, "-l", name, "127.0.0.1", ...command]);
    }

    admin(...command) {
        const args = ["--data", this.#data, "--json", ...command];
        return JSON.parse(execFileSync(path.join(build, "bin", "shardctl"), args));
    }

    query(sql) {
        return String(execFileSync("sqlite3", ["-readonly", path.join(this.#data, "shard.db"), sql])).trim();
    }

    /** As `shardctl players` has them, if they are online. */
    player(name) {
        return this.admin("players").find((player) => player.name === name);
    }

    async close() {
        for (const program of this.#programs.reverse()) {
            program.child.kill();
            await program.ended;
        }
        fs.rmSync(this.folder, { recursive: true });
    }
}

// Runs the built programs in a scratch home, as a person would.

import { execFile, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect } from "@playwright/test";

export const REPOSITORY = fileURLToPath(new URL("../../../../../", import.meta.url));
export const HERALD = process.env.HERALD_PROGRAM ?? join(REPOSITORY, "target/debug/herald");

/** No number of JavaScript's holds it. As a string in a call's body, it is sent as a number. */
export const LONG_ID = "1234567890123456789";

export class Herald {
  home = mkdtempSync(join(tmpdir(), "herald-"));
  support = join(this.home, ".local/share/herald");
  /** For every program started from now on. */
  env = {
    HOME: this.home,
    PATH: process.env.PATH,
    LANG: "C.UTF-8",
    TZ: "UTC",
    DBUS_SESSION_BUS_ADDRESS: "disabled:",
    DBUS_SYSTEM_BUS_ADDRESS: "disabled:",
  };
  #daemon;
  #others = [];

  constructor() {
    // With a key in its folder, the daemon turns to no keyring.
    mkdirSync(this.support, { recursive: true, mode: 0o700 });
    writeFileSync(join(this.support, "master-key"), randomBytes(32).toString("hex"), {
      mode: 0o600,
    });
  }

  /** On any free port, unless one is given. With null, its settings choose. */
  async start(port = 0) {
    const file = join(this.home, "login-link");
    rmSync(file, { force: true });
    const args = ["serve", "--login-link", file, ...(port === null ? [] : ["--port", `${port}`])];
    this.#daemon = spawn(HERALD, args, { env: this.env, stdio: "ignore" });
    await expect.poll(() => existsSync(file), { intervals: [20], timeout: 30_000 }).toBe(true);
    this.loginLink = readFileSync(file, "utf8").trim();
  }

  async stop() {
    await end(this.#daemon);
  }

  /** Stops it for as long as `meanwhile` takes. */
  async whileAway(meanwhile) {
    const { port } = this;
    await this.stop();
    await meanwhile();
    await this.start(port);
  }

  /** Gives the programs that start later a display. */
  async addDisplay() {
    const options = "-screen 0 1280x800x24 -displayfd 1 -nolisten tcp -noreset".split(" ");
    const [number] = await once(this.spawn("Xvfb", options).stdout, "data");
    this.env.DISPLAY = `:${String(number).trim()}`;
  }

  /** Starts a relay that ends with the test. `pair` pairs the daemon with it. */
  async startRelay() {
    const server = this.spawn(HERALD, ["relay", "serve", "--listen", "127.0.0.1:0"]);
    const greeting = String(await once(server.stdout, "data"));
    const [, origin, secret] = greeting.match(/pair (\S+) --secret (\S+)/);
    const pair = () => this.run(HERALD, ["relay", "pair", origin, "--secret", secret]);
    const post = (path, body, key) =>
      fetch(origin + path, { method: "POST", body, headers: { Authorization: `Bearer ${key}` } });
    return { server, origin, secret, pair, post };
  }

  /** Starts a program that ends with the test. */
  spawn(program, args) {
    return this.adopt(spawn(program, args, { env: this.env, stdio: ["ignore", "pipe", "pipe"] }));
  }

  /** Has a running program end with the test. */
  adopt(child) {
    this.#others.push(child);
    return child;
  }

  async remove() {
    await this.stop();
    await Promise.all(this.#others.map(end));
    rmSync(this.home, { recursive: true, force: true });
  }

  get port() {
    return Number(this.read("port"));
  }

  get origin() {
    return `http://127.0.0.1:${this.port}`;
  }

  read(name) {
    return readFileSync(join(this.support, name), "utf8").trim();
  }

  /** Calls the API as an agent would, such as `PUT /v1/settings`. */
  request(route, body, secret = this.read("token")) {
    const [method, path] = route.split(" ");
    const headers = { Authorization: `Bearer ${secret}` };
    const json = body && JSON.stringify(body).replaceAll(`"${LONG_ID}"`, LONG_ID);
    return fetch(this.origin + path, { method, headers, body: json });
  }

  /** The JSON of a call that must succeed. */
  async api(route, body) {
    const response = await this.request(route, body);
    const reply = await response.json();
    if (!response.ok) throw new Error(`${route}: ${JSON.stringify(reply)}`);
    return reply;
  }

  notify(notification) {
    return this.api("POST /v1/notify", { app: "ci", sound: "none", ...notification });
  }

  ask(question) {
    return this.api("POST /v1/questions", { app: "agent.codex", ...question });
  }

  /** Waits for it. */
  async answerTo({ id }) {
    return (await this.api(`GET /v1/questions/${id}?wait=20`)).answer;
  }

  async settings() {
    return (await this.api("GET /v1/settings")).settings;
  }

  async history() {
    return (await this.api("GET /v1/history?limit=1000")).items;
  }

  /** A link such as `herald open --print` shows. `path` follows `/ui`. */
  async link(path) {
    const { code } = await (
      await this.request("POST /owner/code", {}, this.read("owner-key"))
    ).json();
    return `${this.origin}/ui${path}#login=${code}`;
  }

  /** What a program prints. */
  async run(program, args) {
    return (await promisify(execFile)(program, args, { env: this.env, cwd: this.home })).stdout;
  }
}

async function end(child) {
  if (!child || child.exitCode !== null || child.signalCode !== null) return;
  child.kill();
  await once(child, "exit");
}

// A push service on loopback. It reads what it is sent with libraries that are not Herald's.

import { createECDH, randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { expect } from "@playwright/test";
import ece from "http_ece";
import { importJWK, jwtVerify } from "jose";

export class PushService {
  /** The newest is last. */
  subscriptions = [];
  #requests = [];
  #server = createServer(async (request, response) => {
    const subscription = this.subscriptions[request.url.slice(1)];
    const body = await buffer(request);
    if (!subscription.isGone) this.#requests.push({ subscription, headers: request.headers, body });
    response.writeHead(subscription.isGone ? 410 : 201).end();
  });

  async start() {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    this.origin = `http://127.0.0.1:${this.#server.address().port}`;
  }

  stop() {
    this.#server.close();
  }

  /** Takes the place of the browser's own, so that no page reaches a real service. */
  async standIn(context) {
    await context.exposeFunction("standInPush", (method, key) => this[method](key));
    await context.addInitScript(() => {
      const wrap = (json) =>
        json && { toJSON: () => json, unsubscribe: () => window.standInPush("unsubscribe") };
      PushManager.prototype.getSubscription = async () => wrap(await window.standInPush("current"));
      PushManager.prototype.subscribe = async ({ applicationServerKey }) =>
        wrap(await window.standInPush("subscribe", [...applicationServerKey]));
    });
  }

  current() {
    const latest = this.subscriptions.at(-1);
    if (!latest || latest.isEnded) return null;
    const p256dh = latest.privateKey.getPublicKey("base64url");
    const keys = { p256dh, auth: latest.authSecret.toString("base64url") };
    return { endpoint: `${this.origin}/${this.subscriptions.length - 1}`, keys };
  }

  subscribe(serverKey) {
    if (this.current()) return this.current();
    const privateKey = createECDH("prime256v1");
    privateKey.generateKeys();
    const authSecret = randomBytes(16);
    this.subscriptions.push({ privateKey, authSecret, serverKey: Buffer.from(serverKey) });
    return this.current();
  }

  unsubscribe() {
    Object.assign(this.subscriptions.at(-1), { isEnded: true, isGone: true });
  }

  /** The next push, which must be signed by the key that its subscription was made for. */
  async next() {
    await expect.poll(() => this.#requests.length, { intervals: [20] }).toBeGreaterThan(0);
    const { subscription, headers, body } = this.#requests.shift();
    const { serverKey, privateKey, authSecret } = subscription;
    const [, token, named] = headers.authorization.match(/^vapid t=(\S+), k=(\S+)$/);
    expect(named).toBe(serverKey.toString("base64url"));
    const [x, y] = [1, 33].map((at) => serverKey.subarray(at, at + 32).toString("base64url"));
    const key = await importJWK({ kty: "EC", crv: "P-256", x, y }, "ES256");
    const { payload: claims } = await jwtVerify(token, key, { audience: this.origin });
    expect(body.length).toBeLessThanOrEqual(4096);
    const version = headers["content-encoding"];
    const text = String(ece.decrypt(body, { version, privateKey, authSecret }));
    return { headers, claims, text };
  }
}

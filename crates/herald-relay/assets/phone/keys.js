// The key with which this phone signs its answers, for the desktop to verify.

const CURVE = { name: "ECDSA", namedCurve: "P-256" };

export async function newKey() {
  const pair = await crypto.subtle.generateKey(CURVE, false, ["sign"]);
  const point = await crypto.subtle.exportKey("raw", pair.publicKey);
  return { key: pair.privateKey, publicKey: hex(point), checkCode: await checkCode(point) };
}

/**
 * @param {CryptoKey} key
 * @param {{id: string, content: string}} item
 * @param {string} answer
 */
export async function sign(key, { id, content }, answer) {
  const statement = new TextEncoder().encode(`herald-answer-1\n${id}\n${content}\n${answer}`);
  return hex(await crypto.subtle.sign({ name: "ECDSA", hash: "SHA-256" }, key, statement));
}

/**
 * The desktop works out the same from the key that reaches it.
 * @param {ArrayBuffer} point
 */
async function checkCode(point) {
  const number = new DataView(await crypto.subtle.digest("SHA-256", point)).getUint32(0);
  const digits = String(number % 1_000_000).padStart(6, "0");
  return `${digits.slice(0, 3)} ${digits.slice(3)}`;
}

/** @param {ArrayBuffer} bytes */
function hex(bytes) {
  return Array.from(new Uint8Array(bytes), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

// Files on the browser's machine, on their way to the daemon and back.

import { Refusal } from "../api.js";

/** As base64, it must fit in one request. */
const LARGEST = 750 * 1024;

/**
 * @param {string} accept
 * @returns {Promise<File | undefined>}
 */
export function chooseFile(accept) {
  const input = Object.assign(document.createElement("input"), { type: "file", accept });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve(input.files?.[0]);
    input.click();
  });
}

/**
 * @param {File} file
 * @param {string} command The one that takes a larger file.
 */
export async function toBase64(file, command) {
  if (file.size > LARGEST) {
    const error = `“${file.name}” is larger than the ${LARGEST / 1024} KB that a page can send`;
    throw new Refusal({ error, code: "too_large", hint: `Use “${command}” in a terminal.` });
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** @param {string} base64 */
export function fromBase64(base64) {
  return new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]);
}

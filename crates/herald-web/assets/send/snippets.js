// A notification as code that sends it. The code reads the token from its file as it runs.

import { isLongNumber, isSame } from "../json.js";

/** @typedef {import("../compose/values.js").Draft} Draft */
/** @typedef {{folder: string, port: string, token: string}} Files */

/** The keys that `herald notify` takes as flags of the same name. */
const FLAGS = "app template id title subtitle body image url sound priority".split(" ");

/** @type {Record<string, (notification: Draft, files: Files) => string>} */
export const SNIPPETS = { curl, python, node, herald };

/** @type {SNIPPETS[string]} */
function curl(notification, { port, token }) {
  return `curl --silent --show-error --noproxy '*' \\
  "http://127.0.0.1:$(cat ${shellWord(port)})/v1/notify" \\
  --header "Authorization: Bearer $(cat ${shellWord(token)})" \\
  --header 'Content-Type: application/json' \\
  --data-binary @- ${hereDocument(notification)}`;
}

/** @type {SNIPPETS[string]} */
function python(notification, { port, token }) {
  return `import json
from http.client import HTTPConnection
from pathlib import Path

port = int(Path(${JSON.stringify(port)}).read_text())
token = Path(${JSON.stringify(token)}).read_text().strip()
notification = ${literal(notification, pythonScalar)}

herald = HTTPConnection("127.0.0.1", port)
headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
herald.request("POST", "/v1/notify", json.dumps(notification), headers)
print(herald.getresponse().read().decode())
`;
}

/** @type {SNIPPETS[string]} */
function node(notification, { port, token }) {
  const json = JSON.stringify(notification);
  // As one of JavaScript's numbers, a long id would lose its last digits.
  const body = isSame(JSON.parse(json), notification)
    ? `JSON.stringify(${literal(notification, JSON.stringify)})`
    : JSON.stringify(json);
  return `// An ES module: save it as send.mjs.
import { readFileSync } from "node:fs";

const port = readFileSync(${JSON.stringify(port)}, "utf8").trim();
const token = readFileSync(${JSON.stringify(token)}, "utf8").trim();
const body = ${body};

const response = await fetch(\`http://127.0.0.1:\${port}/v1/notify\`, {
  method: "POST",
  headers: { Authorization: \`Bearer \${token}\`, "Content-Type": "application/json" },
  body,
});
console.log(await response.text());
`;
}

/** @type {SNIPPETS[string]} */
function herald(notification, { folder }) {
  // A tab or a line break is safe from a terminal only as JSON writes it, and a picture is too long
  // for a command line.
  const isFlag = (/** @type {[string, any]} */ [key, value]) =>
    FLAGS.includes(key) && !/\p{Cc}|^data:/u.test(value);
  const entries = entriesOf(notification);
  const rest = entries.filter((entry) => !isFlag(entry));
  const lines = [
    `herald notify --support-dir ${shellWord(folder)}`,
    ...entries.filter(isFlag).map(([key, value]) => `--${key} ${shellWord(value)}`),
    ...(rest.length ? [`--json - ${hereDocument(Object.fromEntries(rest))}`] : []),
  ];
  return `${lines.join(" \\\n  ").trimEnd()}\n`;
}

/** @param {string} text */
function shellWord(text) {
  return /^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/**
 * Its quoted marker keeps the shell from expanding anything, and no line of JSON can equal that.
 * @param {Draft} body
 */
function hereDocument(body) {
  return `<<'JSON'\n${JSON.stringify(body, null, 2)}\nJSON\n`;
}

/**
 * A value in a language whose lists, maps and strings are written as JSON's are.
 * @param {any} value
 * @param {(value: unknown) => string} scalar
 * @returns {string}
 */
function literal(value, scalar, indent = "") {
  if (value === null || typeof value !== "object" || isLongNumber(value)) return scalar(value);
  const [inner, isList] = [`${indent}    `, Array.isArray(value)];
  const lines = entriesOf(value).map(
    ([key, member]) =>
      `\n${inner}${isList ? "" : `${JSON.stringify(key)}: `}${literal(member, scalar, inner)},`,
  );
  const members = lines.length ? `${lines.join("")}\n${indent}` : "";
  return isList ? `[${members}]` : `{${members}}`;
}

/** @param {unknown} value */
function pythonScalar(value) {
  const json = JSON.stringify(value);
  return { true: "True", false: "False", null: "None" }[json] ?? json;
}

/** @param {Draft} object */
function entriesOf(object) {
  return Object.entries(object).filter(([, value]) => value !== undefined);
}

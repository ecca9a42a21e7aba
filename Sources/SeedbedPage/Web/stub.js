import { answerOf, conditionsOf, conversationOf, urlPattern, wantsSocket } from "./answer.js";

const socketPattern = (entry) => urlPattern(entry).replace(/^http/, "ws");

function jsonRequest(entry) {
  const [method, url] = [entry.method, urlPattern(entry)];
  const { headers, graphql, json } = conditionsOf(entry);
  if (headers.length === 0 && !graphql && !json) return `${method} ${url}`;
  return { method, url, headers: headers.length > 0 ? Object.fromEntries(headers) : undefined, graphql, json };
}

export function jsonStub(entry) {
  if (wantsSocket(entry))
    return JSON.stringify({ request: socketPattern(entry), socket: conversationOf(entry) }, null, 2);
  const { json, headers = [], ...response } = answerOf(entry);
  const grouped = new Map();
  for (const [name, value] of headers) grouped.set(name, grouped.has(name) ? [grouped.get(name), value].flat() : value);
  if (grouped.size > 0) response.headers = Object.fromEntries(grouped);
  const members = Object.entries(response)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `"${key}": ${JSON.stringify(value)}`);
  if (json) members.push(`"json": ${json}`);
  return `{\n  "request": ${JSON.stringify(jsonRequest(entry))},\n  "response": {\n    ${members.join(",\n    ")}\n  }\n}`;
}

function swiftString(text) {
  if (/["\\]/.test(text) && !/["\\]#|^"|\p{C}/u.test(text)) return `#"${text}"#`;
  const escaped = text
    .replace(/["\\]/g, "\\$&")
    .replaceAll("\n", "\\n")
    .replace(/\p{C}/gu, (control) => `\\u{${control.codePointAt(0).toString(16)}}`);
  return `"${escaped}"`;
}

const swiftData = (base64) => `Data(base64Encoded: ${swiftString(base64)})!`;
const swiftChain = (calls) => calls.filter(Boolean).join("\n    ");

function swiftSocket(entry) {
  const { protocols, open, close, replies } = conversationOf(entry);
  const spelled = ({ text, base64 }) => (base64 === undefined ? swiftString(text) : `.data(${swiftData(base64)})`);
  const call = (name, ...values) => `.${name}(${values.filter(Boolean).join(", ")})`;
  const sending = (send) => send.length > 0 && `send: ${send.map(spelled).join(", ")}`;
  return swiftChain([
    `Stub.socket(${swiftString(socketPattern(entry))})`,
    protocols && call("protocols", ...protocols.map(swiftString)),
    ...open.map((message) => call("send", spelled(message))),
    close && call("close", close.code, close.reason && `reason: ${swiftString(close.reason)}`),
    ...replies.map((reply) =>
      call("on", spelled(reply.on), sending(reply.send), reply.close && `close: ${reply.close.code}`),
    ),
  ]);
}

function swiftRequest(entry) {
  const { headers, graphql, json } = conditionsOf(entry);
  return [
    /^(GET|POST|PUT|PATCH|DELETE)$/.test(entry.method)
      ? `Stub.${entry.method.toLowerCase()}(${swiftString(urlPattern(entry))})`
      : `Stub.route(${swiftString(`${entry.method} ${urlPattern(entry)}`)})`,
    ...headers.map((pair) => `.matching(header: ${pair.map(swiftString).join(", ")})`),
    graphql && `.matching(graphQL: ${swiftString(graphql)})`,
    json && `.matching(json: ${swiftString(JSON.stringify(json))})`,
  ];
}

export function swiftStub(entry) {
  if (wantsSocket(entry)) return swiftSocket(entry);
  const { status = 200, headers = [], json, text, base64, file, chunks = [], hang, error } = answerOf(entry);
  const code = /^[a-z]+$/i.test(error) ? `.${error}` : `URLError.Code(rawValue: ${Number.parseInt(error, 10) || -1})`;
  return swiftChain([
    ...swiftRequest(entry),
    status !== 200 && `.status(${status})`,
    ...headers.map((pair) => `.header(${pair.map(swiftString).join(", ")})`),
    json && `.json(${swiftString(json)})`,
    text && `.text(${swiftString(text)})`,
    base64 && `.data(${swiftData(base64)})`,
    file && `.file(${swiftString(file)})`,
    ...chunks.map((chunk) => `.chunk(${chunk.base64 ? swiftData(chunk.base64) : swiftString(chunk.text)})`),
    error && `.error(${code})`,
    hang && ".hang()",
  ]);
}

import { answerOf, conversationOf, graphQLOperation, urlPattern } from "./answer.js";

const socketPattern = (entry) => urlPattern(entry).replace(/^http/, "ws");

export function jsonStub(entry) {
  if (entry.messages) return JSON.stringify({ request: socketPattern(entry), socket: conversationOf(entry) }, null, 2);
  const { json, headers = [], ...response } = answerOf(entry);
  const graphql = graphQLOperation(entry);
  const [method, url] = [entry.method, urlPattern(entry)];
  const grouped = new Map();
  for (const [name, value] of headers) grouped.set(name, grouped.has(name) ? [grouped.get(name), value].flat() : value);
  if (grouped.size > 0) response.headers = Object.fromEntries(grouped);
  const members = Object.entries(response)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `"${key}": ${JSON.stringify(value)}`);
  if (json) members.push(`"json": ${json}`);
  const request = JSON.stringify(graphql ? { method, url, graphql } : `${method} ${url}`);
  return `{\n  "request": ${request},\n  "response": {\n    ${members.join(",\n    ")}\n  }\n}`;
}

function swiftString(text) {
  if (/["\\]/.test(text) && !/["\\]#|^"|\p{C}/u.test(text)) return `#"${text}"#`;
  const escaped = text
    .replace(/["\\]/g, "\\$&")
    .replaceAll("\n", "\\n")
    .replace(/\p{C}/gu, (control) => `\\u{${control.codePointAt(0).toString(16)}}`);
  return `"${escaped}"`;
}

function swiftSocket(entry) {
  const { open, replies } = conversationOf(entry);
  const spelled = ({ text, base64 }) =>
    base64 === undefined ? swiftString(text) : `.data(Data(base64Encoded: ${swiftString(base64)})!)`;
  return [
    `Stub.socket(${swiftString(socketPattern(entry))})`,
    ...open.map((message) => `.send(${spelled(message)})`),
    ...replies.map(({ on, send }) => `.on(${spelled(on)}, send: ${send.map(spelled).join(", ")})`),
  ].join("\n    ");
}

export function swiftStub(entry) {
  if (entry.messages) return swiftSocket(entry);
  const { status, headers = [], json, text, base64, file, error } = answerOf(entry);
  const graphql = graphQLOperation(entry);
  const start = /^(GET|POST|PUT|PATCH|DELETE)$/.test(entry.method)
    ? `Stub.${entry.method.toLowerCase()}(${swiftString(urlPattern(entry))})`
    : `Stub.route(${swiftString(`${entry.method} ${urlPattern(entry)}`)})`;
  const code = /^[a-z]+$/i.test(error) ? `.${error}` : `URLError.Code(rawValue: ${Number.parseInt(error, 10) || -1})`;
  const calls = [
    graphql && `.matching(graphQL: ${swiftString(graphql)})`,
    error ? `.error(${code})` : status !== 200 && `.status(${status})`,
    ...headers.map((pair) => `.header(${pair.map(swiftString).join(", ")})`),
    json && `.json(${swiftString(json)})`,
    text && `.text(${swiftString(text)})`,
    base64 && `.data(Data(base64Encoded: ${swiftString(base64)})!)`,
    file && `.file(${swiftString(file)})`,
  ];
  return [start, ...calls.filter(Boolean)].join("\n    ");
}

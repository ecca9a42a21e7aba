import { answerOf, conversationOf, wantsSocket } from "./answer.js";
import { conditionsOf, urlPattern } from "./pattern.js";

const socketPattern = (entry) => urlPattern(entry).replace(/^http/, "ws");

function jsonRequest(entry) {
  const [method, url] = [entry.method, urlPattern(entry)];
  const { headers, ...body } = conditionsOf(entry);
  if (headers.length === 0 && Object.keys(body).length === 0) return `${method} ${url}`;
  return { method, url, headers: headers.length > 0 ? Object.fromEntries(headers) : undefined, ...body };
}

const jsonMembers = (object) =>
  Object.entries(object)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `"${key}": ${JSON.stringify(value)}`);

const jsonFrame = (request, key, members) =>
  `{\n  "request": ${JSON.stringify(request)},\n  "${key}": {\n    ${members.join(",\n    ")}\n  }\n}`;

/** JSON from the traffic goes in as text, here and below, as parsing it would round long numbers. */
function jsonSocket(entry) {
  const { replies, ...opening } = conversationOf(entry);
  const lines = replies.map(({ on, ...reply }) => {
    const pattern = on.json ? `{"json":${on.json}}` : JSON.stringify(on.glob ? { text: { $glob: on.glob } } : on);
    return `\n      {${[`"on": ${pattern}`, ...jsonMembers(reply)].join(", ")}}`;
  });
  return jsonFrame(socketPattern(entry), "socket", [...jsonMembers(opening), `"replies": [${lines.join(",")}]`]);
}

export function jsonStub(entry) {
  if (wantsSocket(entry)) return jsonSocket(entry);
  const { json, headers = [], ...response } = answerOf(entry);
  const grouped = new Map();
  for (const [name, value] of headers) grouped.set(name, grouped.has(name) ? [grouped.get(name), value].flat() : value);
  if (grouped.size > 0) response.headers = Object.fromEntries(grouped);
  const members = jsonMembers(response);
  if (json) members.push(`"json": ${json}`);
  return jsonFrame(jsonRequest(entry), "response", members);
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
  const spelled = ({ text, base64, json, glob }) => {
    if (json) return `.json(${swiftString(json)})`;
    if (glob) return `.text(glob: ${swiftString(glob)})`;
    return base64 === undefined ? swiftString(text) : `.data(${swiftData(base64)})`;
  };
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
  const { headers, graphql, json, text } = conditionsOf(entry);
  return [
    /^(GET|POST|PUT|PATCH|DELETE)$/.test(entry.method)
      ? `Stub.${entry.method.toLowerCase()}(${swiftString(urlPattern(entry))})`
      : `Stub.route(${swiftString(`${entry.method} ${urlPattern(entry)}`)})`,
    ...headers.map((pair) => `.matching(header: ${pair.map(swiftString).join(", ")})`),
    graphql && `.matching(graphQL: ${swiftString(graphql)})`,
    json && `.matching(json: ${swiftString(JSON.stringify(json))})`,
    text && `.matching(text: ${swiftString(text)})`,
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

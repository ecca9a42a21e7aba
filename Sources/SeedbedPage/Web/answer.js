import { bodyOf, headerValue } from "./entry.js";
import { jsonTokens } from "./json.js";

/** These describe one connection or one moment, so a stub has no use for them. */
const passingHeader =
  /^(content-(length|encoding|type)|transfer-encoding|connection|keep-alive|upgrade|date|age|server|accept-ranges)$/i;

/** A request gets these statuses only for the headers that it sent. */
const askingHeaders = { 206: ["Range"], 416: ["Range"], 304: ["If-None-Match", "If-Modified-Since"] };

const isRedacted = (text) => /REDACTED|5edac7ed/.test(text);

/** Whether Seedbed itself failed the request, or answered it with an explanation. */
const isUnanswered = (entry) => entry.explanation && !entry.network && !(entry.status && entry.error);

/** The URL as a pattern: its own wildcards are escaped, and each redacted value becomes one. */
export function urlPattern(entry) {
  const isLoopback = /^\w+:\/\/(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/.test(entry.origin);
  const literal = entry.target.replace(/[*{} ]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
  const [, path, query] = literal.match(/^([^?]*)(.*)$/s);
  return (
    (isLoopback ? "" : entry.origin) +
    path.replace(/[^/]+/g, (segment) => (isRedacted(segment) ? "*" : segment)) +
    query.replace(/=[^&]*/g, (value) => (isRedacted(value) ? "=*" : value))
  );
}

/** What tells the request from others to its URL: headers, a GraphQL operation's name, or else its document. */
export function conditionsOf(entry) {
  const headers = (askingHeaders[entry.status] ?? [])
    .map((name) => [name, headerValue(entry.headers, name.toLowerCase())])
    .filter(([, value]) => value && !isRedacted(value));
  const sent = jsonTokens(entry.body ?? "") && JSON.parse(entry.body);
  const operations = [sent].flat().map(operationOf);
  if (operations.length === 0 || operations.includes(undefined)) return { headers };
  if (Array.isArray(sent)) return { headers, json: operations };
  const [{ operationName, query }] = operations;
  const graphql = operationName ?? query.match(/^\s*(?:query|mutation|subscription)\s+(\w+)/)?.[1];
  return graphql ? { headers, graphql } : { headers, json: { query } };
}

function operationOf(sent) {
  if (typeof sent?.operationName === "string" && sent.operationName) return { operationName: sent.operationName };
  return typeof sent?.query === "string" && !isRedacted(sent.query) ? { query: sent.query } : undefined;
}

/** What the request got. Where nothing answered it, this is an empty object to fill in. */
export function answerOf(entry) {
  const wasLeft = entry.error === "cancelled" || (entry.time > 0 && entry.duration === undefined);
  if (isUnanswered(entry) || (entry.status === null && (wasLeft || !entry.error))) {
    return { status: 200, headers: [], json: "{}" };
  }
  if (entry.status === null) return { error: entry.error };

  const { text, base64, omittedBytes, type, contentType } = bodyOf(entry, "responseBody");
  const headers = Object.entries(entry.responseHeaders ?? {})
    .filter(([name]) => !passingHeader.test(name) || (entry.method === "HEAD" && /^content-length$/i.test(name)))
    .flatMap(([name, value]) => {
      const values = /^set-cookie$/i.test(name) ? value.split(/, (?=[^\s;,=]+=)/) : [value];
      return values.map((one) => [name, one]);
    });
  const typed = { status: entry.status, headers: contentType ? [["Content-Type", contentType], ...headers] : headers };
  if (omittedBytes) return { ...typed, file: "PATH-TO-THE-BODY" };

  // An explanation after an answer's start says that its test ended first.
  const hang = wasLeft || Boolean(entry.error && entry.explanation && !entry.network) || undefined;
  const isEvents = type === "text/event-stream";
  if (hang || entry.error || (isEvents && text)) {
    const pieces = isEvents && text ? text.match(/.*?(?:\n\r?\n|\r\r)|.+/gs) : [text ?? ""];
    const chunks = base64 ? [{ base64 }] : pieces.map((piece) => ({ text: piece }));
    return { ...typed, chunks, hang, error: hang ? undefined : entry.error };
  }
  const json = /[/+]json$/.test(type) ? jsonTokens(text ?? "")?.join("") : undefined;
  if (!json) return { ...typed, text, base64 };
  return type === "application/json" ? { status: entry.status, headers, json } : { ...typed, json };
}

/** Whether a socket's script answers the request. A handshake that was refused needs a plain stub. */
export function wantsSocket(entry) {
  const isHandshake = /^ws/i.test(entry.url) || /^websocket$/i.test(headerValue(entry.headers, "upgrade") ?? "");
  return Boolean(entry.messages) || (isHandshake && (entry.isMiss || isUnanswered(entry)));
}

/** A socket's messages as a script: those that the server sent first, and its replies to each message of the app. */
export function conversationOf(entry) {
  const opening = { send: [] };
  const replies = new Map();
  let turn = opening;
  for (const { from, text, base64, close } of entry.messages ?? []) {
    const message = base64 === undefined ? { text } : { base64 };
    const key = JSON.stringify(message);
    if (close) {
      // A dropped connection is most often just the end of the test.
      if (from !== "app" && close !== 1006) turn.close = { code: close, reason: text };
    } else if (from !== "app") {
      turn.send.push(message);
    } else {
      turn = { on: message, send: [] };
      if (!replies.has(key)) replies.set(key, turn);
    }
  }
  const chosen = headerValue(entry.responseHeaders, "sec-websocket-protocol");
  return {
    protocols: chosen && !isRedacted(chosen) ? [chosen] : undefined,
    open: opening.send,
    close: opening.close,
    replies: [...replies.values()].filter((reply) => reply.send.length > 0 || reply.close),
  };
}

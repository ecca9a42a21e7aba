import { bodyOf } from "./entry.js";
import { jsonTokens } from "./json.js";

/** These describe one connection or one moment, so a stub has no use for them. */
const passingHeader =
  /^(content-(length|encoding|type)|transfer-encoding|connection|keep-alive|upgrade|date|age|server|accept-ranges)$/i;

/** The URL as a pattern: its own wildcards are escaped, and each redacted value becomes one. */
export function urlPattern(entry) {
  const isLoopback = /^\w+:\/\/(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/.test(entry.origin);
  const literal = entry.target.replace(/[*{} ]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
  const [, path, query] = literal.match(/^([^?]*)(.*)$/s);
  const isRedacted = (text) => /REDACTED|5edac7ed/.test(text);
  return (
    (isLoopback ? "" : entry.origin) +
    path.replace(/[^/]+/g, (segment) => (isRedacted(segment) ? "*" : segment)) +
    query.replace(/=[^&]*/g, (value) => (isRedacted(value) ? "=*" : value))
  );
}

export function graphQLOperation(entry) {
  const sent = jsonTokens(entry.body ?? "") && JSON.parse(entry.body);
  return typeof sent?.operationName === "string" ? sent.operationName : undefined;
}

/** What the request got. Where nothing answered it, this is an empty object to fill in. */
export function answerOf(entry) {
  const blank = { status: 200, headers: [], json: "{}" };
  if (entry.explanation && !entry.network) return blank;
  if (entry.status === null) return entry.error && entry.error !== "cancelled" ? { error: entry.error } : blank;

  const { text, base64, omittedBytes, type, contentType } = bodyOf(entry, "responseBody");
  const json = /[/+]json$/.test(type) ? jsonTokens(text ?? "")?.join("") : undefined;
  const headers = Object.entries(entry.responseHeaders ?? {})
    .filter(([name]) => !passingHeader.test(name))
    .flatMap(([name, value]) => {
      const values = /^set-cookie$/i.test(name) ? value.split(/, (?=[^\s;,=]+=)/) : [value];
      return values.map((one) => [name, one]);
    });
  if (contentType && !(json && type === "application/json")) headers.unshift(["Content-Type", contentType]);
  const file = omittedBytes ? "PATH-TO-THE-BODY" : undefined;
  return { status: entry.status, headers, json, text: json ? undefined : text, base64, file };
}

/** A socket's messages as a script: those that the server sent first, and its replies to each message of the app. */
export function conversationOf(entry) {
  const open = [];
  const replies = new Map();
  let current = open;
  for (const { from, text, base64, close } of entry.messages) {
    const message = base64 === undefined ? { text } : { base64 };
    const key = JSON.stringify(message);
    if (close) continue;
    if (from !== "app") {
      current.push(message);
      continue;
    }
    current = [];
    if (!replies.has(key)) replies.set(key, { on: message, send: current });
  }
  return { open, replies: [...replies.values()].filter((reply) => reply.send.length > 0) };
}

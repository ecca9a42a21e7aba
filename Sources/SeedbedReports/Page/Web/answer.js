import { bodyOf, headerValue } from "./entry.js";
import { jsonTokens } from "./json.js";
import { isRedacted, messagePattern } from "./pattern.js";

/** These describe one connection or one moment, so a stub has no use for them. */
const passingHeader =
  /^(content-(length|encoding|type)|transfer-encoding|connection|keep-alive|upgrade|date|age|server|accept-ranges)$/i;

/** Whether Seedbed itself failed the request, or answered it with an explanation. */
const isUnanswered = (entry) => entry.explanation && !entry.network && !(entry.status && entry.error);

/** A stub would put text into the charset that its type names, so text that came in another is given as its bytes. */
function responseBodyOf(entry) {
  const body = bodyOf(entry, "responseBody");
  const namesAnother = /charset\s*=\s*(?![\s"]*utf-?8)/i.test(body.contentType);
  if (!namesAnother || !/\P{ASCII}/u.test(body.text ?? "")) return body;
  const bytes = Array.from(new TextEncoder().encode(body.text), (byte) => String.fromCharCode(byte));
  return { ...body, text: undefined, base64: btoa(bytes.join("")) };
}

/** What the request got. Where nothing answered it, this is an empty object to fill in. */
export function answerOf(entry) {
  const wasLeft = entry.error === "cancelled" || (entry.time > 0 && entry.duration === undefined);
  if (isUnanswered(entry) || (entry.status === null && (wasLeft || !entry.error))) {
    return { status: 200, headers: [], json: "{}" };
  }
  if (entry.status === null) return { error: entry.error };

  const { text, base64, omittedBytes, type, contentType } = responseBodyOf(entry);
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
    if (close) {
      // A dropped connection is most often just the end of the test.
      if (from !== "app" && close !== 1006) turn.close = { code: close, reason: text };
    } else if (from !== "app") {
      turn.send.push(message);
    } else {
      turn = { on: messagePattern(message), send: [] };
      const key = JSON.stringify(turn.on);
      if (!replies.has(key)) replies.set(key, turn);
    }
  }
  const chosen = headerValue(entry.responseHeaders, "sec-websocket-protocol");
  return {
    protocols: chosen && !isRedacted(chosen) ? [chosen] : undefined,
    open: opening.send,
    close: opening.close,
    replies: needed([...replies.values()]),
  };
}

/**
 * JSON also matches a message that has further keys. So the longer comes first, and a message that got no reply stays
 * if it might otherwise get another's.
 */
function needed(turns) {
  const isReply = (turn) => turn.send.length > 0 || turn.close;
  const wanted = turns.filter((turn) => isReply(turn) && turn.on.json).map((turn) => jsonTokens(turn.on.json));
  const mayMatch = ({ json }) => json && wanted.some((tokens) => tokens.every((token) => json.includes(token)));
  return turns
    .filter((turn) => isReply(turn) || mayMatch(turn.on))
    .sort((one, other) => (other.on.json?.length ?? 0) - (one.on.json?.length ?? 0));
}

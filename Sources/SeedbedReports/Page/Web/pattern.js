import { bodyOf, headerValue } from "./entry.js";
import { jsonTokens } from "./json.js";

/** A request gets these statuses only for the headers that it sent. */
const askingHeaders = { 206: ["Range"], 416: ["Range"], 304: ["If-None-Match", "If-Modified-Since"] };

export const isRedacted = (text) => /REDACTED|5edac7ed/.test(text);

/** The text as a glob: its own asterisks are escaped, and each redacted word becomes one. */
const globOf = (text) =>
  text.replace(/[\\*]/g, "\\$&").replace(/[\w.-]+=*/g, (word) => (isRedacted(word) ? "*" : word));

const valueCondition = (text) => (isRedacted(text) ? { $glob: globOf(text) } : text);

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

/** What tells the request from others to its URL: headers, and a GraphQL operation's name, document or hash. */
export function conditionsOf(entry) {
  const headers = (askingHeaders[entry.status] ?? [])
    .map((name) => [name, headerValue(entry.headers, name.toLowerCase())])
    .filter(([, value]) => value && !isRedacted(value));
  const { text = "", type } = bodyOf(entry, "body");
  const sent = jsonTokens(text) && JSON.parse(text);
  if (!sent && text && type === "application/graphql") {
    const graphql = operationName(text);
    return graphql ? { headers, graphql } : { headers, text };
  }
  const operations = [sent].flat().map(operationOf);
  if (operations.length === 0 || operations.includes(undefined)) return { headers };
  if (Array.isArray(sent)) return { headers, json: operations };
  const graphql = operations[0].operationName ?? (operations[0].query && operationName(sent.query));
  return graphql ? { headers, graphql } : { headers, json: operations[0] };
}

/** The members that tell one GraphQL operation from another. */
function operationOf(sent) {
  const isText = (value) => typeof value === "string" && value !== "";
  if (isText(sent?.operationName)) return { operationName: sent.operationName };
  if (isText(sent?.query)) return { query: valueCondition(sent.query) };
  const sha256Hash = sent?.extensions?.persistedQuery?.sha256Hash;
  return isText(sha256Hash) ? { extensions: { persistedQuery: { sha256Hash } } } : undefined;
}

/** The name of a document's first operation, which may come after comments and fragments. */
function operationName(document) {
  const words = (document.match(/#.*|\w+|\S/g) ?? []).filter((word) => !word.startsWith("#"));
  let depth = 0;
  const start = words.findIndex((word) => {
    depth += Number(word === "{") - Number(word === "}");
    return depth === 0 && /^(query|mutation|subscription)$/.test(word);
  });
  return start < 0 ? undefined : words[start + 1]?.match(/^\w+$/)?.[0];
}

/** What recognizes a socket's message when it is sent again: with its real secrets, and its JSON keys in any order. */
export function messagePattern({ text, base64 }) {
  const tokens = jsonTokens(text ?? decoded(base64)) ?? [];
  const keys = tokens.filter((_, index) => tokens[index + 1] === ":");
  if (/^[{[]$/.test(tokens[0]) && !keys.some((key) => isRedacted(key) || /^"\$(any|absent|glob)"$/.test(key))) {
    const conditions = tokens.map((one) => (isRedacted(one) ? JSON.stringify(valueCondition(JSON.parse(one))) : one));
    return { json: conditions.join("") };
  }
  if (text === undefined) return { base64 };
  return isRedacted(text) ? { glob: globOf(text) } : { text };
}

const decoded = (base64) => new TextDecoder().decode(Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)));

/** A journal's object, with what the page works out from it. */
export function prepared(entry, expectsNetwork) {
  const [, origin, target] = entry.url.match(/^([a-z][a-z0-9+.-]*:\/\/[^/?#]*)?([^#]*)/i);
  const [, route, source] = entry.stub?.match(/^(.*) \((.*)\)$/s) ?? [null, entry.stub, ""];
  const isMiss = entry.stub === null && !(entry.network && expectsNetwork);
  return {
    ...entry,
    origin: origin ?? "",
    target: target || "/",
    route,
    source,
    isMiss,
    isFailure: !isMiss && Boolean(entry.error || entry.status >= 400),
    breaches: entry.breaches ?? [],
    time: Date.parse(entry.start) / 1000,
    searchText: [entry.method, entry.url, entry.status, entry.error, entry.stub, entry.slowedBy]
      .join(" ")
      .toLowerCase(),
  };
}

export function headerValue(headers, name) {
  return Object.entries(headers ?? {}).find(([key]) => key.toLowerCase() === name)?.[1];
}

/** The body under the key "body" or "responseBody", as text or as base64. */
export function bodyOf(entry, key) {
  const contentType = headerValue(key === "body" ? entry.headers : entry.responseHeaders, "content-type") ?? "";
  return {
    text: entry[key],
    base64: entry[`${key}Base64`],
    omittedBytes: entry[`${key}Omitted`],
    omittedBecause: entry.omittedBecause,
    contentType,
    type: contentType.split(";")[0].trim().toLowerCase(),
  };
}

/** The class that colours a request. */
export function toneOf(entry) {
  if (entry.isMiss) return "miss";
  if (entry.error || entry.status >= 500) return "bad";
  if (entry.status >= 400) return "warning";
  if (entry.status === null) return "waiting";
  return entry.status >= 200 && entry.status < 300 ? "good" : "neutral";
}

export function statusText(entry) {
  if (entry.isMiss && !entry.network) return "Miss";
  return String(entry.status ?? (entry.error ? "Error" : "···"));
}

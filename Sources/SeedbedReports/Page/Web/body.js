import { appendInBatches, button, bytesText, element, secondsText } from "./dom.js";
import { jsonTokens, jsonView } from "./json.js";

export function pairsView(pairs) {
  return appendInBatches(element("dl"), pairs, ([name, value]) =>
    element("div", element("dt", name), element("dd", value)),
  );
}

function plainView(text) {
  const limit = 50_000;
  if (text.length <= limit) return element("pre", text);
  const all = button("Show all", () => view.replaceChildren(text));
  const view = element("pre", text.slice(0, limit), "…\n", all);
  return view;
}

function textView(text) {
  const tokens = jsonTokens(text);
  return tokens ? jsonView(tokens) : plainView(text);
}

/** The first bytes, in hex. */
function binaryView(base64) {
  const bytes = [...atob(base64.slice(0, 256))].map((byte) => byte.charCodeAt(0).toString(16).padStart(2, "0"));
  return element("pre.quiet", bytes.join(" ") + (base64.length > 256 ? " …" : ""));
}

/** In an img element, an SVG runs no script and loads nothing. */
function imageView({ type, text, base64 }) {
  const image = element("img");
  const caption = element("figcaption");
  const figure = element("figure", image, caption);
  image.alt = "The image in the body";
  image.onload = () => caption.append(`${image.naturalWidth} × ${image.naturalHeight}`);
  image.onerror = () => figure.replaceWith(base64 ? binaryView(base64) : plainView(text));
  image.src = base64 ? `data:${type};base64,${base64}` : `data:${type},${encodeURIComponent(text)}`;
  return figure;
}

function eventView(block) {
  const fields = block.split("\n").map((line) => line.match(/^([^:]*):? ?(.*)$/s).slice(1));
  const values = (name) => fields.filter(([key]) => key === name).map(([, value]) => value);
  if (values("data").length === 0) return element("li", element("pre.quiet", block));
  const id = values("id").at(-1);
  const label = element("div.label", element("b", values("event").at(-1) ?? "message"), id && `id ${id}`);
  return element("li", label, textView(values("data").join("\n")));
}

function eventsView(text) {
  const blocks = text.replace(/\r\n?/g, "\n").split(/\n{2,}/);
  return appendInBatches(element("ol.messages"), blocks.filter(Boolean), eventView);
}

function messageView(message) {
  const isSent = message.from === "app";
  const time = typeof message.time === "number" && secondsText(message.time);
  const label = element("div.label", element("b", isSent ? "↑ App" : "↓ Server"), time);
  let content = textView(message.text ?? "");
  if (message.base64) content = binaryView(message.base64);
  if (message.close) content = element("pre.quiet", `Closed with ${message.close} ${message.text ?? ""}`);
  return element(isSent ? "li.sent" : "li", label, content);
}

export const messagesView = (messages) => appendInBatches(element("ol.messages"), messages, messageView);

export function sizeText({ text, base64, omittedBytes }) {
  return bytesText(omittedBytes ?? (base64 ? atob(base64).length : new Blob([text]).size));
}

/** The view that suits a body, or null if there is none. */
export function bodyView(body) {
  if (body.omittedBytes) {
    const cause = body.omittedBecause ? `is left out, as it ${body.omittedBecause}` : "is too large to keep here";
    return element("pre.quiet", `This body ${cause}.`);
  }
  if (!body.text && !body.base64) return null;
  if (/^image\/[\w.+-]+$/.test(body.type)) return imageView(body);
  if (body.base64) return binaryView(body.base64);
  if (body.type === "text/event-stream") return eventsView(body.text);
  if (body.type === "application/x-www-form-urlencoded" && !jsonTokens(body.text)) {
    return pairsView([...new URLSearchParams(body.text)]);
  }
  return textView(body.text);
}

import { bodyView, messagesView, pairsView, sizeText } from "./body.js";
import { button, byID, counted, element, secondsText } from "./dom.js";
import { bodyOf, statusText, toneOf } from "./entry.js";
import { jsonStub, swiftStub } from "./stub.js";

function section(title, note, content) {
  if (!content) return null;
  const view = element("details.section", element("summary", title, element("span.note", note)), content);
  view.open = true;
  return view;
}

function bodySection(title, body) {
  const view = bodyView(body);
  const note = view && [body.type, sizeText(body)].filter(Boolean).join(" · ");
  return view && section(title, note, element("div.well", view));
}

function pairsSection(title, pairs) {
  return pairs.length > 0 && section(title, String(pairs.length), pairsView(pairs));
}

/** A line of a miss's explanation: the nearest stub, a difference from it, or a plain sentence. */
function explanationLine(line) {
  const [, name, rest] = line.match(/^(Nearest| {2}[^:]+): (.*)$/s) ?? [];
  if (!name) return element("p", line);
  return element("p.difference", element("b", name.trim()), element(name === "Nearest" ? "code" : "span", rest));
}

function callouts(entry) {
  const callout = (tone, title, lines) => element(`div.callout.${tone}`, element("h3", title), lines);
  const lines = (entry.explanation?.split("\n") ?? []).filter((line) => !line.startsWith("No stub matches"));
  const views = [];
  if (entry.isMiss) {
    const title = entry.network ? "No stub matches, so it went to the network" : "No stub matches this request";
    views.push(callout("miss", title, lines.map(explanationLine)));
  } else if (entry.error || entry.explanation) {
    views.push(callout("bad", entry.error ? `Ended with ${entry.error}` : "Failed", lines.map(explanationLine)));
  }
  if (entry.breaches.length > 0) {
    views.push(callout("warning", "Breaks the API's contract", entry.breaches.map(explanationLine)));
  }
  return views;
}

/** The stub is shown as well as copied, since a browser may refuse the clipboard. */
function copier(entry) {
  const snippet = element("pre.well.snippet");
  const result = element("span.note");
  result.role = "status";
  snippet.hidden = true;
  const copy = (spell) => async () => {
    snippet.textContent = spell(entry);
    snippet.hidden = false;
    try {
      await navigator.clipboard.writeText(snippet.textContent);
      result.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(snippet);
      result.textContent = "Selected, ready to copy";
    }
  };
  const buttons = [button("Swift", copy(swiftStub)), button("JSON", copy(jsonStub))];
  return [element("div.copier", "Copy as stub", buttons, result), snippet];
}

function heading(entry) {
  const facts = [
    entry.time > 0 && new Date(entry.time * 1000).toLocaleTimeString("en-GB"),
    entry.duration >= 0 && secondsText(entry.duration),
  ];
  const status = element(`span.status.${toneOf(entry)}`, statusText(entry));
  const answerer = [entry.stub, entry.network && !entry.isMiss && "the network"].filter(Boolean).join(", through ");
  return [
    element("div.facts", status, element("b", entry.method), element("span.note", facts.filter(Boolean).join(" · "))),
    element("h2", element("span.quiet", entry.origin), entry.target),
    answerer && element("p.note", entry.stub || entry.status ? "Answered by " : "Sent to ", answerer),
    ...(entry.slowedBy ?? []).map((rule) => element("p.note", "Slowed by the ", rule)),
  ];
}

export function showDetail(entry) {
  const pane = byID("detail");
  if (!entry) {
    const keys = element("p", element("kbd", "↑"), element("kbd", "↓"), " move, ", element("kbd", "n"), " next miss");
    pane.replaceChildren(element("div.placeholder", element("p", "Choose a request to see it here."), keys));
    return;
  }
  const { messages, messagesOmitted, omittedBecause } = entry;
  const cause = omittedBecause ? `, as each ${omittedBecause}` : " for their size";
  const omitted = messagesOmitted ? `, and ${messagesOmitted} left out${cause}` : "";
  const parts = [
    heading(entry),
    callouts(entry),
    copier(entry),
    messages &&
      section("Messages", counted(messages.length, "message") + omitted, element("div.well", messagesView(messages))),
    // The body of a server's own answer is the explanation above.
    (entry.network || !entry.explanation) && bodySection("Response", bodyOf(entry, "responseBody")),
    pairsSection("Response headers", Object.entries(entry.responseHeaders ?? {})),
    pairsSection("Query", [...new URLSearchParams(entry.target.match(/\?.*/s)?.[0])]),
    bodySection("Request", bodyOf(entry, "body")),
    pairsSection("Request headers", Object.entries(entry.headers ?? {})),
  ];
  pane.replaceChildren(...parts.flat().filter(Boolean));
}

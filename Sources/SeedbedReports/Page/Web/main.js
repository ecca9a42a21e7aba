import { showCollections } from "./collections.js";
import { showDetail } from "./detail.js";
import { appendInBatches, button, byID, counted, element, numberText } from "./dom.js";
import { prepared } from "./entry.js";
import { RequestList } from "./list.js";
import { LiveTraffic } from "./live.js";

const kinds = [
  { name: "All", tone: "neutral", has: () => true },
  { name: "Misses", tone: "miss", has: (entry) => entry.isMiss },
  { name: "Errors", tone: "bad", has: (entry) => entry.isFailure },
  { name: "Breaches", tone: "warning", has: (entry) => entry.breaches.length > 0 },
  { name: "Network", tone: "neutral", has: (entry) => entry.network },
];

const data = JSON.parse(byID("data").textContent);
const list = new RequestList(showDetail);
let entries = [];
let chosenKind = kinds[0];
let shownUnused = "";

/** Every word of the filter must be found, and no word that starts with "-". */
function applyFilter(follows = false) {
  const words = byID("filter").value.toLowerCase().split(/\s+/);
  const accepts = (text, word) => (/^-./.test(word) ? !text.includes(word.slice(1)) : text.includes(word));
  const shown = entries.filter((entry) => chosenKind.has(entry) && words.every((w) => accepts(entry.searchText, w)));
  for (const kind of kinds) {
    const count = entries.filter(kind.has).length;
    kind.button.lastChild.textContent = numberText(count);
    kind.button.hidden = count === 0 && kind !== kinds[0] && kind !== chosenKind;
    kind.button.ariaPressed = kind === chosenKind;
  }
  const none = data.isLive ? "Waiting for the first request." : "There were no requests.";
  byID("empty").textContent = entries.length > 0 ? "No request matches the filter." : none;
  byID("empty").hidden = shown.length > 0;
  list.show(shown, follows);
}

function showUnused(stubs) {
  if (stubs.join("\n") === shownUnused) return;
  shownUnused = stubs.join("\n");
  const items = appendInBatches(element("ul"), stubs, (stub) => element("li", stub));
  byID("unused").replaceChildren(element("summary", counted(stubs.length, "unused stub")), items);
  byID("unused").hidden = stubs.length === 0;
}

/** Takes in new and changed entries, and lets go of those before the journal's first. */
function update({ entries: changed, first, dropped, unused, collections }) {
  const byNumber = new Map(entries.filter((entry) => entry.number >= first).map((entry) => [entry.number, entry]));
  for (const entry of changed) {
    const text = data.isLive && JSON.stringify(entry);
    if (!text || byNumber.get(entry.number)?.text !== text) {
      byNumber.set(entry.number, { ...prepared(entry, data.expectsNetwork), text });
    }
  }
  entries = [...byNumber.values()];
  const lost = dropped > 0 ? `, after ${numberText(dropped)} that the journal dropped` : "";
  byID("summary").textContent = `${counted(entries.length, "request")}${lost} · secrets redacted`;
  showUnused(unused);
  showCollections(collections);
  const chosen = byNumber.get(list.chosen?.number) ?? null;
  if (chosen !== list.chosen) {
    list.chosen = chosen;
    showDetail(chosen);
  }
  applyFilter(data.isLive);
}

function chooseNextMiss() {
  const after = list.entries.indexOf(list.chosen);
  const next = list.entries.find((entry, index) => entry.isMiss && index > after) ?? list.entries.find(kinds[1].has);
  if (next) list.choose(next);
}

function pressAnywhere(event) {
  if (event.metaKey || event.ctrlKey || event.altKey) return;
  const isTyping = event.target === byID("filter");
  if (isTyping && (event.key === "ArrowDown" || event.key === "Enter")) {
    byID("list").focus();
    list.choose(list.entries[0] ?? null);
  } else if (!isTyping && event.key === "/") {
    byID("filter").select();
    byID("filter").focus();
  } else if (!isTyping && event.key === "n") {
    chooseNextMiss();
  } else {
    return;
  }
  event.preventDefault();
}

for (const kind of kinds) {
  kind.button = button([kind.name, element("span.count")], () => {
    chosenKind = kind;
    applyFilter();
  });
  kind.button.className = kind.tone;
  byID("kinds").append(kind.button);
}
byID("filter").addEventListener("input", () => applyFilter());
document.addEventListener("keydown", pressAnywhere);
byID("title").textContent = data.title;
document.title = `${data.title} – Seedbed`;

update(data);
list.choose(entries.find(kinds[1].has) ?? entries.at(-1) ?? null);
byID("list").focus();
if (data.isLive) new LiveTraffic(update);

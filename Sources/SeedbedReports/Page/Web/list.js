import { byID, element, secondsText } from "./dom.js";
import { statusText, toneOf } from "./entry.js";

/** The same as --row in page.css. */
const rowHeight = 36;

/** The list of requests. Only the rows in view exist, so its length costs nothing. */
export class RequestList {
  entries = [];
  chosen = null;
  #view = byID("list");
  #rows = byID("rows");
  #start = 0;
  #span = 1;
  #onChoose;

  constructor(onChoose) {
    this.#onChoose = onChoose;
    this.#view.addEventListener("scroll", () => this.#draw());
    this.#view.addEventListener("keydown", (event) => this.#press(event));
    this.#view.addEventListener("mousedown", (event) => {
      const row = event.target.closest(".row");
      if (row) this.choose(this.entries[row.ariaPosInSet - 1]);
    });
    new ResizeObserver(() => this.#draw()).observe(this.#view);
  }

  /** With `follows`, a list that is scrolled to its end stays there. */
  show(entries, follows) {
    const view = this.#view;
    const wasAtEnd = view.scrollTop + view.clientHeight >= view.scrollHeight - rowHeight;
    const timed = entries.filter((entry) => entry.time > 0);
    this.entries = entries;
    this.#start = timed.reduce((first, entry) => Math.min(first, entry.time), Infinity);
    this.#span = timed.reduce((span, entry) => Math.max(span, entry.time + (entry.duration ?? 0) - this.#start), 0.001);
    this.#rows.style.height = `${entries.length * rowHeight}px`;
    const ends = timed.length > 0 ? ["0", secondsText(this.#span)] : [];
    byID("axis").replaceChildren(...ends.map((text) => element("span", text)));
    if (follows && wasAtEnd) view.scrollTop = view.scrollHeight;
    this.#draw();
  }

  choose(entry) {
    const view = this.#view;
    const top = this.entries.indexOf(entry) * rowHeight;
    this.chosen = entry;
    if (top >= 0) view.scrollTop = Math.min(top, Math.max(view.scrollTop, top + rowHeight - view.clientHeight));
    this.#draw();
    this.#onChoose(entry);
  }

  #press(event) {
    const page = Math.floor(this.#view.clientHeight / rowHeight);
    const all = this.entries.length;
    const steps = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1, PageDown: page, PageUp: -page, End: all, Home: -all };
    if (!steps[event.key] || all === 0 || event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    this.choose(this.entries[Math.max(0, Math.min(all - 1, this.entries.indexOf(this.chosen) + steps[event.key]))]);
  }

  #draw() {
    byID("traffic").style.setProperty("--scrollbar", `${this.#view.offsetWidth - this.#view.clientWidth}px`);
    const first = Math.max(0, Math.floor(this.#view.scrollTop / rowHeight) - 10);
    const inView = this.entries.slice(first, first + Math.ceil(this.#view.clientHeight / rowHeight) + 20);
    this.#rows.replaceChildren(...inView.map((entry, offset) => this.#row(entry, first + offset)));
    this.#view.setAttribute("aria-activedescendant", this.#rows.querySelector("[aria-selected=true]")?.id ?? "");
  }

  #row(entry, index) {
    const host = entry.origin.replace(/^.*\/\//, "");
    const [, folders, name] = entry.target.match(/^([^?]*(?=\/[^/?]))?(.*)$/s);
    const row = element(
      `div.row.${toneOf(entry)}`,
      element("span", element("span.status", statusText(entry))),
      element("span.method", entry.method),
      element(
        "span.url",
        entry.breaches.length > 0 && element("span.badge", "Breach"),
        folders && element("span.folders", folders.slice(0, 300)),
        element("span.name", name.slice(0, 300)),
        element("span.host", host),
      ),
      element("span.answerer", answererText(entry)),
      element("span.time", entry.duration >= 0 && secondsText(entry.duration)),
      element("span.track", entry.time > 0 && this.#bar(entry)),
    );
    row.id = `row-${index}`;
    row.role = "option";
    row.ariaSelected = entry === this.chosen;
    row.ariaPosInSet = index + 1;
    row.ariaSetSize = this.entries.length;
    row.style.top = `${index * rowHeight}px`;
    return row;
  }

  /** A request that is still open runs to the end of the axis. */
  #bar(entry) {
    const bar = element("span.bar");
    const offset = (entry.time - this.#start) / this.#span;
    bar.style.left = `${offset * 100}%`;
    bar.style.width = `${(entry.duration >= 0 ? entry.duration / this.#span : 1 - offset) * 100}%`;
    return bar;
  }
}

function answererText(entry) {
  if (entry.isMiss) return entry.network ? "No stub, network" : "No stub";
  return entry.source || entry.route || "Network";
}

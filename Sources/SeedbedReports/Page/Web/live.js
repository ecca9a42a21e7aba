import { button, byID, element } from "./dom.js";

/** Asks the control server for what has changed, twice a second and after each command. */
export class LiveTraffic {
  #onChange;
  #last = 0;
  #open = [];
  #secrets = 0;
  #previous = "";
  #shownStates = "";
  #turn = Promise.resolve();

  constructor(onChange) {
    this.#onChange = onChange;
    byID("controls").hidden = false;
    byID("clear").addEventListener("click", () => this.#command("DELETE", "journal"));
    byID("reset").addEventListener("click", () => this.#command("POST", "reset"));
    this.#poll();
  }

  async #poll() {
    if (await this.#command()) setTimeout(() => this.#poll(), 500);
  }

  /** Calls take turns, so that no answer overtakes an earlier one. Gives whether the server is still there. */
  #command(method, path) {
    this.#turn = this.#turn.then(async () => {
      let text = null;
      try {
        if (method) await fetch(path, { method });
        const seen = `after=${this.#last}&secrets=${this.#secrets}&open=${this.#open.slice(-2000)}`;
        const response = await fetch(`changes?${seen}`);
        if (response.ok) text = await response.text();
      } catch {
        // The server has ended, and the page keeps what it has.
      }
      this.#showConnection(text !== null);
      if (text !== null && text !== this.#previous) this.#take(JSON.parse(text));
      this.#previous = text;
      return text !== null;
    });
    return this.#turn;
  }

  #take(changes) {
    this.#last = Math.max(this.#last, changes.entries.at(-1)?.number ?? 0);
    this.#open = changes.entries.filter((entry) => entry.duration === undefined).map((entry) => entry.number);
    this.#secrets = changes.secrets;
    this.#showStates(changes.states);
    this.#onChange(changes);
  }

  #showConnection(isLive) {
    const label = isLive ? "Live" : "Ended";
    if (byID("connection").textContent === label) return;
    byID("connection").textContent = label;
    byID("connection").className = isLive ? "good" : "waiting";
    for (const control of document.querySelectorAll("#controls button, #states")) control.disabled = !isLive;
  }

  #showStates(states) {
    const names = JSON.stringify(states.map((state) => state.name));
    const bar = byID("states");
    // The buttons stay while their names do, and so keep the keyboard's focus.
    if (names !== this.#shownStates) {
      bar.replaceChildren(element("span.note", "States"), ...states.map((state) => this.#stateButton(state.name)));
    }
    this.#shownStates = names;
    bar.hidden = states.length === 0;
    for (const [index, toggle] of bar.querySelectorAll("button").entries()) toggle.ariaPressed = states[index].isSet;
  }

  #stateButton(name) {
    const toggle = button(name, () =>
      this.#command(toggle.ariaPressed === "true" ? "DELETE" : "PUT", `states/${encodeURIComponent(name)}`),
    );
    return toggle;
  }
}

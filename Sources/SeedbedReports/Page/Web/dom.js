export const byID = (id) => document.getElementById(id);

/** Makes an element from "tag.class.class". Strings become text nodes, so no text is ever read as markup. */
export function element(name, ...children) {
  const [tag, ...classes] = name.split(".");
  const made = document.createElement(tag);
  made.classList.add(...classes);
  made.append(...children.flat().filter((child) => child || child === 0));
  return made;
}

export function button(label, action) {
  const made = element("button", label);
  made.type = "button";
  made.addEventListener("click", action);
  return made;
}

/** Adds the items a hundred at a time, as a body may hold millions. */
export function appendInBatches(parent, items, view, from = 0) {
  const end = Math.min(from + 100, items.length);
  parent.append(...items.slice(from, end).map((item, index) => view(item, from + index)));
  if (end === items.length) return parent;
  const more = button(`Show more (${numberText(items.length - end)} left)`, () => {
    more.remove();
    appendInBatches(parent, items, view, end).querySelector(":scope > .more")?.focus({ preventScroll: true });
  });
  more.className = "more";
  parent.append(more);
  return parent;
}

export const numberText = (number) => number.toLocaleString("en");

export const counted = (count, noun) => `${numberText(count)} ${noun}${count === 1 ? "" : "s"}`;

export function secondsText(seconds) {
  if (seconds < 0.001) return "<1 ms";
  if (seconds < 1) return `${Math.round(seconds * 1000)} ms`;
  return seconds < 120 ? `${seconds.toFixed(seconds < 10 ? 2 : 1)} s` : `${numberText(Math.round(seconds / 60))} min`;
}

export function bytesText(count) {
  if (count < 1000) return counted(count, "byte");
  return count < 1e6 ? `${(count / 1e3).toFixed(1)} kB` : `${(count / 1e6).toFixed(1)} MB`;
}

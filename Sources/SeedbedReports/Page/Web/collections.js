import { byID, counted, element, numberText } from "./dom.js";
import { jsonTokens, jsonView } from "./json.js";

/** Each collection's view by its name. A view stays while its items do, and so keeps what is unfolded. */
let collectionViews = new Map();

function collectionView({ name, count, shown, items }, isOpen) {
  const part = shown < count ? `, of which the first ${numberText(shown)} are shown` : "";
  const view = element("details", element("summary", name, element("span.note", counted(count, "item") + part)));
  const unfold = () => view.children.length > 1 || view.append(jsonView(jsonTokens(items) ?? ["[", "]"]));
  view.addEventListener("toggle", unfold);
  view.open = isOpen;
  return view;
}

export function showCollections(collections) {
  const [heading, holder] = byID("collections").children;
  const earlier = collectionViews;
  collectionViews = new Map(
    collections.map((collection) => {
      const text = JSON.stringify(collection);
      const old = earlier.get(collection.name);
      const view = old?.text === text ? old.view : collectionView(collection, old?.view.open ?? false);
      return [collection.name, { text, view }];
    }),
  );
  const views = [...collectionViews.values()].map(({ view }) => view);
  if (views.length !== holder.children.length || views.some((view, index) => view !== holder.children[index])) {
    holder.replaceChildren(...views);
  }
  heading.textContent = counted(collections.length, "collection");
  byID("collections").hidden = collections.length === 0;
}

import { appendInBatches, counted, element } from "./dom.js";

const jsonToken = /"[^"\\]*(?:\\.[^"\\]*)*"|[{}[\],:]|[^\s{}[\],:]+/g;

/** The tokens of a JSON text, or null. Unlike parsed values, they keep the order of keys and every digit of a number. */
export function jsonTokens(text) {
  try {
    JSON.parse(text);
    return text.match(jsonToken);
  } catch {
    return null;
  }
}

function treeOf(tokens) {
  const open = [{ children: [] }];
  let key;
  tokens.forEach((token, index) => {
    if (token === "}" || token === "]") {
      open.pop();
    } else if (tokens[index + 1] === ":") {
      key = token;
    } else if (token !== "," && token !== ":") {
      const node = { key, token, children: token === "{" || token === "[" ? [] : null };
      open.at(-1).children.push(node);
      if (node.children) open.push(node);
      key = undefined;
    }
  });
  return open[0].children[0];
}

function scalarView(token) {
  return element(`span.${token.startsWith('"') ? "string" : /^[-\d]/.test(token) ? "number" : "keyword"}`, token);
}

function nodeView(node, depth, isFirst) {
  const label = node.key ? [element("span.key", node.key), ": "] : [];
  if (!node.children) return element("div.leaf", label, scalarView(node.token));
  const close = node.token === "{" ? "}" : "]";
  if (node.children.length === 0) return element("div.leaf", label, node.token + close);

  const count = counted(node.children.length, close === "}" ? "key" : "item");
  const folded = element("span.folded", element("span.count", count), close);
  const view = element("details", element("summary", label, node.token, folded));
  const unfold = () => {
    if (view.children.length > 1) return;
    const childView = (child, index) => nodeView(child, depth + 1, isFirst && (index === 0 || close === "}"));
    view.append(appendInBatches(element("div.children"), node.children, childView), element("div.leaf", close));
  };
  view.addEventListener("toggle", unfold);
  // Of a list only the first item starts unfolded, which shows the shape of them all.
  view.open = isFirst && depth < 3;
  if (view.open) unfold();
  return view;
}

export const jsonView = (tokens) => element("div.json", nodeView(treeOf(tokens), 0, true));

// Builds elements. Text always goes in as text, never as markup.

export const byId = (id) => document.getElementById(id);

/**
 * An attribute that is a function listens (`onclick`); one that is null or undefined is left out,
 * and so is `false`, but for `aria-*` and `draggable`. Children may be text, elements or lists.
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    const absent = value === false ? !/^(aria-|draggable|spellcheck)/.test(name) : value == null;
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (!absent) element.setAttribute(name, value);
  }
  element.append(...present(children));
  return element;
}

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);
const found = (target) => (typeof target === "string" ? byId(target) : target);

export const button = (label, onclick, attributes = {}) =>
  html("button", { type: "button", onclick, ...attributes }, label);

/** The names whose values are true, as a class attribute. */
export function classes(choices) {
  return Object.keys(choices).filter((name) => choices[name]).join(" ");
}

/** Takes an element or its id. Unchanged text stays, so a screen reader does not repeat it. */
export function setText(target, text) {
  if (found(target).textContent !== text) found(target).textContent = text;
}

/** The same, for an element that is hidden while it has nothing to say. */
export function showText(target, text) {
  found(target).hidden = !text;
  setText(target, text || "");
}

const drawn = new WeakMap();

/**
 * Refills an element only when `data` has changed, and says whether it did.
 * The focus stays on the child with the same `data-key`.
 */
export function redraw(target, data, makeChildren) {
  const element = found(target);
  const key = JSON.stringify([data]);
  if (drawn.get(element) === key) return false;
  drawn.set(element, key);
  keepingFocus(element, () => element.replaceChildren(...present([makeChildren()])));
  return true;
}

/** The same for a long list, with a child for each item: only those that changed are made anew. */
export function redrawEach(list, items, makeChild) {
  const keys = items.map((item) => JSON.stringify(item));
  const children = [...list.children];
  const stale = [...keys.keys()].filter((at) => drawn.get(children[at]) !== keys[at]);
  keepingFocus(list, () => {
    for (const spare of children.slice(items.length)) spare.remove();
    for (const at of stale) {
      const child = makeChild(items[at]);
      drawn.set(child, keys[at]);
      if (children[at]) children[at].replaceWith(child);
      else list.append(child);
    }
  });
  return stale.length > 0 || children.length > items.length;
}

function keepingFocus(element, refill) {
  const focused = element.contains(document.activeElement) && document.activeElement.dataset.key;
  refill();
  if (focused) {
    element.querySelector(`[data-key="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
  }
}

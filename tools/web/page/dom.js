/** @typedef {Record<string, string | number | boolean>} Attributes */

/**
 * Text is only ever added as text, so nothing that a user named can become markup.
 * @template {Element} Made
 * @param {Made} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {string} label
 * @param {() => void} onClick
 * @param {Attributes} attributes
 */
export function button(label, onClick, attributes = {}) {
  const made = html("button", { type: "button", ...attributes }, label);
  made.addEventListener("click", onClick);
  return made;
}

/**
 * @template {Element} Wanted
 * @param {string} id
 * @param {new () => Wanted} kind
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no #${id}`);
  return element;
}

/** @type {(id: string, handler: () => void) => void} */
export const onClick = (id, handler) => byId(id, HTMLElement).addEventListener("click", handler);

/**
 * Replaces a list of buttons, and leaves the keyboard where it was: on the button with the same
 * `data-key`, or else on the first. A list that is the same stays, so that a click on it is not lost.
 * @param {Element} parent
 * @param {Node[]} children
 */
export function replaceButtons(parent, children) {
  const old = parent.childNodes;
  if (old.length === children.length && children.every((child, i) => child.isEqualNode(old[i])))
    return;
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  parent.replaceChildren(...children);
  if (!focused) return;
  const buttons = [...parent.querySelectorAll("button")];
  const key = focused.getAttribute("data-key");
  (buttons.find((each) => each.dataset.key === key) ?? buttons[0])?.focus({ preventScroll: true });
}

/** @type {(text: string) => string} */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(share: number) => string} */
export const percent = (share) => `${Math.round(100 * share)}%`;

// Making elements. Text only ever becomes a text node, so no user's text is read as markup.

/** @typedef {Record<string, string | number>} Attributes */
/** @typedef {Node | string | false | undefined} Child */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * @param {string} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} [children]
 */
export function html(tag, attributes = {}, children = []) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} [children]
 */
export function svg(tag, attributes = {}, children = []) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {number} count */
export function range(count) {
  return Array.from({ length: count }, (_, index) => index);
}

/**
 * Scrolls a box, and never the page, so that one of its parts is in view.
 * @param {HTMLElement} box
 * @param {string} selector
 */
export function reveal(box, selector) {
  const part = [...box.querySelectorAll(selector)].at(-1);
  if (!(part instanceof HTMLElement) || box.scrollHeight <= box.clientHeight) return;
  const lowest = part.offsetTop + part.offsetHeight - box.clientHeight;
  box.scrollTop = Math.min(Math.max(box.scrollTop, lowest + 4), part.offsetTop - 4);
}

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

const NUMBERS = new Intl.NumberFormat("en");

/** @param {number} number */
export function grouped(number) {
  return NUMBERS.format(number);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * @param {string | number} text
 * @param {string} [look] More classes.
 */
export function tile(text, look = "") {
  return html("span", { class: `tile ${look}` }, [String(text)]);
}

/** @param {[string, Child[]][]} rows Named rows of tiles. */
export function tileRows(rows) {
  const cells = rows.flatMap(([name, tiles]) => [html("span", {}, [name]), html("div", { class: "tiles" }, tiles)]);
  return html("div", { class: "rows" }, cells);
}

/**
 * A cross on the unit square at this place.
 * @param {number} row
 * @param {number} column
 * @param {string} look
 */
export function cross(row, column, look) {
  return svg("path", { class: `mark ${look}`, d: `M${column + 0.3} ${row + 0.3}l.4 .4m0 -.4l-.4 .4` });
}

/**
 * A frame on the unit square at this place.
 * @param {number} row
 * @param {number} column
 * @param {string} look
 */
export function outline(row, column, look) {
  return svg("rect", { class: `mark ${look}`, x: column + 0.06, y: row + 0.06, width: 0.88, height: 0.88, rx: 0.12 });
}

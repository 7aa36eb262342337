// Making and finding elements. Every string goes in as a text node, so nothing pasted becomes markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {(Node | string)[]} children
 */
export function element(tag, children, className = "") {
  const node = document.createElement(tag);
  for (const child of children) node.append(child);
  if (className) node.className = className;
  return node;
}

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * Text in which backticks mark code.
 * @param {string} text
 */
export const withCode = (text) => text.split("`").map((part, index) => (index % 2 ? element("code", [part]) : part));

/**
 * @param {string[]} headings
 * @param {(Node | string)[][][]} rows the children of each cell
 */
export function table(headings, rows) {
  const head = headings.map((heading) => element("th", [heading]));
  const body = rows.map((cells) => cells.map((cell) => element("td", cell))).map((cells) => element("tr", cells));
  const grid = element("table", [element("thead", [element("tr", head)]), element("tbody", body)]);
  return element("div", [grid], "scrolls");
}

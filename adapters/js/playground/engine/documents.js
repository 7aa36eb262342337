// The objects in a box's text, each with its place.

import { CST, isMap, isNode, isScalar, isSeq, Lexer, LineCounter, parseAllDocuments, visit } from "yaml";

/** @import { Document, Pair, Tags } from "yaml" */
/** @import { Box } from "../input/draft.js" */

/**
 * @typedef {{ box: Box, document: number, line: number }} Place
 * @typedef {Place & { message: string }} Fault
 * @typedef {{ value: any, place: Place, placeOf: (key?: string, text?: string) => Place }} Item
 */

/** A second one of these means that a `---` is missing. Any other repeated key takes its last value. */
const LEADING_KEYS = ["apiVersion", "kind"];

/** As kubectl reads YAML: a bare `yes` is a boolean, and a time is text. */
export const AS_KUBECTL = /** @type {const} */ ({
  version: "1.1",
  /** @param {Tags} tags */
  customTags: (tags) => tags.filter((tag) => typeof tag === "string" || !isTime(tag)),
});

/** @param {{ tag: string, format?: string }} tag */
const isTime = ({ tag, format }) => tag.endsWith(":timestamp") || format === "TIME";

/**
 * The documents of `text`, with a List's items in its place.
 * @param {Box} box
 * @param {string} text
 */
export function readBox(box, text) {
  const lineCounter = new LineCounter();
  const options = { ...AS_KUBECTL, lineCounter, prettyErrors: false, uniqueKeys: box === "settings" };
  /** @type {{ items: Item[], faults: Fault[] }} */
  const { items, faults } = { items: [], faults: [] };
  const documents = parseAllDocuments(withDashesQuoted(text), options).filter((document) => !isEmpty(document));
  for (const [index, document] of documents.entries()) {
    /** @param {number} offset */
    const placeAt = (offset) => ({ box, document: index + 1, line: lineCounter.linePos(offset).line || 1 });
    const fault = syntaxFault(document);
    try {
      if (fault) faults.push({ ...placeAt(fault.offset), message: fault.message });
      else for (const item of itemsOf(document, placeAt)) items.push(item);
    } catch (error) {
      // An alias has no anchor or lies inside it, or there are too many.
      faults.push({ ...placeAt(startOf(document.contents)), message: /** @type {Error} */ (error).message });
    }
  }
  return { items, faults };
}

/**
 * kubectl reads the dash of `[cat, -, notes]` as text, which YAML 1.2 does not allow.
 * @param {string} text
 */
function withDashesQuoted(text) {
  if (!/-\s*[,\]]/.test(text)) return text;
  const marks = /** @type {string[]} */ ([CST.DOCUMENT, CST.FLOW_END, CST.SCALAR]);
  const tokens = [...new Lexer().lex(text)].filter((token) => !marks.includes(token));
  /** @param {number} index */
  const endsItem = (index) => /^ *[,\]]/.test(tokens.slice(index + 1, index + 3).join(""));
  return tokens.map((token, index) => (token === "-" && endsItem(index) ? '"-"' : token)).join("");
}

/**
 * @param {Document} document
 * @throws if it holds itself
 */
export const asJson = (document) => JSON.parse(JSON.stringify(document.toJS()));

/** @param {Document} document */
const isEmpty = ({ contents, errors }) =>
  errors.length === 0 && (!contents || (isScalar(contents) && contents.value === null));

/** @param {unknown} node */
const startOf = (node) => (isNode(node) && node.range?.[0]) || 0;

/** @param {Pair} pair */
const keyOf = ({ key }) => (isScalar(key) ? key.value : undefined);

/** @param {Document} document */
function syntaxFault({ errors, contents }) {
  // kubectl needs no space before a comment, as in `}#note`.
  const error = errors.find(({ message }) => !message.startsWith("Comments must be separated"));
  if (error) return { offset: error.pos[0], message: error.message };
  const pairs = isMap(contents) ? contents.items : [];
  for (const key of LEADING_KEYS) {
    const [, second] = pairs.filter((pair) => keyOf(pair) === key);
    if (second) return { offset: startOf(second.key), message: `a second ${key}; put --- between two objects` };
  }
}

/**
 * @param {Document} document
 * @param {(offset: number) => Place} placeAt
 * @returns {Item[]}
 */
function itemsOf(document, placeAt) {
  /** @type {(value: unknown, node: unknown) => Item} */
  const item = (value, node) => ({
    value,
    place: placeAt(startOf(node)),
    placeOf: (key, text) => placeAt(startOf(findKey(node, key, text) ?? node)),
  });
  const whole = asJson(document);
  const [values, nodes] = whole?.kind === "List" ? [whole.items, document.get("items")] : [whole, document.contents];
  if (!Array.isArray(values) || !isSeq(nodes)) return [item(whole, document.contents)];
  return values.map((value, index) => item(value, nodes.items[index]));
}

/**
 * The first key of this name below `node`, with `text` as its value if that is given.
 * @param {unknown} node
 * @param {string | undefined} key
 * @param {string | undefined} text
 */
function findKey(node, key, text) {
  let found;
  if (!key || !isNode(node)) return;
  visit(node, {
    Pair(_, pair) {
      if (keyOf(pair) !== key || (text !== undefined && isScalar(pair.value) && `${pair.value.value}` !== text)) return;
      found = pair.key;
      return visit.BREAK;
    },
  });
  return found;
}

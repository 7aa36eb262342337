// Verdicts as elements. Every string goes in as a text node, so nothing pasted becomes markup.

import { structuredPatch } from "diff";
import { stringify } from "yaml";

/** @import { Verdict } from "plimsoll" */

/**
 * @param {keyof HTMLElementTagNameMap} tag
 * @param {(Node | string)[]} children
 */
function element(tag, children, className = "") {
  const node = document.createElement(tag);
  for (const child of children) node.append(child);
  if (className) node.className = className;
  return node;
}

/**
 * @param {string} title
 * @param {Node} body
 */
const section = (title, body) => element("section", [element("h3", [title]), body]);

/** @param {unknown} value */
export const toYaml = (value) => stringify(value, { lineWidth: 0, aliasDuplicateObjects: false });

/** @param {Verdict} verdict */
export function headline({ allowed, policy, patch }) {
  if (!allowed) return `Denied by ${policy}`;
  return patch.length > 0 ? "Allowed, with edits" : "Allowed";
}

/** @param {NonNullable<Verdict["diff"]>} diff */
function diffOf({ before, after }) {
  const { hunks } = structuredPatch("", "", toYaml(before), toYaml(after), "", "", { context: 4 });
  const lines = hunks.flatMap((hunk, index) => (index > 0 ? [" ⋯", ...hunk.lines] : hunk.lines));
  /** @type {Record<string, "ins" | "del">} */
  const tags = { "+": "ins", "-": "del" };
  const rows = lines.map((line) => element(tags[line[0]] ?? "span", [`${line[0]} ${line.slice(1)}\n`]));
  return element("pre", rows, "diff");
}

/** @param {Verdict} answer */
export function verdictCard({ diff, ...verdict }) {
  const subject = `${verdict.operation} ${verdict.kind} ${[verdict.namespace, verdict.name].filter(Boolean).join("/")}`;
  const parts = [element("hgroup", [element("h2", [headline(verdict)]), element("p", [element("code", [subject])])])];
  if (verdict.message) parts.push(section("Reason", element("p", [verdict.message])));
  const warnings = verdict.warnings.map((warning) => element("li", [warning]));
  if (warnings.length > 0) parts.push(section("Warnings", element("ul", warnings)));
  if (diff) parts.push(section("Edits", diffOf(diff)));
  const json = element("pre", [JSON.stringify(verdict, null, 2)]);
  parts.push(element("details", [element("summary", ["As JSON"]), json]));
  return element("article", parts, verdict.allowed ? "allowed" : "denied");
}

/**
 * @param {string} title
 * @param {string} message
 */
export function faultCard(title, message) {
  return element("article", [element("hgroup", [element("h2", [title])]), element("pre", [message])], "unreadable");
}

/** @param {string} text */
export const idleNote = (text) => element("p", [text], "idle");

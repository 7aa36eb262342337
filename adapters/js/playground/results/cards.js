// Verdicts and faults as cards.

import { structuredPatch } from "diff";
import { stringify } from "yaml";
import { element } from "../dom.js";
import { BOX_NAMES } from "../input/draft.js";
import { headline, isEdited, OUTCOMES, outcomeOf } from "./outcome.js";

/** @import { Checked } from "plimsoll" */
/** @import { Fault, Place } from "../engine/documents.js" */

/** @typedef {(place: Place) => void} Reveal */

/**
 * @param {string} tone
 * @param {string} title
 * @param {(Node | string)[]} subtitle
 * @param {Node[]} parts
 */
export function card(tone, title, subtitle, parts = []) {
  return element("article", [element("hgroup", [element("h2", [title]), element("p", subtitle)]), ...parts], tone);
}

/**
 * @param {string} title
 * @param {Node} body
 */
export const section = (title, body) => element("section", [element("h3", [title]), body]);

/**
 * @param {string} title
 * @param {[about: string, text: string][]} notes
 */
export function noteSections(title, notes) {
  const items = notes.map(([about, text]) => element("li", [element("b", [about && `${about}: `]), text]));
  return items.length > 0 ? [section(title, element("ul", items))] : [];
}

/**
 * @param {Checked & { place: Place }} verdict
 * @param {Reveal} reveal
 */
export function verdictCard({ diff, place, ...verdict }, reveal) {
  const name = [verdict.namespace, verdict.name].filter(Boolean).join("/");
  const subtitle = [element("code", [`${verdict.operation} ${verdict.kind} ${name}`]), " ", placeButton(place, reveal)];
  if (verdict.seenBy.length > 0) subtitle.push(element("small", [`Seen by ${verdict.seenBy.join(", ")}`]));
  const parts = [
    ...noteSections("Reason", verdict.message ? [[verdict.policy ?? "", verdict.message]] : []),
    ...noteSections(
      "Held back",
      verdict.waiting.map(({ kind, name, reason }) => [`${kind} ${name}`, reason]),
    ),
    ...noteSections(
      "Warnings",
      verdict.warnings.map((text, each) => [verdict.warnedBy[each], text]),
    ),
    ...noteSections(
      "Notes",
      verdict.notes.map((note) => ["", note]),
    ),
  ];
  if (diff && isEdited(verdict.patch)) parts.push(section("Edits", diffOf(diff)));
  if (parts.length > 0) {
    parts.push(
      element("details", [element("summary", ["As JSON"]), element("pre", [JSON.stringify(verdict, null, 2)])]),
    );
  }
  return card(OUTCOMES[outcomeOf(verdict)].tone, headline(verdict), subtitle, parts);
}

/**
 * @param {Fault} fault
 * @param {Reveal} reveal
 */
export function faultCard(fault, reveal) {
  const effect = fault.box === "manifests" ? "No policy saw it." : "Nothing is checked until this is mended.";
  const body = element("section", [element("pre", [fault.message]), element("p", [effect], "quiet")]);
  return card("warn", "Cannot read this", [placeButton(fault, reveal)], [body]);
}

/**
 * @param {Place} place
 * @param {Reveal} reveal
 */
function placeButton(place, reveal) {
  const button = element(
    "button",
    [`${BOX_NAMES[place.box]}, document ${place.document}, line ${place.line}`],
    "place",
  );
  button.onclick = () => reveal(place);
  return button;
}

/** @param {NonNullable<Checked["diff"]>} diff */
function diffOf({ before, after }) {
  const [old, edited] = [before, after].map((version) => stringify(version, { lineWidth: 0 }));
  const { hunks } = structuredPatch("", "", old, edited, "", "", { context: 3 });
  const lines = hunks.flatMap((hunk, index) => (index > 0 ? [" ⋯", ...hunk.lines] : hunk.lines));
  /** @type {Record<string, "ins" | "del">} */
  const tags = { "+": "ins", "-": "del" };
  const rows = lines.map((line) => element(tags[line[0]] ?? "span", [`${line[0]} ${line.slice(1)}\n`]));
  return element("pre", rows, "diff");
}

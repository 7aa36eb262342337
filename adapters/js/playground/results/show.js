// The column of results, under its total.

import { byId, element } from "../dom.js";
import { card, faultCard, verdictCard } from "./cards.js";
import { rankOf, total } from "./outcome.js";
import { usageCards } from "./usage.js";

/** @import { Answer } from "../engine/answer.js" */
/** @import { Reveal } from "./cards.js" */

const [results, totalLink] = [byId("results", HTMLElement), byId("total", HTMLAnchorElement)];

// Following the link would replace the input in the address.
totalLink.onclick = (event) => {
  event.preventDefault();
  results.scrollIntoView();
  results.focus({ preventScroll: true });
};

/**
 * @param {Node[]} cards
 * @param {{ text: string, tone: string }} total
 */
function show(cards, { text, tone }) {
  results.replaceChildren(element("div", cards));
  Object.assign(totalLink, { textContent: text, className: tone });
  byId("answer", HTMLElement).ariaBusy = "false";
}

/** What is shown belongs to earlier text. */
export function showBusy() {
  byId("answer", HTMLElement).ariaBusy = "true";
}

/**
 * The worst comes first, and plain passes come after the quotas.
 * @param {Answer} answer
 * @param {Reveal} reveal
 */
export function showAnswer(answer, reveal) {
  const { faults, verdicts, usage, otherNamespaces } = answer;
  const cards = verdicts.toSorted((one, other) => rankOf(one) - rankOf(other)).map((it) => verdictCard(it, reveal));
  /** @param {HTMLElement} card */
  const isBrief = (card) => card.childElementCount === 1;
  const all = [
    ...faults.map((fault) => faultCard(fault, reveal)),
    ...(otherNamespaces.length > 0 ? [namespaceCard(otherNamespaces)] : []),
    ...cards.filter((card) => !isBrief(card)),
    ...usageCards(usage),
    ...cards.filter(isBrief),
  ];
  show(all.length > 0 ? all : [element("p", ["Paste a manifest, or pick an example."], "idle")], total(answer));
}

/** @param {string[]} namespaces */
function namespaceCard(namespaces) {
  const text = `Manifests that name none went to default, but the cluster has ${namespaces.join(", ")}. Set Namespace.`;
  return card("warn", "Which namespace?", [text]);
}

/**
 * @param {string} title
 * @param {string} cause
 * @param {() => void} [retry]
 */
export function showFailure(title, cause, retry) {
  /** @type {Node[]} */
  const parts = [element("pre", [cause])];
  if (retry) parts.push(Object.assign(element("button", ["Try again"]), { onclick: retry }));
  show([card("warn", title, [], [element("section", parts)])], { text: title, tone: "warn" });
}

// Wires the form to the verdicts.

import { ask, SyntaxFault } from "./ask.js";
import { faultCard, headline, idleNote, verdictCard } from "./render.js";

/** @import { Example } from "./examples.js" */

const TYPING_PAUSE_MS = 120;

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

const picker = byId("example", HTMLSelectElement);
const fields = {
  write: byId("write", HTMLTextAreaElement),
  cluster: byId("cluster", HTMLTextAreaElement),
  settings: byId("settings", HTMLTextAreaElement),
  policy: byId("policy", HTMLSelectElement),
};
const { write, cluster, settings, policy } = fields;

/**
 * @param {Node[]} cards
 * @param {string} summary
 */
function show(cards, summary, tone = "") {
  byId("answers", HTMLElement).replaceChildren(...cards);
  Object.assign(byId("summary", HTMLElement), { textContent: summary, className: tone });
}

function showVerdicts() {
  for (const field of Object.values(fields)) field.removeAttribute("aria-invalid");
  try {
    const verdicts = ask({
      write: write.value,
      cluster: cluster.value,
      settings: settings.value,
      policy: policy.value,
    });
    const worst = verdicts.find(({ allowed }) => !allowed) ?? verdicts.find(({ diff }) => diff) ?? verdicts[0];
    if (worst) show(verdicts.map(verdictCard), headline(worst), worst.allowed ? "allowed" : "denied");
    else show([idleNote("Paste a manifest, or pick an example.")], "Nothing to judge");
  } catch (error) {
    const editor = error instanceof SyntaxFault ? fields[error.editor] : undefined;
    editor?.setAttribute("aria-invalid", "true");
    const title = `Cannot read the ${editor?.labels[0].textContent?.toLowerCase() ?? "input"}`;
    show([faultCard(title, error instanceof Error ? error.message : String(error))], title, "unreadable");
  }
}

/** @param {Example} example */
function load(example) {
  ({ write: write.value, cluster: cluster.value, settings: settings.value, policy: policy.value } = example);
  showVerdicts();
}

/** @type {Example[]} */
const examples = await (await fetch("examples.json")).json();
for (const name of new Set(examples.map((example) => example.policy))) {
  const group = Object.assign(document.createElement("optgroup"), { label: name || "Start here" });
  examples.forEach((example, index) => {
    if (example.policy === name) group.append(new Option(example.name, `${index}`));
  });
  picker.append(group);
  if (name) policy.append(new Option(`only ${name}`, name));
}

let pending = 0;
byId("question", HTMLFormElement).addEventListener("input", ({ target }) => {
  clearTimeout(pending);
  if (target === picker) load(examples[Number(picker.value)]);
  else pending = window.setTimeout(showVerdicts, TYPING_PAUSE_MS);
});
load(examples[0]);

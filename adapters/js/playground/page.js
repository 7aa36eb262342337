// Wires the boxes to the engine, the results and the address.

import { byId, element, withCode } from "./dom.js";
import { Engine } from "./engine/client.js";
import { BOXES, draftOf } from "./input/draft.js";
import { Drafts } from "./input/drafts.js";
import { Editor } from "./input/editor.js";
import { draftFragment, readFragment, storyFragment } from "./input/link.js";
import { fillPicker, pickedIn } from "./input/picker.js";
import { policyEntry } from "./reference.js";
import { showAnswer, showBusy, showFailure } from "./results/show.js";

/** @import { Reply } from "./engine/client.js" */
/** @import { Box } from "./input/draft.js" */

const TYPING_PAUSE_MS = 150;

const picker = byId("picker", HTMLSelectElement);
const namespace = byId("namespace", HTMLInputElement);
const linkNote = byId("link", HTMLElement);
const LINK_NOTE = linkNote.textContent;
const editors = /** @type {Record<Box, Editor>} */ (
  Object.fromEntries(BOXES.map((box) => [box, new Editor(byId(box, HTMLTextAreaElement), onEdit)]))
);
const drafts = new Drafts();
const engine = new Engine(onReply);
/** The timer of a question that waits for a pause in typing. */
let pending = 0;

/** @param {unknown} name */
const storyNamed = (name) => STORIES.find(({ draft }) => draft.story === name);

/** The draft or example that is picked. */
const current = () =>
  (typeof drafts.picked === "number" && drafts.all[drafts.picked]) || (storyNamed(drafts.picked) ?? STORIES[0]).draft;

/** @param {string} story */
function typed(story) {
  const boxes = Object.fromEntries(BOXES.map((box) => [box, editors[box].text]));
  return draftOf({ ...boxes, namespace: namespace.value, story });
}

function onEdit() {
  const count = drafts.all.length;
  drafts.edit(typed(current().story));
  if (drafts.all.length > count) fillPicker(picker, drafts, STORIES);
  drafts.save();
  showBusy();
  clearTimeout(pending);
  pending = window.setTimeout(ask, TYPING_PAUSE_MS);
}

function ask() {
  clearTimeout(pending);
  pending = 0;
  showBusy();
  engine.ask(current());
}

/** @param {Reply} reply */
function onReply(reply) {
  if (pending) return;
  if ("failure" in reply) {
    showFailure(reply.isLoaded ? "The policies crashed" : "Cannot load the policies", reply.failure, ask);
    if (typeof drafts.picked === "number") setAddress("", "The address does not hold this input.");
    return;
  }
  const { answer, redacted } = reply;
  namespace.placeholder = answer.namespace;
  for (const box of BOXES) editors[box].mark(answer.faults.filter((fault) => fault.box === box));
  if (typeof drafts.picked === "number") {
    const fragment = draftFragment(redacted);
    setAddress(fragment, fragment ? LINK_NOTE : "This input is too large for the address to hold.");
  }
  showAnswer(answer, ({ box, line }) => editors[box].reveal(line));
}

/**
 * @param {string} fragment
 * @param {string | null} note
 */
function setAddress(fragment, note) {
  history.replaceState(null, "", fragment || location.pathname);
  drafts.fragment = fragment;
  linkNote.textContent = drafts.save() ? note : `${note} The browser cannot store it, so a reload may lose some.`;
}

function showHint() {
  const story = storyNamed(current().story);
  const hint = byId("story", HTMLElement);
  hint.hidden = !story;
  hint.replaceChildren(element("b", ["The example: "]), ...withCode(story?.hint ?? ""));
}

/** Puts what is picked into the boxes. */
function load() {
  const draft = current();
  for (const box of BOXES) editors[box].load(draft[box]);
  namespace.value = draft.namespace;
  showHint();
  if (typeof drafts.picked === "string") setAddress(storyFragment(draft.story), LINK_NOTE);
}

/** Picks what the address names, unless it is this tab's own. Says whether it could be read. */
function followAddress() {
  if (location.hash === drafts.fragment && drafts.picked !== "") return true;
  try {
    const linked = readFragment(location.hash);
    if (typeof linked === "string") drafts.picked = (storyNamed(linked) ?? STORIES[0]).draft.story;
    else drafts.add(linked);
    return true;
  } catch {
    drafts.add(draftOf({}));
    return false;
  }
}

/** @param {boolean} isReadable */
function open(isReadable) {
  fillPicker(picker, drafts, STORIES);
  load();
  if (isReadable) ask();
  else showFailure("Cannot read this link", "It may have been cut short. Ask for it again, or pick an example.");
}

byId("policies", HTMLElement).append(...POLICIES.map(policyEntry));
namespace.oninput = onEdit;
picker.oninput = () => {
  drafts.picked = pickedIn(picker);
  load();
  ask();
};
window.onhashchange = () => open(followAddress());

const early = typed("");
const isReadable = followAddress();
// What was pasted while the page loaded comes before anything else.
if (Object.values(early).some(Boolean)) drafts.add(early);
open(isReadable);

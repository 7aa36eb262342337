// The list of the user's drafts and the examples.

import { element } from "../dom.js";

/** @import { Story } from "../content.js" */
/** @import { Drafts } from "./drafts.js" */

/**
 * @param {HTMLSelectElement} picker
 * @param {Drafts} drafts
 * @param {Story[]} stories
 */
export function fillPicker(picker, drafts, stories) {
  /** @type {(label: string, options: HTMLOptionElement[]) => HTMLElement[]} */
  const group = (label, options) =>
    options.length > 0 ? [Object.assign(element("optgroup", options), { label })] : [];
  const own = drafts.all.map((_, index) => new Option(`Your input ${index + 1}`, `${index}`));
  const policies = [...new Set(stories.map(({ policy }) => policy))];
  const examples = policies.flatMap((name) => {
    const options = stories.filter(({ policy }) => policy === name).map((it) => new Option(it.title, it.draft.story));
    return group(name, options);
  });
  picker.replaceChildren(...group("Yours", own), ...examples);
  picker.value = `${drafts.picked}`;
}

/**
 * A draft's index, or an example's name.
 * @param {HTMLSelectElement} picker
 */
export const pickedIn = ({ value }) => (/^\d+$/.test(value) ? Number(value) : value);

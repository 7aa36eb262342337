// The user's own inputs. An example is never changed: its first edit starts a draft.

import { draftOf } from "./draft.js";

/** @import { Draft } from "./draft.js" */

const KEY = "plimsoll-playground";

/** Kept whole in the tab's session storage, which a reload keeps and no server sees. */
export class Drafts {
  /** @type {Draft[]} */
  all = [];
  /** What the picker shows: a draft's index, or an example's name. */
  picked = /** @type {number | string} */ ("");
  /** The fragment of the address that goes with it. */
  fragment = "";

  constructor() {
    try {
      const { all, picked, fragment } = JSON.parse(sessionStorage.getItem(KEY) ?? "");
      Object.assign(this, { all: all.map(draftOf), picked, fragment });
    } catch {
      // A new tab, or a browser that allows no storage.
    }
  }

  /** @param {Draft} draft */
  add(draft) {
    this.picked = this.all.push(draft) - 1;
  }

  /** @param {Draft} draft */
  edit(draft) {
    if (typeof this.picked === "number") this.all[this.picked] = draft;
    else this.add(draft);
  }

  /** Says whether a reload will find them. */
  save() {
    try {
      sessionStorage.setItem(KEY, JSON.stringify(this));
      return true;
    } catch {
      return false;
    }
  }
}

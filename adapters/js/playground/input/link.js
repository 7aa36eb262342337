// An input in the fragment of an address, which browsers send to no server.

import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import { draftOf } from "./draft.js";

/** @import { Draft } from "./draft.js" */

/** Browsers take a megabyte or more, but little else that a link is pasted into does. */
const MAX_LENGTH = 200_000;

/** @param {string} name */
export const storyFragment = (name) => `#example=${name}`;

/**
 * Empty if the draft is too large for a link.
 * @param {Draft} draft without the values of Secrets
 */
export function draftFragment(draft) {
  const base64 = deflateSync(strToU8(JSON.stringify(draft))).toBase64({ alphabet: "base64url", omitPadding: true });
  return base64.length > MAX_LENGTH ? "" : `#input=${base64}`;
}

/**
 * A draft, or an example's name.
 * @param {string} fragment
 * @throws if the link was cut short
 */
export function readFragment(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  const input = fields.get("input");
  if (input === null) return fields.get("example") ?? "";
  const bytes = Uint8Array.fromBase64(input, { alphabet: "base64url" });
  return draftOf(JSON.parse(strFromU8(inflateSync(bytes))));
}

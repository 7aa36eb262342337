// What each policy does, and which settings it takes.

import { element, table, withCode } from "./dom.js";

/** @import { PolicySummary } from "./content.js" */

/** @param {PolicySummary} policy */
export function policyEntry({ name, description, settings }) {
  const rows = settings.map((cells) => cells.map(withCode));
  const body = rows.length > 0 ? table(["Setting", "Default", "Meaning"], rows) : element("p", ["It has no settings."]);
  return element("details", [element("summary", [element("b", [name]), ` ${description}`]), body]);
}

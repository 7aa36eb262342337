// Where the built files and the cases are.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseAllDocuments } from "yaml";

/**
 * @typedef {Record<string, any>} Json
 * @typedef {{ name: string, policy: string, settings?: Json, cluster?: Json[], request: Json, expect: Json }} Case
 */

/** @param {string} path from the root of the repository */
export const inProject = (path) => join(fileURLToPath(new URL("../../..", import.meta.url)), path);

export const policies = readdirSync(inProject("policies")).sort();

export const caseFiles = readdirSync(inProject("testdata/cases"), { recursive: true, encoding: "utf8" })
  .filter((name) => name.endsWith(".yaml"))
  .sort()
  .map((name) => inProject(`testdata/cases/${name}`));

/**
 * @param {string} file
 * @returns {Case[]}
 */
export const readCases = (file) =>
  parseAllDocuments(readFileSync(file, "utf8"), { merge: true })
    .map((document) => document.toJS({ maxAliasCount: -1 }))
    .filter(Boolean);

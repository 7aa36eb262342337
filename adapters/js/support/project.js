// Where the built files and the cases are.

import { globSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseAllDocuments } from "yaml";

/**
 * @typedef {Record<string, any>} Json
 * @typedef {{ name: string, policy: string, settings?: Json, cluster?: Json[], request: Json, expect: Json }} Case
 */

/** @param {string} path from the root of the repository */
export const inProject = (path) => join(import.meta.dirname, "../../..", path);

export const policies = readdirSync(inProject("policies")).sort();

export const caseFiles = globSync("testdata/cases/**/*.yaml", { cwd: inProject("") })
  .sort()
  .map(inProject);

/**
 * @param {string} file
 * @returns {Case[]}
 */
export const readCases = (file) =>
  parseAllDocuments(readFileSync(file, "utf8"), { merge: true })
    .map((document) => document.toJS({ maxAliasCount: -1 }))
    .filter(Boolean);

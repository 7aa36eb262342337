// What the build puts into the page: the stories, and a summary of each policy from its own files.

import { readdirSync, readFileSync } from "node:fs";
import { parse } from "yaml";
import { inProject, policies } from "../support/project.js";
import { draftOf } from "./input/draft.js";

/** @import { Draft } from "./input/draft.js" */

/**
 * @typedef {{ name: string, description: string, settings: string[][] }} PolicySummary
 * @typedef {{ policy: string, title: string, hint: string, draft: Draft }} Story
 */

/** @param {string} path */
const read = (path) => readFileSync(inProject(path), "utf8");

const STORIES = "adapters/js/playground/stories";

/** Each file is one policy's. Its stories may add to a `cluster` that they share. Tests read their `checks`. */
export const stories = () =>
  readdirSync(inProject(STORIES))
    .sort()
    .flatMap((file) => {
      const { policy, cluster, stories } = parse(read(`${STORIES}/${file}`));
      return /** @type {any[]} */ (stories).map(({ name, title, hint, checks, ...boxes }) => {
        const objects = [boxes.cluster, cluster].filter(Boolean).join("---\n");
        return { policy, title, hint, checks, draft: draftOf({ ...boxes, cluster: objects, story: name }) };
      });
    });

/** @returns {PolicySummary[]} */
export const policySummaries = () =>
  policies.map((name) => ({
    name,
    description: parse(read(`policies/${name}/metadata.yml`)).annotations["io.kubewarden.policy.description"],
    settings: settingsIn(read(`policies/${name}/README.md`)),
  }));

/**
 * The rows of the table under the heading "Settings", without their links.
 * @param {string} readme
 */
function settingsIn(readme) {
  const [, table = ""] = readme.match(/^## Settings\n[^|#]*((?:^\|.*\n)+)/m) ?? [];
  const rows = table
    .replaceAll(/\[([^\]]+)\]\([^)]+\)/g, "$1")
    .trim()
    .split("\n")
    .slice(2);
  return rows.map((row) => row.slice(2, -2).split(" | "));
}

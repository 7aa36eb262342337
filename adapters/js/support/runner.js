// What the Kubewarden modules say, through the runner.

import { spawnSync } from "node:child_process";
import { inProject, readCases } from "./project.js";

/**
 * The cases of a file, each with the runner's verdict.
 * @param {string} file
 */
export function casesWithVerdicts(file) {
  const run = spawnSync(inProject("dist/plimsoll"), ["test", "--output", "json", file], { encoding: "utf8" });
  const [cases, lines] = [readCases(file), run.stdout.trim().split("\n")];
  if (run.status === 2 || lines.length !== cases.length) throw new Error(`plimsoll test ${file}: ${run.stderr}`);
  return cases.map((each, index) => {
    const { case: name, passed: _passed, problems: _problems, ...verdict } = JSON.parse(lines[index]);
    if (name !== each.name) throw new Error(`${file}: expected the verdict of "${each.name}", not of "${name}"`);
    return { ...each, cluster: each.cluster ?? [], settings: { [each.policy]: each.settings ?? {} }, verdict };
  });
}

/**
 * The fields that a verdict shares with an AdmissionReview.
 * @param {import("plimsoll").Verdict} verdict
 */
export const outcomeOf = ({ allowed, message, warnings, patch }) => ({ allowed, message, warnings, patch });

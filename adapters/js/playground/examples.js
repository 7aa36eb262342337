// What the example picker offers: a manifest to start from, then every case in testdata/.

import { readFileSync } from "node:fs";
import { caseFiles, readCases } from "../support/project.js";
import { toYaml } from "./render.js";

/** @typedef {import("./ask.js").Texts & { name: string }} Example */

/** @returns {Example[]} */
export function examples() {
  const [write, ...cluster] = readFileSync(new URL("starter.yaml", import.meta.url), "utf8").split("---\n");
  const name = "applying replicas over an autoscaler";
  const cases = caseFiles.flatMap(readCases).map(({ name, policy, request, cluster = [], settings }) => ({
    name,
    policy,
    write: toYaml(request),
    cluster: cluster.map(toYaml).join("---\n"),
    settings: settings ? toYaml({ [policy]: settings }) : "",
  }));
  return [{ name, policy: "", write, cluster: cluster.join("---\n"), settings: "" }, ...cases];
}

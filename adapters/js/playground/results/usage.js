// Each quota's usage before and after the manifests, as bars and as a table.

import { element, table } from "../dom.js";
import { card, noteSections, section } from "./cards.js";

/** @import { Outcome, Usage } from "plimsoll" */

const COLOURS = 6;
const BINARY_SUFFIXES = ["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];

/** @param {Outcome["usage"]} usage */
export function usageCards({ before, after }) {
  return after.map((now) => {
    const earlier = before.find(({ namespace, quota }) => namespace === now.namespace && quota === now.quota);
    return usageCard(earlier, now);
  });
}

/**
 * @param {Usage | undefined} before
 * @param {Usage} after
 */
function usageCard(before, after) {
  const workloads = [...new Set([...(before?.workloads ?? []), ...after.workloads].map(nameOf))];
  const bars = Object.keys(after.limit).map((key) => section(key, barsOf(key, before, after, workloads)));
  const parts = [...bars];
  if (workloads.length > 0) parts.push(section("By workload and cluster", tableOf(before, after, workloads)));
  parts.push(
    ...noteSections(
      "Waiting",
      after.waiting.map((waiting) => [nameOf(waiting), waiting.reason]),
    ),
  );
  return card(
    "plain usage",
    `Quota ${after.namespace}/${after.quota}`,
    ["Usage before and after the manifests"],
    parts,
  );
}

/** @param {{ kind: string, name: string }} workload */
const nameOf = ({ kind, name }) => `${kind} ${name}`;

/**
 * Only for drawing. The policy writes plain numbers, and bytes with a binary suffix.
 * @param {string} amount
 */
const sizeOf = (amount = "0") => Number.parseFloat(amount) * 1024 ** (BINARY_SUFFIXES.indexOf(amount.slice(-2)) + 1);

/** @param {number} index of a workload */
const colourOf = (index) => `colour-${index % COLOURS}`;

/**
 * @param {string} key
 * @param {Usage | undefined} before
 * @param {Usage} after
 * @param {string[]} workloads
 */
function barsOf(key, before, after, workloads) {
  const scale = Math.max(...[before, after].flatMap((usage) => [usage?.limit[key], usage?.used[key]].map(sizeOf))) || 1;
  /** @type {(node: HTMLElement, amount: string) => HTMLElement} */
  const sized = (node, amount) => {
    node.style.width = `${(100 * sizeOf(amount)) / scale}%`;
    return node;
  };
  /** @type {(label: string, usage: Usage | undefined) => Node[]} */
  const row = (label, usage) => {
    if (!usage?.limit[key]) return [];
    const segments = usage.workloads.map((workload) => {
      const segment = element("span", [], colourOf(workloads.indexOf(nameOf(workload))));
      segment.title = `${nameOf(workload)}: ${workload.used[key] ?? 0}`;
      return sized(segment, workload.used[key]);
    });
    const bar = element("div", [sized(element("i", []), usage.limit[key]), ...segments], "bar");
    const isOver = sizeOf(usage.used[key]) > sizeOf(usage.limit[key]);
    const figure = element("b", [`${usage.used[key] ?? 0} of ${usage.limit[key]}`], isOver ? "bad" : "");
    return [element("span", [label]), bar, figure];
  };
  return element("div", [...row("Before", before), ...row("After", after)], "bars");
}

/**
 * @param {Usage | undefined} before
 * @param {Usage} after
 * @param {string[]} workloads
 */
function tableOf(before, after, workloads) {
  const keys = Object.keys(after.used);
  const [earlier, later] = [before, after].map(
    (usage) => new Map(usage?.workloads.map((it) => [nameOf(it), it.clusters])),
  );
  const rows = workloads.flatMap((name, index) => {
    const [was, is] = [earlier.get(name), later.get(name)];
    const clusters = Object.keys({ ...was, ...is }).sort();
    return clusters.map((cluster, row) => [
      row === 0 ? [element("span", [], `swatch ${colourOf(index)}`), name] : [],
      [cluster],
      ...keys.map((key) => change(was?.[cluster]?.[key], is?.[cluster]?.[key])),
    ]);
  });
  return table(["Workload", "Cluster", ...keys], rows);
}

const change = (was = "0", is = "0") => (was === is ? [is] : [element("b", [`${was} → ${is}`])]);

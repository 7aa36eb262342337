// From the text of a draft to verdicts and faults, each with its place.

import { check, InputError } from "plimsoll";
import { readBox } from "./documents.js";

/** @import { Checked, Outcome } from "plimsoll" */
/** @import { Draft } from "../input/draft.js" */
/** @import { Fault, Item, Place } from "./documents.js" */

/**
 * @typedef {object} Answer
 * @property {Fault[]} faults
 * @property {(Checked & { place: Place })[]} verdicts
 * @property {Outcome["usage"]} usage
 * @property {string} namespace where objects that name none went
 * @property {string[]} otherNamespaces those of the cluster, if manifests may have been meant for one of them
 */

/** Each one means checking the other manifests again. */
const MAX_FAULTS = 20;
/** Karmada's own, which hold no user's objects. */
const KARMADA_NAMESPACE = /^karmada-(es-|system$|cluster$)/;

/**
 * A faulty manifest is passed over. With a faulty cluster or settings there are no verdicts, as they could be wrong.
 * @param {Draft} draft
 * @returns {Answer}
 */
export function answer(draft) {
  const manifests = readBox("manifests", draft.manifests);
  const cluster = readBox("cluster", draft.cluster);
  const settings = readSettings(draft.settings);
  const faults = [...manifests.faults, ...cluster.faults, ...settings.faults];
  const namespaces = chooseNamespace(draft.namespace.trim(), manifests.items, cluster.items);
  while (faults.length < MAX_FAULTS && faults.every(({ box }) => box === "manifests")) {
    try {
      const { verdicts, usage } = check({
        manifests: manifests.items.map(({ value }) => value),
        cluster: cluster.items.map(({ value }) => value),
        settings: Object.assign({}, ...settings.items.map(({ value }) => value)),
        namespace: namespaces.namespace,
      });
      const placed = verdicts.map((verdict) => ({ ...verdict, place: manifests.items[verdict.index].place }));
      return { faults, verdicts: placed, usage, ...namespaces };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const { field, index, key, value, reason } = error;
      const { items } = { manifests, cluster, settings }[field];
      const item = field === "settings" ? items.findLast((each) => Object.hasOwn(each.value, key ?? "")) : items[index];
      faults.push({ ...(item ?? items[0]).placeOf(key, value), message: reason });
      items.splice(index, 1);
    }
  }
  return { faults, verdicts: [], usage: { before: [], after: [] }, ...namespaces };
}

/** @param {string} text */
function readSettings(text) {
  const { items, faults } = readBox("settings", text);
  const stray = items.filter(({ value }) => value?.constructor !== Object);
  const message = "expected each policy's settings under its name, as in hpa-replicas: {onConflict: deny}";
  return { items, faults: [...faults, ...stray.map(({ place }) => ({ ...place, message }))] };
}

/**
 * Unless one is given, the cluster's only namespace, or the only one that holds an object of a manifest's name.
 * @param {string} given
 * @param {Item[]} manifests
 * @param {Item[]} cluster
 */
function chooseNamespace(given, manifests, cluster) {
  const stored = cluster.flatMap(({ value }) => (Array.isArray(value?.items) ? value.items : [value]));
  const homeless = manifests.map(({ value }) => value).filter((value) => !value?.metadata?.namespace);
  const names = new Set(homeless.map(identityOf));
  const all = namespacesOf(stored);
  const matching = namespacesOf(stored.filter((object) => names.has(identityOf(object))));
  const only = [matching, all].find((candidates) => candidates.length === 1)?.[0];
  const isGuess = !given && !only && homeless.length > 0;
  return { namespace: given || only || "default", otherNamespaces: isGuess ? all : [] };
}

/** @param {any} object */
const identityOf = (object) => `${object?.kind}/${object?.metadata?.name}`;

/** @param {any[]} objects */
function namespacesOf(objects) {
  const namespaces = new Set(objects.map((object) => object?.metadata?.namespace));
  return [...namespaces].filter((name) => typeof name === "string" && name && !KARMADA_NAMESPACE.test(name)).sort();
}

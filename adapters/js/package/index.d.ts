/**
 * Says what admission would. A denial is a verdict like any other.
 *
 * @throws {Error} if the question is malformed, holds an object that an API server would refuse, or names an unknown policy or setting.
 */
export function admit(question: Question): Verdict;

/**
 * Says what applying manifests would do, as `plimsoll check` does: each is followed by Karmada's part, so they add up.
 *
 * @throws {InputError} for an object or a setting that cannot be read.
 */
export function check(question: Surroundings & { manifests: readonly object[] | object }): Outcome;

/**
 * Says what uses each FederatedResourceQuota of the cluster, as `plimsoll usage` does.
 *
 * @throws {InputError} for an object or a setting that cannot be read.
 */
export function usage(question: Surroundings): Usage[];

/** A copy in which the values of Secrets are empty, but for the `name` and `shard` of an Argo CD cluster. */
export function withoutSecrets<T>(document: T): T;

/** Says where a question is at fault. */
export class InputError extends Error {
  field: "manifests" | "cluster" | "settings";
  /** In the field's array. */
  index: number;
  /** The key at fault, if it is known. In the settings, the policy's name. */
  key?: string;
  /** Its value, as text. */
  value?: string;
  /** The message, without the place. */
  reason: string;
}

/** A write, as either a request or a manifest, and its surroundings. */
export type Question = (
  | {
      /** An AdmissionReview or an AdmissionRequest. Only `operation` and the objects are required. */
      request: object;
      manifest?: never;
    }
  | {
      /** Checked as `kubectl apply` would send it: an UPDATE if `cluster` has the object, else a CREATE. */
      manifest: object;
      request?: never;
    }
) &
  Surroundings & {
    /** Runs only this policy, whatever its rules. By default all whose rules match run, in admission order. */
    policy?: string | undefined;
    /** Adds {@link Verdict.diff}. */
    diff?: boolean | undefined;
  };

export interface Surroundings {
  /** What look-ups find: an array of objects or Lists, or one of them. By default the cluster is empty. */
  cluster?: readonly object[] | object | undefined;
  /** Each policy's settings, under its name. */
  settings?: Readonly<Record<string, object>> | undefined;
  /** For a manifest or a cluster object that names none. By default `default`. */
  namespace?: string | undefined;
}

/** What `plimsoll --output json` prints. The values of Secrets are hidden. */
export interface Verdict {
  uid: string;
  operation: "CREATE" | "UPDATE" | "DELETE" | "CONNECT";
  kind: string;
  namespace: string;
  name: string;
  allowed: boolean;
  /** The policy that denied. */
  policy: string | null;
  /** Why it did. */
  message: string | null;
  warnings: string[];
  /** The edits, as a JSON Patch. */
  patch: PatchOperation[];
  /** For a manifest that all policies see: what Karmada would then leave denied, cut or waiting. */
  waiting?: { kind: string; namespace: string; name: string; reason: string }[];
  /** The object on either side of the edits, if it was asked for and there are any. */
  diff?: { before: object; after: object };
}

export type PatchOperation = { op: "add" | "replace"; path: string; value: unknown } | { op: "remove"; path: string };

export interface Outcome {
  /** One for each manifest, and for each item of a List. */
  verdicts: Checked[];
  /** Each quota's, before the first manifest and after the last. */
  usage: { before: Usage[]; after: Usage[] };
}

/** A manifest goes through if it is `allowed` and nothing is `waiting`. */
export interface Checked extends Verdict {
  /** In `manifests`. */
  index: number;
  /** Whether a policy could reach no verdict. */
  failed: boolean;
  /** The policies that ran. None means that nothing looked. */
  seenBy: string[];
  editedBy: string[];
  /** The policy of each warning. */
  warnedBy: string[];
  /** What is stored, but through this manifest would be cut or kept from the member clusters. */
  waiting: (Waiting & { namespace: string })[];
  /** What had to be assumed, or could not be checked. */
  notes: string[];
}

/** Amounts by the quota's keys, such as `{ cpu: "7.5", memory: "2Gi" }`. */
export type Amounts = Record<string, string>;

export interface Usage {
  namespace: string;
  quota: string;
  limit: Amounts;
  used: Amounts;
  workloads: { kind: string; name: string; used: Amounts; clusters: Record<string, Amounts> }[];
  waiting: Waiting[];
}

export interface Waiting {
  kind: string;
  name: string;
  reason: string;
}

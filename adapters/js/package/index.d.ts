/**
 * Says what admission would. A denial is a verdict like any other.
 *
 * @throws {Error} if the question is malformed, holds an object that an API server would refuse, or names an unknown policy or setting.
 */
export function admit(question: Question): Verdict;

/** A write, as either a request or a manifest, and its surroundings. */
export type Question = (
  | {
      /** An AdmissionReview or an AdmissionRequest. Only `operation` and the objects are required. */
      request: object;
      manifest?: never;
    }
  | {
      /** Judged as `kubectl apply` would send it: an UPDATE if `cluster` has the object, else a CREATE. */
      manifest: object;
      request?: never;
    }
) & {
  /** What look-ups find: an array of objects or Lists, or one of them. By default the cluster is empty. */
  cluster?: readonly object[] | object | undefined;
  /** Each policy's settings, under its name. */
  settings?: Readonly<Record<string, object>> | undefined;
  /** Runs only this policy, whatever its rules. By default all whose rules match run, in admission order. */
  policy?: string | undefined;
  /** For a manifest or a cluster object that names none. By default `default`. */
  namespace?: string | undefined;
  /** Adds {@link Verdict.diff}. */
  diff?: boolean | undefined;
};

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

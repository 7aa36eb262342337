// From the text in the editors to verdicts.

import { admit } from "plimsoll";
import { parseAllDocuments } from "yaml";

/** @typedef {{ write: string, cluster: string, settings: string, policy: string }} Texts */

/** YAML that does not parse, and the editor that holds it. */
export class SyntaxFault extends Error {
  /**
   * @param {keyof Texts} editor
   * @param {unknown} cause
   */
  constructor(editor, cause) {
    super(cause instanceof Error ? cause.message : String(cause));
    this.editor = editor;
  }
}

/**
 * @param {Texts} texts
 * @param {keyof Texts} editor
 * @returns {any[]}
 */
function documentsIn(texts, editor) {
  try {
    const values = parseAllDocuments(texts[editor], { merge: true }).map((document) => {
      if (document.errors.length > 0) throw document.errors[0];
      return document.toJS();
    });
    return values.filter((value) => value !== null);
  } catch (cause) {
    throw new SyntaxFault(editor, cause);
  }
}

/**
 * One verdict for each manifest or request.
 * @param {Texts} texts
 */
export function ask(texts) {
  const writes = documentsIn(texts, "write").flatMap((write) => (write.kind === "List" && write.items) || write);
  const [cluster, settings] = [documentsIn(texts, "cluster"), documentsIn(texts, "settings")];
  const around = {
    cluster,
    settings: settings.length > 1 ? Object.assign({}, ...settings) : settings[0],
    policy: texts.policy || undefined,
    diff: true,
  };
  return writes.map((write) => {
    const isRequest = write?.kind === "AdmissionReview" || (!write?.apiVersion && (write?.operation ?? write?.request));
    return admit(isRequest ? { request: write, ...around } : { manifest: write, ...around });
  });
}

import * as engine from "./engine.js";

/** @type {(answer: (json: string) => string, question: unknown) => any} */
const ask = (answer, question) => JSON.parse(answer(JSON.stringify(question ?? null)));

export class InputError extends Error {
  name = "InputError";

  /** @param {{ field: string, index: number, reason: string }} fault */
  constructor(fault) {
    super(`${fault.field === "settings" ? "settings" : `${fault.field}[${fault.index}]`}: ${fault.reason}`);
    Object.assign(this, fault);
  }
}

/** @type {typeof import("./index.js").admit} */
export const admit = (question) => ask(engine.admit, question);

/** @type {typeof import("./index.js").check} */
export function check(question) {
  const { outcome, fault } = ask(engine.check, question);
  if (fault) throw new InputError(fault);
  return outcome;
}

/** @type {typeof import("./index.js").usage} */
export const usage = (question) => check({ ...question, manifests: [] }).usage.before;

/** @type {typeof import("./index.js").withoutSecrets} */
export const withoutSecrets = (document) => ask(engine.withoutSecrets, document);

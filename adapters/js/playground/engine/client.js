// The page's side of the worker.

/** @import { Draft } from "../input/draft.js" */
/** @import { Answer } from "./answer.js" */

/** @typedef {{ answer: Answer, redacted: Draft } | { failure: string, isLoaded: boolean }} Reply */

/** Answers only the latest draft, so that no verdict is shown for text that has changed since. */
export class Engine {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Draft | undefined} */
  #latest;
  /** @type {Draft | undefined} */
  #running;
  #onReply;

  /** @param {(reply: Reply) => void} onReply */
  constructor(onReply) {
    this.#onReply = onReply;
  }

  /** @param {Draft} draft */
  ask(draft) {
    this.#latest = draft;
    if (this.#running) return;
    this.#running = draft;
    this.#worker ??= this.#start();
    this.#worker.postMessage(draft);
  }

  #start() {
    const worker = new Worker("worker.js", { type: "module" });
    worker.onmessage = ({ data }) => this.#receive(data);
    worker.onerror = () => this.#receive({ failure: "worker.js did not load", isLoaded: false });
    return worker;
  }

  /** @param {Reply} reply */
  #receive(reply) {
    const isCurrent = this.#running === this.#latest;
    this.#running = undefined;
    if ("failure" in reply) {
      // Neither a module that failed to load nor one that crashed can be used again.
      this.#worker?.terminate();
      this.#worker = undefined;
    }
    if (isCurrent) this.#onReply(reply);
    else if (this.#latest) this.ask(this.#latest);
  }
}

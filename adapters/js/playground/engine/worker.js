// Runs the policies off the page's thread, so that a large cluster does not hold up typing.

/** @import { Draft } from "../input/draft.js" */

const loading = Promise.all([import("./answer.js"), import("./redact.js")]);

/** @param {MessageEvent<Draft>} event */
self.onmessage = async ({ data: draft }) => {
  let isLoaded = false;
  try {
    const [{ answer }, { redact }] = await loading;
    isLoaded = true;
    self.postMessage({ answer: answer(draft), redacted: redact(draft) });
  } catch (error) {
    self.postMessage({ failure: error instanceof Error ? error.message : String(error), isLoaded });
  }
};

// The first message reports it.
loading.catch(() => {});

import { admit as admitText } from "./engine.js";

/** @type {typeof import("./index.js").admit} */
export const admit = (question) => JSON.parse(admitText(JSON.stringify(question ?? null)));

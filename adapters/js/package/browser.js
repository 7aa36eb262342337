import init from "./engine.js";

await init();

export { admit } from "./admit.js";

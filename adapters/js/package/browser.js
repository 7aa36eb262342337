import init from "./engine.js";

await init();

export * from "./api.js";

// Builds the static page into dist/playground, and serves that folder.

import { copyFileSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { context } from "esbuild";
import { inProject } from "../support/project.js";
import { policySummaries, stories } from "./content.js";

/** @param {number} port 0 takes a free one */
export async function serveSite(port) {
  const [source, site] = [inProject("adapters/js/playground"), inProject("dist/playground")];
  rmSync(site, { recursive: true, force: true });
  mkdirSync(site, { recursive: true });
  for (const name of ["index.html", "mark.svg"]) copyFileSync(join(source, name), join(site, name));
  copyFileSync(inProject("dist/js/engine_bg.wasm"), join(site, "engine_bg.wasm"));

  const bundler = await context({
    entryPoints: ["page.js", "engine/worker.js", "styles/style.css"].map((name) => join(source, name)),
    entryNames: "[name]",
    define: {
      STORIES: JSON.stringify(stories().map(({ checks, ...story }) => story)),
      POLICIES: JSON.stringify(policySummaries()),
    },
    outdir: site,
    bundle: true,
    format: "esm",
    minify: true,
  });
  await bundler.rebuild();
  const served = await bundler.serve({ servedir: site, host: "127.0.0.1", port });
  return { url: `http://127.0.0.1:${served.port}/`, stop: () => bundler.dispose() };
}

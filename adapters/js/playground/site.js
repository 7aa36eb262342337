// Builds the static page into dist/playground, and serves that folder.

import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { context } from "esbuild";
import { inProject } from "../support/project.js";
import { examples } from "./examples.js";

/** @param {number} port 0 takes a free one */
export async function serveSite(port) {
  const [source, site] = [inProject("adapters/js/playground"), inProject("dist/playground")];
  mkdirSync(site, { recursive: true });
  for (const name of ["index.html", "mark.svg", "style.css"]) copyFileSync(join(source, name), join(site, name));
  copyFileSync(inProject("dist/js/engine_bg.wasm"), join(site, "engine_bg.wasm"));
  writeFileSync(join(site, "examples.json"), JSON.stringify(examples()));

  const entryPoints = [join(source, "page.js")];
  const bundler = await context({ entryPoints, outdir: site, bundle: true, format: "esm", minify: true });
  await bundler.rebuild();
  const served = await bundler.serve({ servedir: site, host: "127.0.0.1", port });
  return { url: `http://127.0.0.1:${served.port}/`, stop: () => bundler.dispose() };
}

// A real OPA server on a socket of its own. OPA names a build with the Wasm engine.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempDisposableSync } from "node:fs";
import { request as httpRequest } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { reviewOf } from "./opa.js";
import { inProject } from "./project.js";

/** @import { Json } from "./project.js" */

const opa = process.env.OPA ?? "";

/** The options of a test that starts one. */
export const needsOpa = { skip: !opa && "set OPA to an opa with WebAssembly available" };

/**
 * Starts it as docs/opa.md does.
 * @param {string[]} files to load beside the bundle
 */
export async function startOpa(...files) {
  const folder = mkdtempDisposableSync(join(tmpdir(), "plimsoll-opa-"));
  const socketPath = join(folder.path, "socket");
  const options = ["--log-level=error", "--skip-version-check", "--set=default_decision=plimsoll/main"];
  const paths = [inProject("dist/opa/bundle.tar.gz"), ...files];
  const server = spawn(opa, ["run", "--server", `--addr=unix://${socketPath}`, ...options, ...paths], {
    stdio: ["ignore", "ignore", "inherit"],
  });

  /**
   * @param {string} method
   * @param {string} path
   * @param {unknown} [body]
   * @returns {Promise<any>}
   */
  async function call(method, path, body) {
    const request = httpRequest({ socketPath, method, path }).end(JSON.stringify(body));
    const [response] = await once(request, "response");
    const answer = response.statusCode === 204 ? response.resume() : await json(response);
    assert.ok(response.statusCode < 300, `${method} ${path}: ${response.statusCode} ${answer.message}`);
    return answer;
  }

  await once(server, "spawn");
  while (!(await call("GET", "/health?bundles").catch(() => false))) {
    assert.equal(server.exitCode ?? server.signalCode, null, "opa stopped");
    await sleep(100);
  }
  return {
    pid: server.pid,
    call,
    /**
     * As an API server calls its webhook.
     * @param {Json} request
     */
    admit: async (request) => (await call("POST", "/", reviewOf(request))).response,
    [Symbol.dispose]() {
      server.kill("SIGKILL");
      folder.remove();
    },
  };
}

// The calls that only the OPA server and Kubewarden make, in their order.

import assert from "node:assert/strict";
import { test } from "node:test";
import { binding, bindings, growth, quota } from "../support/fleet.js";
import { dataOf, loadModule, outcomeOfReview, pathOf, reviewOf } from "../support/opa.js";

const review = reviewOf(growth());

/** An instance whose data is changed in place, as the OPA server does it. */
async function instance() {
  const host = await loadModule();
  const { exports } = /** @type {WebAssembly.Instance} */ (host.wasmInstance);
  const abi = /** @type {Record<string, (...parameters: number[]) => number>} */ (exports);
  const memory = () => Buffer.from(host.mem.buffer);

  /** @param {unknown} value */
  function parse(value) {
    const text = Buffer.from(JSON.stringify(value));
    const address = abi.opa_malloc(text.length);
    text.copy(memory(), address);
    const handle = abi.opa_value_parse(address, text.length);
    abi.opa_free(address);
    return handle;
  }

  /**
   * @param {string[]} path
   * @param {unknown} [value] none removes what is there
   */
  function write(path, value) {
    abi.opa_heap_ptr_set(host.dataHeapPtr);
    abi.opa_heap_blocks_restore();
    const keys = parse(path);
    const change = value === undefined ? abi.opa_value_remove_path : abi.opa_value_add_path;
    assert.equal(change(host.dataAddr, keys, value === undefined ? 0 : parse(value)), 0);
    abi.opa_value_free(keys);
    abi.opa_heap_blocks_stash();
    host.dataHeapPtr = abi.opa_heap_ptr_get();
  }

  /** @param {number} address */
  const text = (address) => memory().toString("utf8", address, memory().indexOf(0, address));
  const outcome = () => outcomeOfReview(host.evaluate(review)[0].result);
  return { host, abi, memory, parse, write, text, outcome };
}

test("data changed at any depth gives the verdict of the same data loaded whole", async () => {
  const [patched, whole] = [await instance(), await instance()];
  patched.host.setData(dataOf([quota(1), ...bindings(3)]));
  const all = ["kubernetes", "resourcebindings"];
  const one = ["kubernetes", ...pathOf(binding(1))];
  /** @type {[string[], unknown?][]} */
  const changes = [
    [one, binding(1, 6)],
    [[...one, "spec", "clusters", "0", "replicas"], 40],
    [[...one, "spec", "clusters", "1"]],
    [[...one, "spec", "replicas"], "many"],
    [one],
    [[...all, "harbor"], { a: binding(7, 10) }],
    [[...all, "harbor"], "misshapen"],
    [one, binding(1, 12)],
    [[...all, "harbor"]],
    [all, { harbor: { a: binding(7, 14) } }],
    [all],
    [one, binding(1, 16)],
    [["kubernetes"], dataOf([quota(1), ...bindings(20)]).kubernetes],
    [[], dataOf([quota(1), ...bindings(30)])],
    [[]],
  ];
  for (const [path, value] of changes) {
    const before = patched.outcome();
    patched.write(path, value);
    whole.host.setData(JSON.parse(patched.text(patched.abi.opa_json_dump(patched.host.dataAddr))));
    assert.deepEqual(patched.outcome(), whole.outcome(), path.join("/"));
    assert.notDeepEqual(patched.outcome(), before, path.join("/"));
  }
});

test("the heap stays flat over 10,000 changes between evaluations", async () => {
  const { host, write, outcome } = await instance();
  host.setData(dataOf([quota(3), ...bindings(3)]));
  const path = ["kubernetes", ...pathOf(binding(1))];
  /** @param {number} count */
  const topAfter = (count) => {
    for (let index = 0; index < count; index++) {
      write(path, index % 4 === 3 ? undefined : binding(1));
      assert.equal(outcome().allowed, index % 4 === 3);
    }
    return host.dataHeapPtr;
  };
  assert.equal(topAfter(100), topAfter(10_000));
});

test("a second instance works on a copy of the first one's heap", async () => {
  const [first, second] = [await instance(), await instance()];
  first.host.setData(dataOf([quota(50), ...bindings(50)]));
  const { baseHeapPtr, dataHeapPtr, dataAddr } = first.host;
  second.host.mem.grow(first.memory().length / 65536);
  first.memory().copy(second.memory(), baseHeapPtr, baseHeapPtr, dataHeapPtr);
  Object.assign(second.host, { dataHeapPtr, dataAddr });
  assert.deepEqual(second.outcome(), first.outcome());
  second.write(["kubernetes", ...pathOf(binding(1))]);
  assert.deepEqual([first.outcome().allowed, second.outcome().allowed], [false, true]);
});

test("an evaluation context gives the result as JSON or as a Rego set", async () => {
  const { abi, parse, text } = await instance();
  const context = abi.opa_eval_ctx_new();
  abi.opa_eval_ctx_set_data(context, parse(dataOf([quota(3), ...bindings(3)])));
  abi.opa_eval_ctx_set_input(context, parse({ request: growth() }));
  abi.opa_eval_ctx_set_entrypoint(context, 0);
  assert.equal(abi.eval(context), 0);
  const results = abi.opa_eval_ctx_get_result(context);
  const json = text(abi.opa_json_dump(results));
  assert.equal(JSON.parse(json)[0].result.response.status.code, 403);
  assert.equal(text(abi.opa_value_dump(results)), `{${json.slice(1, -1)}}`);
});

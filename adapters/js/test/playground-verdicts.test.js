// What the playground shows.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { stories } from "../playground/content.js";
import { pageTest } from "../support/browser.js";
import { inProject, policies } from "../support/project.js";

const starter = stories()[0].draft;
/** What `kubectl -n shop get deployments,hpa,secrets -o yaml` printed for a real API server. */
const shop = readFileSync(inProject("testdata/dumps/shop.yaml"), "utf8");

/** @param {string} name */
const configMap = (name) => `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\n`;

pageTest("it opens on an edit and a warning that name their policy", async (playground, page) => {
  assert.equal(await page.locator("article h2").innerText(), "Edited by hpa-replicas");
  assert.match(await page.getByRole("listitem").innerText(), /^hpa-replicas: .*replicas/);
  assert.match(await page.locator("del").innerText(), /replicas: 2/);
  assert.match(await page.locator("ins").innerText(), /replicas: 7/);
  await playground.screenshot("wide");
});

pageTest("each story ends as its hint says", async (playground, page) => {
  assert.deepEqual([...new Set(stories().map(({ policy }) => policy))].sort(), policies);
  for (const { draft, checks } of stories()) {
    const shown = new Set();
    for (const { total, edit } of checks) {
      await page.locator("#picker").selectOption(draft.story);
      if (edit) await playground.paste(edit[0], draft[/** @type {"cluster"} */ (edit[0])].replace(edit[1], edit[2]));
      const cards = `${await playground.cards()}`;
      assert.equal(await playground.total(), total, `${draft.story}: ${cards}`);
      shown.add(cards);
    }
    assert.equal(shown.size, checks.length, `${draft.story}: an edit changes nothing`);
  }
});

pageTest("every policy runs on pasted input, whichever example came before", async (playground, page) => {
  await page.locator("#picker").selectOption("scale-up");
  await playground.paste("manifests", starter.manifests);
  await playground.paste("cluster", starter.cluster);
  assert.equal(await playground.total(), "1 edited");
  assert.match(await page.locator("ins").innerText(), /replicas: 7/);
});

pageTest("a manifest with no namespace finds its object in a real API server's dump", async (playground, page) => {
  await playground.paste("cluster", shop);
  assert.match((await playground.cards())[0], /Edited by hpa-replicas.*UPDATE Deployment shop\/web.*replicas: 7/s);
  assert.equal(await page.locator("#namespace").getAttribute("placeholder"), "shop");

  await page.locator("#namespace").fill("other");
  assert.match((await playground.cards())[0], /CREATE Deployment other\/web/);
});

pageTest("where two namespaces could be meant, it asks and is not green", async (playground, page) => {
  await playground.paste("cluster", `${shop}---\n${shop.replaceAll("namespace: shop", "namespace: mail")}`);
  assert.match((await playground.cards())[0], /Which namespace\?.*mail, shop/s);
  assert.equal(await page.locator("#total").getAttribute("class"), "warn");

  await page.locator("#namespace").fill("shop");
  assert.equal(await playground.total(), "1 edited");
});

pageTest("a fault names its box, document and line, and leads there", async (playground, page) => {
  const kindless = configMap("c").replace("kind: ConfigMap\n", "");
  await playground.paste("manifests", [configMap("a"), configMap("b"), kindless, starter.manifests].join("---\n"));
  assert.equal(await playground.total(), "1 unreadable, 1 edited, 2 seen by no policy");
  await page.getByRole("button", { name: "Manifests, document 3, line 11" }).click();
  await page.keyboard.type("kind: ConfigMap\n");
  assert.equal(await playground.total(), "1 edited, 3 seen by no policy");
  assert.ok(await page.locator(".cm-lineNumbers").getByText("11", { exact: true }).first().isVisible());

  /** @type {["manifests" | "cluster" | "settings", string, RegExp][]} */
  const faults = [
    ["settings", "hpa-replicas", /Settings, document 1, line 1.*under its name/s],
    ["settings", "shard-balance: {}\nhpa-replicas: {onconflict: deny}", /Settings, document 1, line 2.*onconflict/s],
    ["settings", "\nhpa-replica: {}", /Settings, document 1, line 2.*no policy "hpa-replica"/s],
    ["cluster", shop.replace("    replicas: 7", '    replicas: "7"'), /Cluster objects, document 1, line 20.*quotes/s],
    ["cluster", configMap("a") + configMap("b"), /Cluster objects, document 1, line 5.*put ---/s],
    ["cluster", `${configMap("a")}---\na: *b`, /Cluster objects, document 2, line 6/],
  ];
  for (const [box, text, expected] of faults) {
    await playground.paste(box, text);
    assert.equal(await playground.total(), "1 unreadable");
    assert.match((await playground.cards())[0], expected);
    assert.equal(await page.locator(`#${box}`).getAttribute("aria-invalid"), "true");
    await playground.screenshot("fault");
    await playground.paste(box, "");
  }
});

pageTest("YAML is read as kubectl reads it", async (playground) => {
  const loose = "args: [cat, -, a-, - ]\n          env: [{name: DAY, value: 2027-01-04}]#note\n          tty: yes";
  await playground.paste("manifests", starter.manifests.replace("image:", `${loose}\n          image:`));
  assert.equal(await playground.total(), "1 edited");
  await playground.paste("manifests", "data: &loop [*loop]");
  assert.equal(await playground.total(), "1 unreadable");
});

pageTest("a denial after many passes comes first, under a total that stays in view", async (playground, page) => {
  await playground.paste("manifests", [...[..."abcdefgh"].map(configMap), starter.manifests].join("---\n"));
  await playground.paste("settings", "hpa-replicas: {onConflict: deny}");
  assert.equal(await playground.total(), "1 denied, 8 seen by no policy");
  assert.match((await playground.cards())[0], /^Denied by hpa-replicas/);
  await playground.screenshot("many");
  await page.locator("article").last().scrollIntoViewIfNeeded();
  const box = await page.locator("#total").boundingBox();
  assert.ok(box && box.y >= 0);
});

pageTest("what no policy saw does not look like a pass", async (playground, page) => {
  for (const manifest of [starter.manifests.replace("Deployment", "Deploymnet"), configMap("a")]) {
    await playground.paste("manifests", manifest);
    assert.match((await playground.cards())[0], /No policy saw it/);
    assert.equal(await page.locator(".good").count(), 0);
  }
  await playground.paste("manifests", starter.manifests.replace("replicas: 2", "replicas: 7"));
  assert.match((await playground.cards())[0], /^Allowed.*Seen by .*hpa-replicas/s);
  await playground.paste("manifests", "# nothing\n");
  assert.equal(await playground.total(), "Nothing to check");
});

pageTest("a pass that no quota had a say in is not green", async (playground, page) => {
  await page.locator("#picker").selectOption("new-service");
  const { manifests, cluster } = stories().find(({ draft }) => draft.story === "new-service")?.draft ?? starter;
  await playground.paste("manifests", manifests.replace("metadata:", "metadata:\n  namespace: other"));
  assert.match((await playground.cards())[0], /^Allowed, with a note.*other has no FederatedResourceQuota/s);
  await playground.paste("manifests", manifests.replace("replicas: 6", "replicas: 1"));
  await playground.paste("cluster", cluster.split("---")[0]);
  assert.match((await playground.cards())[0], /^Allowed, with a note.*No propagation policy claims it/s);
  assert.equal(await page.locator(".good").count(), 0);
});

pageTest(
  "it draws a quota's usage before and after, by workload and cluster",
  async (playground, page) => {
    await page.locator("#picker").selectOption("making-room");
    await playground.screenshot("usage-dark");
    assert.deepEqual(await page.locator(".bars b").allInnerTexts(), ["6 of 10", "10 of 10"]);
    const rows = (await page.locator(".usage tbody tr").allInnerTexts()).map((row) => row.trim().replaceAll("\t", " "));
    assert.deepEqual(rows, ["Deployment api east 1 → 4", "west 1 → 4", "Deployment web east 2 → 1", "west 2 → 1"]);
    const widths = await page.locator(".bar span").evaluateAll((segments) => segments.map(({ style }) => style.width));
    assert.deepEqual(widths, ["20%", "40%", "80%", "20%"]);
  },
  { colorScheme: "dark" },
);

pageTest("it says what each policy does, and which settings it takes", async (_, page) => {
  assert.deepEqual(await page.locator("#policies summary b").allInnerTexts(), policies);
  const entries = await page.locator("#policies details").allTextContents();
  assert.equal(entries.filter((entry) => entry.includes("no settings")).length, 1);
  assert.match(entries[policies.indexOf("hpa-replicas")], /autoscaler.*onConflictkeep/);
});

pageTest("pasted markup stays text, in verdicts and in faults", async (playground, page) => {
  const markup = "<img src=x onerror=alert(1)>";
  for (const box of /** @type {const} */ (["manifests", "cluster"])) {
    await playground.paste(box, starter[box].replaceAll("name: web", `name: "${markup}"`));
  }
  assert.ok((await playground.cards())[0].includes(`Deployment default/${markup}`));
  assert.equal(await page.locator("main img[onerror]").count(), 0);
  await playground.paste("settings", `"${markup}": {}`);
  assert.ok((await playground.cards())[0].includes(markup));
  assert.equal(await page.locator("main img[onerror]").count(), 0);
});

pageTest(
  "on a phone nothing overflows, and the verdict is one tap away",
  async (playground, page) => {
    await page.locator("#picker").selectOption("new-service");
    await page.locator("#policies summary").first().click();
    await playground.screenshot("narrow");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    const address = page.url();
    await page.getByRole("link", { name: "1 held back" }).click();
    const box = await page.locator("article h2").first().boundingBox();
    assert.ok(box && box.y >= 0 && box.y < 700);
    assert.equal(page.url(), address);
  },
  { viewport: { width: 360, height: 740 } },
);

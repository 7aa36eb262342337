// The playground keeps what was typed, and keeps Secrets to itself.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { stories } from "../playground/content.js";
import { readFragment } from "../playground/input/link.js";
import { browserTest, pageTest, site } from "../support/browser.js";
import { inProject } from "../support/project.js";

const starter = stories()[0].draft;
const own = `# Mine, with é and 🚢.\n${starter.manifests.replace("replicas: 2", "replicas: 3").replace("web:2.0", "secret-santa:2.0")}`;

/** @param {string} address */
const heldBy = (address) => JSON.stringify(readFragment(new URL(address).hash));

browserTest("an edit survives a reload, and its address opens the same input elsewhere", async (newPlayground) => {
  const [here, elsewhere] = [await newPlayground(), await newPlayground()];
  await here.open();
  await here.paste("manifests", own);
  await here.paste("settings", "hpa-replicas: {onConflict: deny}");
  await here.page.locator("#namespace").fill("shop");
  const cards = await here.cards();
  await elsewhere.open(here.page.url());
  await here.page.reload();
  for (const playground of [here, elsewhere]) {
    assert.deepEqual(await playground.cards(), cards);
    assert.equal(await playground.text("manifests"), own);
    assert.equal(await playground.page.locator("#namespace").inputValue(), "shop");
  }
});

pageTest("no address carries a Secret's values, though a reload keeps them", async (playground, page) => {
  const secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: db}\nstringData: {password: hunter2}\n";
  const overriders = "{plaintext: [{path: /data/password, operator: add, value: hunter2}]}";
  const dump = readFileSync(inProject("testdata/dumps/shop.yaml"), "utf8");
  const forms = [
    secret,
    dump.replaceAll(btoa("not-a-real-password"), "hunter2"),
    secret.replace("Secret", "Secert"),
    secret.replace("kind: Secret\n", ""),
    secret.replace("}\n", "\n"),
    secret.replaceAll(/^/gm, "# ") + own,
    `${secret}kind: ConfigMap\n`,
    secret.replace("{password: hunter2}", "\n  key: |\n-----BEGIN KEY-----\nhunter2\n-----END KEY-----"),
    secret.replace("{password: hunter2}", "{} # hunter2"),
    `--- ${JSON.stringify({ kind: "Secret", data: { password: "hunter2" } })}\n`,
    `kind: Work\nspec: {workload: {manifests: [{kind: Secret, data: {password: hunter2}}]}}\n`,
    `kind: OverridePolicy\nspec: {overrideRules: [{overriders: ${overriders}}]}\n`,
  ];
  for (const form of forms) {
    await playground.paste("cluster", `${own}---\n${form}`);
    await playground.total();
    assert.ok(heldBy(page.url()).includes("Mine, with é"), form);
    assert.ok(!heldBy(page.url()).includes("hunter2"), form);
  }
  await playground.paste("manifests", secret);
  await playground.total();
  assert.match(heldBy(page.url()), /left out of this link.*name: db/);
  await page.reload();
  await playground.total();
  assert.equal(await playground.text("manifests"), secret);
});

pageTest("picking and editing examples loses nothing, and undo is exact", async (playground, page) => {
  const picker = page.locator("#picker");
  await playground.paste("manifests", own);
  await picker.press("ArrowDown");
  assert.equal(await playground.text("manifests"), starter.manifests);
  await picker.press("ArrowUp");
  assert.equal(await playground.text("manifests"), own);

  await picker.selectOption("takeover");
  await page.locator("#manifests").press("ControlOrMeta+z");
  assert.equal(await playground.text("manifests"), own);
  await playground.paste("manifests", "# another");
  await picker.selectOption({ label: "Your input 1" });
  assert.deepEqual([await playground.text("manifests"), await playground.text("cluster")], [own, starter.cluster]);
});

pageTest("a link that was cut short says so, and loses no draft", async (playground, page) => {
  await playground.paste("manifests", own);
  await playground.total();
  await page.goto(page.url().slice(0, -40));
  await page.getByRole("heading", { name: "Cannot read this link" }).waitFor();
  await page.locator("#picker").selectOption({ label: "Your input 1" });
  assert.equal(await playground.text("manifests"), own);
});

pageTest("the keyboard reaches each box and leaves it again", async (playground, page) => {
  for (const id of ["picker", "namespace", "manifests", "cluster", "settings"]) {
    await page.keyboard.press("Tab");
    assert.equal(await page.evaluate(() => document.activeElement?.id), id);
  }
  await page.keyboard.type("hpa-replicas: {onConflict: deny}");
  assert.equal(await playground.total(), "1 denied");
});

for (const file of ["engine_bg.wasm", "worker.js"]) {
  browserTest(`without ${file} it shows an error, keeps the text, and can try again`, async (newPlayground) => {
    const playground = await newPlayground();
    const { page } = playground;
    await page.context().route(`**/${file}`, (route) => route.abort());
    await playground.open();
    await playground.paste("manifests", own);
    assert.equal(await playground.total(), "Cannot load the policies");
    await page.context().unroute(`**/${file}`);
    await page.getByRole("button", { name: "Try again" }).click();
    assert.equal(await playground.total(), "1 edited");
    assert.equal(await playground.text("manifests"), own);
  });
}

for (const file of ["page.js", "engine_bg.wasm"]) {
  browserTest(`while ${file} is slow it says so, and keeps what is pasted`, async (newPlayground) => {
    const playground = await newPlayground();
    const { page } = playground;
    const isLate = page.getByText("This is taking long").waitFor();
    const isPasted = isLate.then(() => page.locator("#manifests").fill(own));
    await page.context().route(`**/${file}`, (route) => isPasted.then(() => route.continue()));
    await page.goto(site.url, { waitUntil: "commit" });
    assert.match((await playground.cards())[0], /Deployment default\/web/);
    assert.equal(await playground.text("manifests"), own);
  });
}

// The page in headless Chromium. Screenshots go to dist/screenshots.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { serveSite } from "../playground/site.js";
import { caseFiles, inProject, policies, readCases } from "../support/project.js";

/** @import { BrowserContextOptions, Page } from "playwright-core" */

const findChromium = () => execFileSync("sh", ["-c", "command -v chromium || command -v google-chrome"]);
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? `${findChromium()}`.trim() });
const site = await serveSite(0);
after(() => Promise.all([browser.close(), site.stop()]));

/**
 * A test on a fresh page, which must log no error and ask nothing of another origin.
 * @param {string} name
 * @param {(page: Page) => Promise<void>} body
 * @param {BrowserContextOptions} options
 */
function pageTest(name, body, options = {}) {
  test(name, async () => {
    const page = await browser.newPage({ viewport: { width: 1360, height: 940 }, ...options });
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => request.url().startsWith(site.url) || faults.push(request.url()));
    await page.goto(site.url);
    await heading(page, "Allowed, with edits");
    await body(page);
    await page.close();
    assert.deepEqual(faults, []);
  });
}

/**
 * @param {Page} page
 * @param {string} name
 */
const heading = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();

/**
 * @param {Page} page
 * @param {string} name
 */
const screenshot = (page, name) => page.screenshot({ path: inProject(`dist/screenshots/${name}.png`), fullPage: true });

pageTest("it opens on a warning and a diff", async (page) => {
  assert.match(await page.getByRole("listitem").innerText(), /replicas/);
  assert.match(await page.locator("del").innerText(), /replicas: 2/);
  assert.match(await page.locator("ins").innerText(), /replicas: 7/);
  await screenshot(page, "wide");
});

pageTest(
  "it follows the keyboard",
  async (page) => {
    for (const id of ["example", "policy", "write", "cluster", "settings"]) {
      await page.keyboard.press("Tab");
      assert.equal(await page.evaluate(() => document.activeElement?.id), id);
    }
    await page.keyboard.type("hpa-replicas: {onConflict: deny}");
    await heading(page, "Denied by hpa-replicas");
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    assert.equal(JSON.parse(await page.locator("details pre").innerText()).allowed, false);
    await screenshot(page, "dark");

    await page.locator("#example").press("ArrowDown");
    assert.equal(await page.locator("#policy").inputValue(), policies[0]);
  },
  { colorScheme: "dark" },
);

pageTest("every example gives the verdict that its case expects", async (page) => {
  const shown = await page.locator("#example").evaluate((/** @type {HTMLSelectElement} */ picker) =>
    [...picker.options].slice(1).map((option) => {
      picker.value = option.value;
      picker.dispatchEvent(new Event("input", { bubbles: true }));
      return `${option.textContent}: ${document.querySelector("article")?.className}`;
    }),
  );
  const cases = caseFiles.flatMap(readCases);
  const expected = cases.map(({ name, expect }) => `${name}: ${expect.allowed ? "allowed" : "denied"}`);
  assert.deepEqual(shown.sort(), expected.sort());
});

pageTest("pasted markup stays text, in verdicts and in faults", async (page) => {
  const markup = "<img src=x onerror=alert(1)>";
  for (const editor of [page.locator("#write"), page.locator("#cluster")]) {
    await editor.fill((await editor.inputValue()).replaceAll("name: web", `name: "${markup}"`));
  }
  await page.locator(".diff", { hasText: markup }).waitFor();
  assert.ok((await page.getByRole("listitem").innerText()).includes(markup));
  assert.equal(await page.locator("main img").count(), 0);

  await page.locator("#cluster").fill(`a: [${markup}`);
  await heading(page, "Cannot read the cluster objects");
  assert.ok((await page.locator("article").innerText()).includes(markup));
  assert.equal(await page.locator("#cluster").getAttribute("aria-invalid"), "true");
  assert.equal(await page.locator("main img").count(), 0);
  await screenshot(page, "fault");
});

pageTest("each pasted manifest gets a verdict, and none gets a hint", async (page) => {
  await page.locator("#write").fill(await page.locator("#cluster").inputValue());
  await page.locator("article").nth(1).waitFor();
  await page.locator("#write").fill("");
  await page.getByText("Paste a manifest").waitFor();
});

pageTest(
  "on a narrow screen nothing overflows, and the verdict is one tap away",
  async (page) => {
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    await screenshot(page, "narrow");
    await page.getByRole("link", { name: "Allowed, with edits" }).click();
    const box = await page.locator("article h2").boundingBox();
    assert.ok(box && box.y >= 0 && box.y < 700);
  },
  { viewport: { width: 360, height: 740 } },
);

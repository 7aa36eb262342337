// The playground in headless Chromium. Screenshots go to dist/screenshots.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { serveSite } from "../playground/site.js";
import { inProject } from "./project.js";

/** @import { BrowserContextOptions, Page } from "playwright-core" */
/** @import { Box } from "../playground/input/draft.js" */

/** Long enough that a busy machine cannot fail a test. */
const PATIENCE_MS = 120_000;

const findChromium = () => execFileSync("sh", ["-c", "command -v chromium || command -v google-chrome"]);
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? `${findChromium()}`.trim() });
export const site = await serveSite(0);
after(() => Promise.all([browser.close(), site.stop()]));

/** A page as its user works it. */
export class Playground {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  /** @param {string} address */
  async open(address = site.url) {
    await this.page.goto(address);
    await this.total();
  }

  /** The total, once it is that of the present text. */
  async total() {
    await this.page.locator('#answer[aria-busy="false"]').waitFor();
    return this.page.locator("#total").innerText();
  }

  /** The text of each card. */
  async cards() {
    await this.total();
    return this.page.locator("article").allInnerTexts();
  }

  /**
   * Replaces all that a box holds.
   * @param {Box} box
   * @param {string} text
   */
  async paste(box, text) {
    await this.page.locator(`#${box}`).press("ControlOrMeta+a");
    await this.page.keyboard.press("Delete");
    await this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.activeElement?.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  }

  /**
   * Copies all that a box holds, as an editor draws only the lines in sight.
   * @param {Box} box
   */
  async text(box) {
    await this.page.locator(`#${box}`).press("ControlOrMeta+a");
    return this.page.evaluate(() => {
      const clipboardData = new DataTransfer();
      document.activeElement?.dispatchEvent(new ClipboardEvent("copy", { clipboardData, bubbles: true }));
      return clipboardData.getData("text/plain");
    });
  }

  /** @param {string} name */
  async screenshot(name) {
    await this.total();
    // An editor measures its lines only in sight, and the total sticks to where the page is scrolled.
    for (const editor of await this.page.locator(".cm-editor").all()) await editor.hover();
    await this.page.evaluate(() => window.scrollTo(0, 0));
    await this.page.screenshot({ path: inProject(`dist/screenshots/${name}.png`), fullPage: true });
  }
}

/**
 * A test with browser profiles of its own, whose pages must throw nothing, break no content security policy, and ask
 * for nothing but the site's files.
 * @param {string} name
 * @param {(newPlayground: (options?: BrowserContextOptions) => Promise<Playground>) => Promise<void>} body
 */
export function browserTest(name, body) {
  test(name, async (context) => {
    /** @type {string[]} */
    const faults = [];
    await body(async (options) => {
      const page = await browser.newPage({ viewport: { width: 1360, height: 940 }, ...options });
      context.after(() => page.close());
      page.setDefaultTimeout(PATIENCE_MS);
      page.on("pageerror", (error) => faults.push(error.message));
      page.on(
        "console",
        (message) => message.text().includes("Content Security Policy") && faults.push(message.text()),
      );
      page.context().on("request", (request) => {
        const isFile = request.method() === "GET" && /^[\w.]*$/.test(request.url().replace(site.url, ""));
        if (!isFile) faults.push(request.url());
      });
      return new Playground(page);
    });
    assert.deepEqual(faults, []);
  });
}

/**
 * The same, on one page that has opened on its first example.
 * @param {string} name
 * @param {(playground: Playground, page: Page) => Promise<void>} body
 * @param {BrowserContextOptions} [options]
 */
export function pageTest(name, body, options) {
  browserTest(name, async (newPlayground) => {
    const playground = await newPlayground(options);
    await playground.open();
    await body(playground, playground.page);
  });
}

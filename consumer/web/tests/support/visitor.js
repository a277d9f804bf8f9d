/** Uses the page as a person does, and reads it as a screen reader does. */

import assert from "node:assert/strict";
import { after, before } from "node:test";
import { DESKTOP, launch } from "./browser.js";

export class Visitor {
  constructor(page) {
    this.page = page;
  }

  /** Goes to another address in the same tab, as pasting one does. */
  async go(address) {
    await this.page.evaluate(
      (hash) =>
        new Promise((done) => {
          history.replaceState(null, "", "#");
          addEventListener("hashchange", () => done(), { once: true });
          location.hash = hash;
        }),
      address,
    );
  }

  cell(name) {
    return this.page.locator(`[data-cell=${name}]`);
  }

  /** Clicks the middle of each cell, whether or not it can be played. */
  async play(...cells) {
    for (const name of cells) await this.cell(name).click({ force: true });
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  press(name) {
    return this.button(name).click({ force: true });
  }

  radio(name) {
    return this.page.getByRole("radio", { name });
  }

  pick(name) {
    return this.page.locator("label", { hasText: name }).click();
  }

  pickGame(value) {
    return this.page.getByLabel("Game", { exact: true }).selectOption(value);
  }

  text(id) {
    return this.page.locator(`#${id}`).textContent();
  }

  /** X's wins, the draws, and O's wins. */
  async tally() {
    return (await this.page.locator("#tally dd").allTextContents()).map(Number);
  }

  /** Each cell's label, such as `b2, X, age 1`. */
  labels() {
    return this.page.$$eval(".cell", (cells) => cells.map((cell) => cell.ariaLabel));
  }

  /** The cells whose labels say this, such as `empty` or `X`. */
  async cells(saying) {
    const labels = (await this.labels()).map((label) => label.split(", "));
    return labels.filter((parts) => parts.includes(saying)).map(([name]) => name);
  }

  address() {
    return this.page.evaluate(() => location.hash);
  }

  async moves() {
    return new URLSearchParams(await this.address()).get("moves")?.split(",") ?? [];
  }

  /** Plays to the end, and gives the last status. `choose` is given the cells to put a mark on. */
  async finish(choose = (empty) => empty[0]) {
    for (let turn = 0; turn < 64; turn++) {
      const status = await this.text("status");
      if (!status.includes("move")) return status;
      const [mark] = await this.cells("can move");
      if (mark) await this.play(mark);
      await this.play(await choose(await this.cells(mark ? "within reach" : "empty")));
    }
    assert.fail("the game does not end");
  }

  /** Drops files on the page, and waits until it has taken or refused them. */
  async drop(files) {
    const dataTransfer = await this.page.evaluateHandle(
      (entries) => {
        const transfer = new DataTransfer();
        for (const [name, bytes] of entries) {
          transfer.items.add(new File([new Uint8Array(bytes)], name));
        }
        return transfer;
      },
      Object.entries(files).map(([name, bytes]) => [name, [...bytes]]),
    );
    await this.page.dispatchEvent("#board", "dragover", { dataTransfer });
    assert.equal(await this.page.locator(".dropping").count(), 1);
    const change = await this.page.evaluateHandle(() => ({
      seen: new Promise((done) => {
        new MutationObserver(done).observe(document.body, { childList: true, subtree: true });
      }),
    }));
    await this.page.dispatchEvent("#board", "drop", { dataTransfer });
    await change.evaluate(({ seen }) => seen.then(() => true));
  }
}

/**
 * Starts a browser for this file's tests. The function that it gives opens an address in a new
 * profile, and fails the test if the page throws, logs an error, or asks another host for anything.
 */
export function useBrowser() {
  let site;
  before(async () => (site = await launch()));
  after(() => site.close());

  return async (test, address, options = DESKTOP) => {
    const page = await site.browser.newPage(options);
    const faults = [];
    page.setDefaultTimeout(20_000);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (entry) => entry.type() === "error" && faults.push(entry.text()));
    page.on("request", (request) => {
      if (!request.url().startsWith(site.url)) faults.push(`a request for ${request.url()}`);
    });
    test.after(async () => {
      await page.close();
      assert.deepEqual(faults, []);
    });
    await page.goto(site.url + address);
    await page.locator("#app").waitFor();
    return new Visitor(page);
  };
}

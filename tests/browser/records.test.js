// Games are opened, ended and saved whole.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import {
  cell,
  fitsItsWidth,
  NARROW,
  picture,
  press,
  reach,
  startBrowser,
  startServer,
  steps,
  WIDE,
  withPage,
} from "./harness.js";

const url = await startServer();
const browser = await startBrowser();

const link = (settings) =>
  `${url}#${new URLSearchParams({ game: "connect4", sims: 10, ...settings })}`;
const on = (name, settings, use) =>
  test(name, () => withPage(browser, link(settings), use, { mayFail: true }));
const text = (page, selector) => page.locator(selector).textContent();
const showFiles = (page) => page.locator("#files").evaluate((details) => (details.open = true));

async function openFile(page, name, content) {
  await reach(page, 0);
  await page
    .locator("#file")
    .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
}

async function saved(page, button = "Save SGF") {
  await showFiles(page);
  const download = page.waitForEvent("download");
  await press(page, button);
  return readFileSync(await (await download).path(), "utf8");
}

async function pictures(page, name) {
  await picture(page, `${name}-wide`);
  await page.setViewportSize(NARROW);
  assert.ok(await fitsItsWidth(page));
  await picture(page, `${name}-narrow`);
  await page.setViewportSize(WIDE);
}

const GAME =
  "(;FF[4]CA[UTF-8]GM[1]SZ[9]KM[7.5]PB[José]PW[<b>Ann]RE[W+R]EV[A cup]XY[kept];B[ee]C[A calm\nstart]" +
  "(;W[cc];B[gg]C[Too slow])(;W[gc]C[Also good]))";

on("a file's names, result, comments and variations are shown and saved", {}, async (page) => {
  await openFile(page, "games.sgf", GAME + "(;SZ[9]PB[Bo]PW[Cy];B[dd])");
  await reach(page, 3);
  assert.match(await text(page, "#facts"), /José.*<b>Ann.*White wins by resignation.*A cup/);
  assert.equal(await text(page, "#comment"), "Too slow");
  await pictures(page, "opened");
  await page.locator("#steps .side-line button").click();
  await page.getByText("Also good").waitFor();

  await page.locator("#steps .main button").last().click();
  await reach(page, 3);
  await press(page, "Undo");
  await reach(page, 2);
  await cell(page, "a1").click();
  await reach(page, 3);
  await press(page, "othello");
  await cell(page, "i9").waitFor({ state: "detached" });
  await press(page, "go");
  await reach(page, 3);
  const whole = GAME.replace(";B[gg]C[Too slow])", "(;B[gg]C[Too slow])(;B[ai]))");
  assert.equal((await saved(page)).trim(), whole);

  await page.locator("#number").selectOption("2");
  await reach(page, 1);
  assert.deepEqual(await steps(page), ["d6"]);
  await page.goBack();
  await page.reload();
  await reach(page, 3);
  assert.equal((await saved(page)).trim(), whole);
});

on("a large file opens, and one beyond the limit is told so", {}, async (page) => {
  await openFile(page, "long.sgf", `(;SZ[9]GC[${"word ".repeat(80_000)}];B[ee])`);
  await reach(page, 1);
  await press(page, "New game");
  await openFile(page, "huge.sgf", " ".repeat(17 * 2 ** 20));
  await page.getByText("at most 16 MB").waitFor();
});

on("a file in another character set opens once that is named", {}, async (page) => {
  await openFile(page, "old.sgf", Buffer.from("(;SZ[9]PB[José];B[ee])", "latin1"));
  await page.getByText("is not UTF-8").waitFor();
  await page.locator("#encoding").fill("windows-1252");
  await page.keyboard.press("Enter");
  await reach(page, 1);
  assert.match(await text(page, "#facts"), /José/);
});

on("pasted steps follow an entered position", {}, async (page) => {
  await reach(page, 0);
  await page.getByText("Options and position").click();
  await page.locator("#position").fill("......./......./......./......./......./...w... b drop");
  await showFiles(page);
  await page.locator("#pasted").fill("4 4");
  await press(page, "Open");
  await reach(page, 2);
  assert.equal(await page.locator("#board .piece").count(), 3);
});

on(
  "a review says what it covers, and outlives a reload",
  { moves: "4 4 4 4", side: "both" },
  async (page) => {
    await reach(page, 4);
    await press(page, "Review");
    await page.getByText("All 4 steps are reviewed.").waitFor();
    await cell(page, "a1").click();
    await reach(page, 5);
    await page.reload();
    await page.getByText("Only the first 4 of 5 steps are reviewed.").waitFor();
  },
);

on("the players keep their names, and a person can resign", {}, async (page) => {
  await reach(page, 0);
  await cell(page, "d1").click();
  await reach(page, 2);
  await page.locator("#side").selectOption("both");
  await page.locator("#resign").dblclick();
  await reach(page, 2, "end");
  assert.equal(await text(page, "#status"), "Black wins: White resigned.");
  const { white, black, result } = JSON.parse(await saved(page, "Save record"));
  assert.deepEqual(
    [white, black, result.winner, result.reason],
    ["Human", "Shipped model", "black", "resigned"],
  );
  await press(page, "Undo");
  await reach(page, 2);
});

on("the computer resigns a hopeless game", { game: "go:komi=70", side: "white" }, async (page) => {
  for (const [at, name] of [
    [1, "a1"],
    [3, "j9"],
  ]) {
    await reach(page, at);
    await cell(page, name).click();
  }
  await reach(page, 4, "end");
  assert.equal(await text(page, "#status"), "White wins: Black resigned.");
});

const SETTLED =
  "....bw.../....bw.../..b.bw.w./....bw.../....bwwb./....bw.../..b.bw.w./....bw.../....bw... b play";

on(
  "Go ends with its dead stones marked, which can be corrected",
  { game: "go", position: SETTLED },
  async (page) => {
    await reach(page, 0);
    await press(page, "Pass");
    await reach(page, 2, "end");
    assert.match(await text(page, "#status"), /^Black wins by 1\.5/);
    assert.equal(await cell(page, "h5").getAttribute("aria-label"), "h5, black, dead");
    assert.equal(await page.locator("#board .owner").count(), 81 - 23);
    await pictures(page, "counted");
    const file = await saved(page);
    assert.match(file, /RE\[B\+1\.5\].*;W\[\]TB.*TW.*\[he\]/);

    await cell(page, "h5").dblclick();
    await page.getByText("Black wins by 26.5").waitFor();
    await page.reload();
    await page.getByText("Black wins by 26.5").waitFor();
    const corrected = await saved(page);
    await press(page, "New game");
    await openFile(page, "corrected.sgf", corrected);
    await reach(page, 2, "end");
    assert.equal(await page.locator("#board .dead").count(), 0);
  },
);

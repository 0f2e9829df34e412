// Games with dice, and boards that are no grids, are played to their ends.

import assert from "node:assert/strict";
import { resolve } from "node:path";
import { test } from "node:test";

import {
  cell,
  delay,
  fitsItsWidth,
  NARROW,
  orbital,
  picture,
  press,
  reach,
  startBrowser,
  startServer,
  steps,
  WIDE,
  withPage,
} from "./harness.js";

const plugins = ["morris", "pig"].flatMap((name) => ["--plugin", resolve(`examples/${name}.cpp`)]);
const url = await startServer(0, ...plugins);
const browser = await startBrowser();

const on = (name, settings, use) =>
  test(name, () =>
    withPage(browser, `${url}#${new URLSearchParams({ sims: 20, ...settings })}`, use),
  );

/** Clicks whatever the page marks as possible, until the game is over. */
async function playOn(page, atStep = async () => {}) {
  const status = page.locator('#status:is([data-waits-for="user"], [data-waits-for="end"])');
  for (let turn = 0; (await status.getAttribute("data-waits-for")) === "user"; ++turn) {
    await atStep(turn);
    const at = await status.getAttribute("data-at");
    const pick = async (selector) => {
      const found = page.locator(selector);
      await found.nth((7 * turn) % (await found.count())).click();
    };
    await pick(
      (await page.locator(".cell.active").count()) > 0 ? ".cell.active" : "#choices button",
    );
    const moved = page.locator(`#status:not([data-at="${at}"])`);
    await moved.or(page.locator(".picked")).first().waitFor();
    if ((await moved.count()) === 0) await pick(".cell.active");
    await moved.waitFor();
  }
}

async function pictures(page, name) {
  await picture(page, `${name}-wide`, false);
  await page.setViewportSize(NARROW);
  assert.ok(await fitsItsWidth(page));
  await picture(page, `${name}-narrow`, false);
  await page.setViewportSize(WIDE);
}

async function expectRightWinner(page, game) {
  const moves = (await steps(page)).join(" ");
  const { result } = orbital("show", "--game", game, "--moves", moves, ...plugins);
  assert.match(
    await page.locator("#status").textContent(),
    new RegExp(result.winner ? `^${result.winner} wins` : "^A draw", "i"),
  );
}

on(
  "Ur is played to its end against the computer",
  { game: "ur:pieces=1", resigns: false },
  async (page) => {
    await playOn(page);
    await expectRightWinner(page, "ur:pieces=1");
    await press(page, "Review");
    await page.getByText(/White's rolls (cost|gave)/).waitFor();
  },
);

on(
  "Ur shows its board, its hands and its dice",
  { game: "ur", moves: "r3 b1 r4 a3 r1 a3-a2 r4 a1 r2" },
  async (page) => {
    await reach(page, 9);
    assert.equal(await page.locator("#board .cell:visible").count(), 20);
    assert.equal(await page.locator("#board .rosette").count(), 5);
    assert.equal(await page.getByLabel("white 5").locator("i").count(), 5);
    assert.equal(await page.getByLabel("White rolled r2").locator("circle").count(), 2);
    await pictures(page, "ur");
    await cell(page, "c1").click();
    await reach(page, 10, "computer");
    await press(page, "Undo");
    await reach(page, 9);
  },
);

on("a double-click on Roll rolls once", { game: "ur", side: "both" }, async (page) => {
  await reach(page, 0);
  await delay(page, "**/api/position", 300);
  await page.getByRole("button", { name: "Roll", exact: true }).dblclick();
  await page.locator("#sims").selectOption("100");
  await page.waitForURL(/sims=100/);
  assert.equal((await steps(page)).length, 1);
});

on("Morris is played to its end", { game: "morris", side: "both", hints: false }, async (page) => {
  await reach(page, 0);
  assert.equal(await page.locator("#board .cell:visible").count(), 24);
  await playOn(page, (turn) => turn === 11 && pictures(page, "morris"));
  await expectRightWinner(page, "morris");
});

on("Pig needs no board", { game: "pig:goal=12", side: "both" }, async (page) => {
  await playOn(page, (turn) => turn === 1 && pictures(page, "pig"));
  assert.ok(await page.locator("#board").isHidden());
  await expectRightWinner(page, "pig:goal=12");
});

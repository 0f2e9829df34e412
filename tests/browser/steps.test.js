// A click makes one step or none, and the page says why where it makes none.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  cell,
  delay,
  NARROW,
  orbital,
  picture,
  press,
  reach,
  startBrowser,
  startServer,
  steps,
  withPage,
} from "./harness.js";

const url = await startServer();
const browser = await startBrowser();

const link = (settings) =>
  `${url}#${new URLSearchParams({ game: "connect4", sims: 10, side: "both", ...settings })}`;
const on = (name, settings, use, options) =>
  test(name, () => withPage(browser, link(settings), use, { mayFail: true, ...options }));
const text = (page, selector) => page.locator(selector).textContent();

/** Actions run in order, so all earlier clicks have had their effect once this one shows. */
async function settle(page) {
  await page.locator("#sims").selectOption("100");
  await page.waitForURL(/sims=100/);
}

/** Clicks twice on one spot as a hand does, with time for the page to change in between. */
async function doubleClick(page, selector) {
  await page.locator(selector).first().hover();
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await page.waitForTimeout(150);
  }
}

const CONTROLS = [
  ["a column", {}, '[data-cell="d1"]'],
  ["a legal step", {}, "#candidates button"],
  ["a step of a best line", {}, "#main-lines button"],
  ["Computer's step", {}, "#lend"],
  ["Pass", { game: "go" }, "#choices button"],
  ["a point", { game: "go" }, '[data-cell="e5"]'],
  ["a turn of a track", { game: "gadis", moves: "a1-b1" }, "#choices button"],
  ["a piece's target", { game: "neutron" }, '[data-cell="a4"]', "a1"],
];
for (const [name, settings, selector, piece] of CONTROLS) {
  for (const milliseconds of [0, 400]) {
    on(
      `a double-click on ${name} is one step, ${milliseconds} ms from the server`,
      settings,
      async (page) => {
        const before = settings.moves ? 1 : 0;
        await reach(page, before);
        await page.locator("#main-lines button").first().waitFor();
        if (piece) await cell(page, piece).click();
        await delay(page, "**/api/*", milliseconds);
        await doubleClick(page, selector);
        await reach(page, before + 1);
        await settle(page);
        assert.equal(await page.locator("#status").getAttribute("data-at"), String(before + 1));
      },
    );
  }
}

on(
  "a double-click on a review's better step is one step",
  { game: "connect4:width=5,height=4", moves: "3 3 2 2 4 4 3", analyst: "perfect" },
  async (page) => {
    await reach(page, 7);
    await press(page, "Review");
    await delay(page, "**/api/position", 400);
    await doubleClick(page, "#mistakes button:last-child");
    await settle(page);
    assert.equal(await page.locator("#steps .side-line button").count(), 1);
  },
);

on("a click while the computer thinks is no step", { side: "white" }, async (page) => {
  await reach(page, 0);
  await delay(page, "**/api/position", 500);
  const replied = page.waitForRequest(
    (request) => request.url().endsWith("position") && request.postDataJSON().moves.length === 2,
  );
  await cell(page, "d1").click();
  await cell(page, "a1").click();
  await replied;
  await cell(page, "b1").click();
  await reach(page, 2);
  await settle(page);
  assert.equal((await steps(page)).length, 2);
});

on(
  "a drag that follows another at once is not lost",
  { game: "neutron", moves: "a1-a4" },
  async (page) => {
    await reach(page, 1);
    await delay(page, "**/api/position", 600);
    await cell(page, "c3").dragTo(cell(page, "d4"));
    await cell(page, "b5").dragTo(cell(page, "b2"));
    await reach(page, 3);
    assert.deepEqual(await steps(page), ["a1-a4", "c3-d4", "b5-b2"]);
  },
);

on(
  "a ko and a suicide are explained",
  { game: "go:size=5", position: ".bw../bw.w./.bw../....w/...w. b ko:c4" },
  async (page) => {
    await reach(page, 0);
    await cell(page, "c4").click();
    await page.getByText("This is a ko").waitFor();
    await cell(page, "e1").click();
    await page.getByText("would be suicide").waitFor();
  },
);

on(
  "Atoms says how to move once its drops are over",
  {
    game: "atoms",
    position: "......../......../......../......../.wbw..../...b..../......../........ w move",
  },
  async (page) => {
    await reach(page, 0);
    assert.match(await text(page, "#status"), /touches as many atoms as now/);
    assert.match(await text(page, "#legend"), /drag a ringed piece.*Blue marks/);
  },
);

on("discs never fall upward", { game: "neutron" }, async (page) => {
  await press(page, "Turn the board round");
  await page.waitForURL(/turned=true/);
  await press(page, "connect4");
  await cell(page, "g6").waitFor();
  await page.goto(link({ turned: true }));
  await page.waitForURL(/turned=true/);
  const [bottom, top] = await Promise.all(
    ["a1", "a6"].map((name) => cell(page, name).boundingBox()),
  );
  assert.ok(bottom.y > top.y);
});

on("Black has nothing to undo before its first step", { side: "black" }, async (page) => {
  await reach(page, 1);
  assert.ok(await page.locator("#undo").isDisabled());
});

on("a best line is whole, and can be played through", { sims: 10_000, best: 2 }, async (page) => {
  const line = page.locator("#main-lines li").first().locator("button");
  await line.nth(6).waitFor();
  const names = await line.allTextContents();
  await picture(page, "lines");
  await line.nth(2).click();
  await reach(page, 3);
  assert.deepEqual(await steps(page), names);
});

on(
  "the analyst searches chosen steps, for a time, and shows ownership",
  { game: "othello" },
  async (page) => {
    await page.getByLabel("Search only d3").check();
    await page.waitForFunction(() => document.querySelectorAll("#main-lines li").length === 1);
    assert.equal(await page.locator("#main-lines button").first().textContent(), "d3");
    const asked = page.waitForRequest((request) => request.postData()?.includes('"ms":1000'));
    await page.locator("#ms").selectOption("1000");
    assert.equal((await asked).postDataJSON().sims, undefined);
    await page.goto(link({ game: "go", moves: "c3 g7 c7 g3 d5 f5", owners: true }));
    await page.locator("#board .owner.white").first().waitFor();
    await picture(page, "ownership");
  },
);

on(
  "changing the computer leaves the analyst, and a komi may have a comma",
  { game: "go" },
  async (page) => {
    await reach(page, 0);
    await page.locator("#player").selectOption("mcts");
    await page.waitForURL(/player=mcts/);
    assert.equal(await page.locator("#analyst").inputValue(), "shipped");
    await page.getByText("Options and position").click();
    await page.locator('[name="komi"]').fill("6,5");
    await press(page, "Start from these");
    await page.waitForURL(/komi%3D6\.5/);
  },
);

on(
  "on a phone, the rules and levels are near the board, and a notice covers nothing",
  { game: "neutron:full_row=allowed" },
  async (page) => {
    const notice = await page.locator("#notices p").boundingBox();
    const [table, rules, player] = await Promise.all(
      ["#table", "#rules-title", "#player"].map((each) => page.locator(each).boundingBox()),
    );
    assert.ok(notice.y + notice.height <= table.y + table.height);
    for (const { y } of [rules, player]) assert.ok(y - table.y - table.height < 200);
    await picture(page, "phone");
  },
  { viewport: NARROW },
);

on(
  "a new run is listed while the game goes on",
  { game: "neutron", moves: "a1-a4" },
  async (page) => {
    await reach(page, 1);
    orbital("train", "quick", "generations=1", "selfplay.games=16", "--out", "runs/new");
    await page.locator('#player option[value="run new"]').waitFor({ state: "attached" });
    assert.equal(await page.locator("#player").inputValue(), "shipped");
    await page.goto(link({ game: "neutron", side: "black", player: "run new @99" }));
    await reach(page, 1);
    await page.getByText("no longer has generation 99").waitFor();
  },
);

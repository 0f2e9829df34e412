// No click and no game is lost, whatever the link, the server or the address does.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  cell,
  delay,
  NARROW,
  press,
  reach,
  startBrowser,
  startServer,
  steps,
  stopLastServer,
  withPage,
} from "./harness.js";

const url = await startServer();
const browser = await startBrowser();

const link = (settings) =>
  `${url}#${new URLSearchParams({ game: "connect4", sims: 10, ...settings })}`;
const on = (name, settings, use, options) =>
  test(name, () => withPage(browser, link(settings), use, { mayFail: true, ...options }));
const text = (page, selector) => page.locator(selector).textContent();
const openSetup = (page) => page.getByText("Options and position").click();

on("every action counts, in order, on a slow link", { moves: "4 4 3 3 5 6" }, async (page) => {
  await reach(page, 6);
  await delay(page, "**/api/*", 400);
  await page.locator("#undo").dblclick();
  await reach(page, 2);
  await press(page, "New game");
  await cell(page, "g1").click();
  await page.waitForURL(/moves=7\+\d$/);
});

on("a request that fails is sent again", { side: "both" }, async (page) => {
  await reach(page, 0);
  await page.route("**/api/position", (route) => route.fulfill({ status: 503 }), { times: 1 });
  await page.route("**/api/position", (route) => route.abort(), { times: 1 });
  for (const name of ["a1", "b1", "c1"]) await cell(page, name).click();
  await reach(page, 1);
  await cell(page, "d1").click();
  await reach(page, 2);
  assert.deepEqual(await steps(page), ["1", "4"]);
});

on("the game goes on when the server is back", { hints: false }, async (page) => {
  await reach(page, 0);
  await delay(page, "**/api/analysis", 500);
  await cell(page, "d1").click();
  await reach(page, 1, "computer");
  await stopLastServer();
  await page.locator("#offline").waitFor();
  await startServer(new URL(url).port);
  await reach(page, 2);
  assert.ok(await page.locator("#offline").isHidden());
});

on("tabs and Undo lose nothing, and Back and Forward work", { moves: "4 4 3 3" }, async (page) => {
  await reach(page, 4);
  await press(page, "connect4");
  await press(page, "One step back");
  await reach(page, 3, "nobody");
  await press(page, "Undo");
  await reach(page, 2);
  await press(page, "neutron");
  await reach(page, 0);
  await page.goBack();
  await reach(page, 2);
  await page.goForward();
  await reach(page, 0);
  await press(page, "connect4");
  await reach(page, 2);
  assert.deepEqual(await steps(page), ["4", "4", "3", "3"]);
});

on(
  "Undo takes back a whole turn, and leaves no dead end",
  { game: "neutron", side: "black", moves: "a1-a4 c3-d4" },
  async (page) => {
    await reach(page, 2);
    await page.locator("#side").selectOption("both");
    await page.locator("#candidates button").first().click();
    await reach(page, 3);
    await press(page, "Undo");
    await reach(page, 1);
    await page.locator("#side").selectOption("black");
    await page.locator("#undo:disabled").waitFor();
    await reach(page, 1);
  },
);

on("the graph follows the analyst and the simulations", { moves: "4 4" }, async (page) => {
  const isFull = () => document.querySelector("#graph .score")?.points.length === 3 + 4;
  for (const [field, value, sent] of [
    ["#analyst", "mcts", '"player":"mcts"'],
    ["#sims", "100", '"sims":100,'],
  ]) {
    await page.waitForFunction(isFull);
    const asked = page.waitForRequest((request) =>
      [sent, '"moves":["4"]'].every((part) => request.postData()?.includes(part)),
    );
    const before = await page.locator("#graph .score").getAttribute("points");
    await page.locator(field).selectOption(value);
    await asked;
    await page.waitForFunction(isFull);
    assert.notEqual(await page.locator("#graph .score").getAttribute("points"), before);
  }
});

on(
  "nothing moves when a search ends, or a line wraps",
  { side: "both", moves: "1 2 1 2 1" },
  async (page) => {
    await reach(page, 5);
    const board = await page.locator("#board").boundingBox();
    const places = () =>
      page
        .locator("#candidates button")
        .evaluateAll((all) =>
          all.map((each) => [
            each.textContent,
            each.offsetParent.offsetTop,
            each.getBoundingClientRect().y,
          ]),
        );
    await delay(page, "**/api/analysis", 800);
    await cell(page, "g1").click();
    await reach(page, 6);
    const before = await places();
    await page.locator("#candidates .best").waitFor();
    assert.deepEqual(await places(), before);
    await page.locator("#status").evaluate((status) => status.append(" And more.".repeat(30)));
    assert.deepEqual(await page.locator("#board").boundingBox(), board);
  },
  { viewport: NARROW },
);

on(
  "a link with a wrong step shows the good part, and stays",
  { moves: "4 4 3 9 5" },
  async (page) => {
    await reach(page, 3, "nobody");
    await page.locator("#candidates .best").waitFor();
    assert.match(await text(page, "#notices p"), /step 4: '9'/);
    assert.equal(page.url(), link({ moves: "4 4 3 9 5" }));
    await press(page, "Computer's step");
    await reach(page, 4);
  },
);

on(
  "a missing player is announced, and returns with its variant",
  { game: "neutron", player: "shipped" },
  async (page) => {
    await openSetup(page);
    await page.locator('[name="size"]').selectOption("7");
    await press(page, "Start from these");
    assert.match(await text(page, "#notices p"), /“shipped” is not offered.*Random rollouts plays/);
    assert.match(page.url(), /player=shipped/);
    await page.locator('[name="size"]').selectOption("5");
    await press(page, "Start from these");
    await page.locator("#notices p").waitFor({ state: "detached" });
    assert.equal(await page.locator("#player").inputValue(), "shipped");
  },
);

on("a typed option stays, and a position goes with its game", {}, async (page) => {
  await reach(page, 0);
  await openSetup(page);
  await page.locator('[name="width"]').fill("5");
  await page.locator("#sims").selectOption("100");
  await page.waitForURL(/sims=100/);
  assert.equal(await page.locator('[name="width"]').inputValue(), "5");
  const position = "...../...../...../...../...../..w.. b drop";
  await page.locator("#position").fill(position);
  await page.keyboard.press("Enter");
  await page.waitForURL(/position=/);
  await reach(page, 0);
  assert.equal(await page.locator("#current").inputValue(), position);
  await press(page, "atoms");
  await cell(page, "h8").waitFor();
  assert.equal(await page.locator("#position").inputValue(), "");
});

on(
  "a wrong position's cause is beside its field",
  {},
  async (page) => {
    await reach(page, 0);
    await openSetup(page);
    await page.locator("#position").fill("wrong");
    await page.keyboard.press("Enter");
    await page.locator("#setup-error").waitFor();
    const [field, cause] = await Promise.all(
      ["#position", "#setup-error"].map((each) => page.locator(each).boundingBox()),
    );
    assert.ok(
      cause.y > field.y && cause.y - field.y < 80 && cause.y + cause.height <= NARROW.height + 1,
    );
  },
  { viewport: NARROW },
);

on("the computer waits while the keyboard passes over a side", {}, async (page) => {
  await reach(page, 0);
  await page.locator("#side").press("ArrowDown");
  await reach(page, 0, "nobody");
  await page.keyboard.press("ArrowDown");
  await reach(page, 0);
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Tab");
  await reach(page, 1);
});

on("Bobail's rules are its own", { game: "bobail" }, async (page) => {
  await reach(page, 0);
  assert.match(await text(page, "#rules"), /The bobail moves one cell/);
  assert.doesNotMatch(await text(page, "#rules"), /all your pawns|Decision/);
});

on(
  "Gadis ends with who won, why, and the score",
  {
    game: "gadis",
    position: ".....w....../b.........../............/............ w move",
    moves: "a6-a7",
  },
  async (page) => {
    await reach(page, 1, "end");
    assert.match(
      await text(page, "#status"),
      /^White wins by 1 to 0 in pawns scored: White has no/,
    );
    assert.equal(await text(page, "#standing"), "Scored: White 1, Black 0.");
  },
);

test("a client's later search cancels its earlier ones", async () => {
  const ask = (sims) =>
    fetch(`${url}api/analysis`, {
      method: "POST",
      body: JSON.stringify({ game: "go:size=19", player: "mcts", sims, client: "one" }),
    });
  const earlier = [ask(200_000), ask(200_000)];
  assert.equal((await Promise.race(earlier)).status, 409);
  assert.equal((await ask(1)).status, 200);
  for (const answer of await Promise.all(earlier)) assert.equal(answer.status, 409);
});

on(
  "walking through a game abandons each search",
  { moves: "4 4 3 3 5 6 1 1 7", side: "both", at: 0, sims: 100_000 },
  async (page) => {
    await reach(page, 0);
    await delay(page, "**/api/analysis", 20_000);
    const clients = new Set();
    // The first position's search is left out: it began before the delay, and may have ended.
    let search;
    for (let at = 1; at <= 9; ++at) {
      const abandoned = search && page.waitForEvent("requestfailed", (each) => each === search);
      const begun = page.waitForRequest(
        (each) => each.url().endsWith("analysis") && each.postDataJSON().moves.length === at,
      );
      await press(page, "One step on");
      await abandoned;
      search = await begun;
      clients.add(search.postDataJSON().client);
    }
    assert.deepEqual([clients.size, clients.has(undefined)], [1, false]);
  },
);

import assert from "node:assert/strict";
import { test } from "node:test";

import { orbital, picture, startBrowser, startServer, withPage } from "./harness.js";

const RUN = "<b>x</b>";
orbital("train", "quick", "generations=6", "selfplay.games=64", "--out", `runs/${RUN}`);
const url = await startServer();
const browser = await startBrowser();

const link = (settings) => `${url}#${new URLSearchParams(settings)}`;
const cell = (page, name) => page.locator(`[data-cell="${name}"]`);
const steps = async (page) => (await page.locator("#steps button").allTextContents()).slice(1);
const fitsItsWidth = (page) =>
  page.evaluate(() => document.documentElement.scrollWidth <= innerWidth);

/** Waits until the user is to move after at least `count` steps, or the game is over. */
async function turn(page, count = 0) {
  await page.locator("#steps li").nth(count).waitFor();
  const status = page.locator('#status:is([data-waits-for="user"], [data-waits-for="end"])');
  return status.getAttribute("data-waits-for");
}

/** Clicks whatever the page marks as possible, until a step is made. */
async function clickAStep(page, choice) {
  const asked = page.waitForRequest("**/api/position");
  const pick = async (selector) => {
    const found = page.locator(selector);
    await found.nth(choice % (await found.count())).click();
  };
  await pick(
    (await page.locator("#choices button").count()) > 0 ? "#choices button" : ".cell.active",
  );
  if ((await page.locator(".picked").count()) > 0) await pick(".cell.active");
  await asked;
}

for (const { name: game } of orbital("games").games) {
  test(`${game} is played by clicking, wide and narrow`, async () => {
    await withPage(browser, link({ sims: 100 }), async (page) => {
      await page.getByRole("button", { name: game, exact: true }).click();
      await page.waitForURL(new RegExp(`game=${game}`));
      let played = 0;
      for (let own = 0; own < 4 && (await turn(page, played)) === "user"; ++own) {
        played = (await steps(page)).length + 1;
        await clickAStep(page, 3 * own + 2);
      }
      await turn(page, played);
      const moves = await steps(page);
      assert.ok(moves.length >= 4);
      const { position } = orbital("show", "--game", game, "--moves", moves.join(" "));
      assert.equal(
        await page.locator(".piece").count(),
        position.split(" ")[0].replace(/[./]/g, "").length,
      );
      assert.notEqual(await page.locator("#rules").textContent(), "");
      await page.locator('#wdl[aria-label^="White"]').waitFor();
      await picture(page, `${game}-wide`);
      await page.setViewportSize({ width: 360, height: 740 });
      assert.ok(await fitsItsWidth(page));
      await picture(page, `${game}-narrow`);
    });
  });
}

test("Neutron is played to its end against a run", async () => {
  await withPage(
    browser,
    link({ game: "neutron", player: `run ${RUN}`, side: "black" }),
    async (page) => {
      for (let played = 0; (await turn(page, played)) === "user";) {
        played = (await steps(page)).length + 1;
        await clickAStep(page, played);
      }
      const { result } = orbital(
        "show",
        "--game",
        "neutron",
        "--moves",
        (await steps(page)).join(" "),
      );
      assert.match(
        await page.locator("#status").textContent(),
        new RegExp(result.winner ?? "draw", "i"),
      );
      assert.equal(await page.locator("#player option:checked").textContent(), `Run ${RUN}`);
    },
  );
});

test("a link restores the position, with the search, the graph and undo", async () => {
  await withPage(
    browser,
    link({ game: "connect4", moves: "4 4 3 3 2 2", side: "both" }),
    async (page) => {
      await page.locator(".advice").waitFor();
      assert.match(await page.locator("#candidates tr").nth(1).textContent(), /^[15].*proven win/);
      assert.equal(
        await page.locator("#wdl").getAttribute("aria-label"),
        "White 100%, Draw 0%, Black 0%",
      );
      await page.waitForFunction(
        () => document.querySelector("#graph .score").points.length === 7 + 4,
      );
      await page.getByRole("button", { name: "Undo" }).click();
      await page.waitForURL(/moves=4\+4\+3\+3\+2$/);
      await page.locator("#steps button").nth(2).click();
      await page.waitForURL(/at=2/);
      await page.reload();
      await turn(page, 5);
      assert.equal(await page.locator(".piece").count(), 2);
      await cell(page, "g6").click();
      await page.waitForURL(/moves=4\+4\+7$/);
    },
  );
});

test("Gadis is played by keyboard, and its track turns", async () => {
  await withPage(browser, link({ game: "gadis", side: "both", hints: false }), async (page) => {
    await turn(page);
    await cell(page, "a1").focus();
    for (const key of ["ArrowRight", "Enter", "ArrowDown", "Space"]) await page.keyboard.press(key);
    await turn(page, 1);
    await page.evaluate(() => {
      const animate = Element.prototype.animate;
      Element.prototype.animate = function (frames, timing) {
        document.body.dataset.from = frames[0].transform;
        return animate.call(this, frames, timing);
      };
    });
    for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
    await turn(page, 2);
    const [move, rotation] = await steps(page);
    assert.equal(move, "a2-b2");
    const [landing, from] = rotation === "cw" ? ["b3", "rotate(-30deg)"] : ["b1", "rotate(30deg)"];
    assert.equal(await cell(page, landing).getAttribute("aria-label"), `${landing}, white`);
    assert.equal(await page.locator("body").getAttribute("data-from"), from);
    assert.equal(await page.locator(":focus").getAttribute("data-cell"), "b2");
  });
});

test("options and a position start a game, and bad ones get their cause", async () => {
  const use = async (page) => {
    assert.match(await page.locator("#error:visible").textContent(), /<i>x/);
    await page.getByText("Options and position").click();
    await page.locator('[name="size"]').selectOption("7");
    await page.getByRole("button", { name: "Start from these" }).click();
    await cell(page, "g7").waitFor();
    await page.locator("#position").fill("w w pawn");
    await page.keyboard.press("Enter");
    assert.match(await page.locator("#error:visible").textContent(), /needs 7 rows/);
    assert.equal(await page.locator(".piece").count(), 15);
  };
  await withPage(browser, link({ game: "<i>x" }), use, { errors: 2 });
});

test("a run's name stays text, and leads to its report", async () => {
  await withPage(browser, url, async (page) => {
    await page.getByRole("link", { name: RUN, exact: true }).click();
    await page.locator("figure").first().waitFor();
    assert.equal(await page.locator("h1").textContent(), RUN);
    assert.equal(await page.locator("figure svg").count(), 8);
    await picture(page, "report-wide");
    await page.setViewportSize({ width: 360, height: 740 });
    assert.ok(await fitsItsWidth(page));
    await picture(page, "report-narrow");
  });
});

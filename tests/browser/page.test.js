import assert from "node:assert/strict";
import { test } from "node:test";

import {
  cell,
  fitsItsWidth,
  NARROW,
  orbital,
  picture,
  press,
  reach,
  SIDEWAYS,
  startBrowser,
  startServer,
  steps,
  withPage,
} from "./harness.js";

const RUN = "<b>x</b>";
orbital("train", "quick", "generations=6", "selfplay.games=64", "--out", `runs/${RUN}`);
const url = await startServer();
const browser = await startBrowser();

const link = (settings) => `${url}#${new URLSearchParams(settings)}`;

/** Waits until the user is to move after at least `count` steps, or the game is over. */
async function turn(page, count = 0) {
  if (count > 0)
    await page
      .locator("#steps li")
      .nth(count - 1)
      .waitFor();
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
  await pick((await page.locator(".cell.active").count()) > 0 ? ".cell.active" : "#choices button");
  if ((await page.locator(".picked").count()) > 0) await pick(".cell.active");
  await asked;
}

// boards.test.js plays Ur, whose rolls take turns away.
for (const { name: game } of orbital("games").games.filter(({ name }) => name !== "ur")) {
  test(`${game} is played by clicking, wide, narrow and on its side`, async () => {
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
        await page.locator("#board .piece").count(),
        position.split(" ")[0].replace(/[./]/g, "").length,
      );
      assert.notEqual(await page.locator("#rules").textContent(), "");
      await page.locator('#wdl[aria-label^="White"]').waitFor();
      await picture(page, `${game}-wide`);
      for (const [name, size] of Object.entries({ narrow: NARROW, sideways: SIDEWAYS })) {
        await page.setViewportSize(size);
        assert.ok(await fitsItsWidth(page));
        for (const part of ["#board", "#undo"]) {
          const { y, height } = await page.locator(part).boundingBox();
          assert.ok(y >= 0 && y + height <= size.height, `${part} is on a ${name} screen`);
        }
        await picture(page, `${game}-${name}`, false);
      }
    });
  });
}

test("Neutron is played to its end against a run", async () => {
  await withPage(
    browser,
    link({ game: "neutron", player: `run ${RUN}`, side: "black", resigns: false }),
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
      assert.match(await page.locator("#main-lines li").first().textContent(), /^win in 1[15]$/);
      assert.equal(
        await page.locator("#wdl").getAttribute("aria-label"),
        "White 100%, Draw 0%, Black 0%",
      );
      await page.waitForFunction(
        () => document.querySelector("#graph .score").points.length === 7 + 4,
      );
      await page.getByRole("button", { name: "Undo" }).click();
      await page.waitForURL(/moves=4\+4\+3\+3\+2$/);
      await page.locator("#steps button").nth(1).click();
      await page.waitForURL(/at=2/);
      await page.reload();
      await turn(page, 5);
      assert.equal(await page.locator("#board .piece").count(), 2);
      await cell(page, "g6").click();
      await page.waitForURL(/moves=4\+4\+3\+3\+2&branch=4\+4\+7&line=1$/);
      await press(page, "Main line");
      await page.waitForURL(/moves=4\+4\+7&branch=4\+4\+3\+3\+2$/);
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
    assert.match(await page.locator("#notices p").textContent(), /<i>x/);
    await page.getByText("Options and position").click();
    await page.locator('[name="size"]').selectOption("7");
    await page.getByRole("button", { name: "Start from these" }).click();
    await cell(page, "g7").waitFor();
    await page.locator("#position").fill("w w pawn");
    await page.keyboard.press("Enter");
    assert.match(await page.locator("#setup-error:visible").textContent(), /needs 7 rows/);
    assert.equal(await page.locator("#board .piece").count(), 15);
  };
  await withPage(browser, link({ game: "<i>x" }), use, { mayFail: true });
});

test("a run's name stays text, and leads to its report", async () => {
  await withPage(browser, url, async (page) => {
    await page.getByRole("link", { name: RUN, exact: true }).click();
    await page.waitForURL(/report/);
    assert.equal(await page.locator("h1").textContent(), RUN);
    assert.equal(await page.locator("figure svg").count(), 10);
    await picture(page, "report-wide");
    await page.setViewportSize(NARROW);
    assert.ok(await fitsItsWidth(page));
    await picture(page, "report-narrow");
    await page.getByRole("link", { name: "Play this run on the board" }).click();
    await reach(page, 0);
    assert.equal(await page.locator("#player").inputValue(), `run ${RUN}`);
  });
});

test("any checkpoint plays, and the page names its models and their warnings", async () => {
  await withPage(browser, link({ game: "neutron:full_row=allowed", sims: 10 }), async (page) => {
    assert.match(await page.locator("#notices p").textContent(), /trained on neutron, and now/);
    assert.equal(await page.locator("#variant").textContent(), "Neutron · full_row=allowed");
    assert.equal(await page.locator("#player-model").textContent(), ": the shipped model");
    await page.locator("#player").selectOption(`run ${RUN}`);
    const answered = page.waitForResponse((response) =>
      response.request().postData()?.includes('"checkpoint":2'),
    );
    await page.locator("#player-checkpoint:enabled").selectOption("2");
    await press(page, "Computer's step");
    assert.match((await (await answered).json()).model, /checkpoints\/0002/);
  });
});

test("Black's board is turned round, and a piece is dragged", async () => {
  await withPage(
    browser,
    link({ game: "neutron", side: "black", moves: "a1-a4" }),
    async (page) => {
      await reach(page, 1);
      const [first, last] = await Promise.all(
        ["a1", "e5"].map((name) => cell(page, name).boundingBox()),
      );
      assert.ok(first.y < last.y && first.x > last.x);
      await cell(page, "c3").dragTo(cell(page, "d4"));
      await reach(page, 2);
      assert.deepEqual(await steps(page), ["a1-a4", "c3-d4"]);
    },
  );
});

test("a pasted game is walked through, reviewed and saved", async () => {
  await withPage(browser, link({ game: "connect4", sims: 100 }), async (page) => {
    await page.getByText("Open and save").click();
    await page.locator("#pasted").fill("4 1 4 1 4 2 4");
    await press(page, "Open");
    await reach(page, 7, "end");
    assert.equal(await page.locator("#board .marked").count(), 4);
    await press(page, "Review");
    await page.locator("#mistakes li").first().waitFor();
    await page.keyboard.press("ArrowLeft");
    await reach(page, 6);
    await page.keyboard.press("Home");
    await reach(page, 0);
    await page.locator("#graph").click();
    await reach(page, 5);
    await picture(page, "review");

    const saved = page.waitForEvent("download");
    await press(page, "Save record");
    const file = await (await saved).path();
    assert.equal(orbital("show", "--record", file).result.winner, "white");
    await press(page, "go");
    await cell(page, "j9").waitFor();
    await page.locator("#file").setInputFiles(file);
    await reach(page, 7, "end");
  });
});

test("a review marks a mistake, and its better step begins a side line", async () => {
  const game = "connect4:width=5,height=4";
  const moves = "3 3 2 2 4 4 3";
  await withPage(browser, link({ game, moves, side: "both", analyst: "perfect" }), async (page) => {
    await reach(page, 7);
    await press(page, "Review");
    const { review } = orbital("analyse", "perfect", "--review", "--game", game, "--moves", moves);
    const marked = review.filter(({ mark }) => mark);
    await page.locator("#mistakes li").last().locator("button").last().click();
    await reach(page, marked.at(-1).number);
    const better = await page.locator("#steps .side-line button").textContent();
    const line = [...moves.split(" ").slice(0, marked.at(-1).number - 1), better].join(" ");
    assert.equal(
      orbital("analyse", "perfect", "--review", "--game", game, "--moves", line).review.at(-1).loss,
      0,
    );
    await page.locator("#steps .main button").last().click();
    await reach(page, 7);
    const marks = await page
      .locator("#steps .main button")
      .evaluateAll((all) => all.map((each) => each.dataset.mark));
    assert.deepEqual(
      marks,
      review.map(({ mark }) => mark),
    );
  });
});

test("Perfect play is opponent and analyst on a small board", async () => {
  const settings = {
    game: "connect4:width=4,height=4",
    player: "perfect",
    analyst: "perfect",
    resigns: false,
  };
  await withPage(browser, link(settings), async (page) => {
    await page.locator('#wdl[aria-label="White 0%, Draw 100%, Black 0%"]').waitFor();
    for (let played = 0; (await turn(page, played)) === "user"; played += 2)
      await clickAStep(page, 0);
    assert.match(await page.locator("#status").textContent(), /^(Black wins|A draw)/);
    assert.equal(await page.locator("#notices p").count(), 0);
  });
});

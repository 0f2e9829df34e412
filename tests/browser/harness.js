// Starts the program that ORBITAL names as a server in a folder of its own, and Chromium.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";

import { chromium } from "playwright-core";

export const program = resolve(process.env.ORBITAL ?? "build/orbital");
const folder = mkdtempSync(join(tmpdir(), "orbital-browser-"));
const options = { cwd: folder, env: { ...process.env, ORBITAL_CACHE: join(folder, "cache") } };

export function orbital(...words) {
  return JSON.parse(execFileSync(program, [...words, "--json"], { ...options, stdio: "pipe" }));
}

const servers = [];
after(() => {
  for (const server of servers) server.kill("SIGKILL");
  rmSync(folder, { recursive: true });
});

export async function startServer(port = 0, ...words) {
  const server = spawn(program, ["serve", "--port", port, "--json", ...words], {
    ...options,
    stdio: ["ignore", "pipe", "inherit"],
  });
  servers.push(server);
  for await (const line of createInterface(server.stdout)) return JSON.parse(line).url;
  throw new Error(`the server ended with ${await once(server, "exit")}`);
}

export async function stopLastServer() {
  const server = servers.pop();
  server.kill("SIGKILL");
  await once(server, "exit");
}

export const WIDE = { width: 1400, height: 900 };
export const NARROW = { width: 360, height: 740 };
export const SIDEWAYS = { width: 740, height: 360 };

export const cell = (page, name) => page.locator(`[data-cell="${name}"]`);
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const steps = (page) => page.locator("#steps .main button").allTextContents();
export const fitsItsWidth = (page) =>
  page.evaluate(() => document.documentElement.scrollWidth <= innerWidth);

/** Waits until so many steps are on the board, and the page waits for `whom`. */
export const reach = (page, at, whom = "user") =>
  page.locator(`#status[data-at="${at}"][data-waits-for="${whom}"]`).waitFor();

/** Holds each matching request back. */
export const delay = (page, pattern, milliseconds) =>
  page.route(pattern, (route) => setTimeout(() => route.continue().catch(() => {}), milliseconds));

export async function startBrowser() {
  const onPath = process.env.PATH.split(delimiter)
    .map((each) => join(each, "chromium"))
    .find(existsSync);
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath });
  after(() => browser.close());
  return browser;
}

/** Fails if the page logs an error, or asks anyone but its own server for anything. */
export async function withPage(
  browser,
  url,
  use,
  { viewport = WIDE, errors = 0, mayFail = false } = {},
) {
  const page = await browser.newPage({
    viewport,
    reducedMotion: "no-preference",
  });
  const faults = [];
  page.on("console", (message) => {
    const isExpected = mayFail && message.text().startsWith("Failed to load resource");
    if (message.type() === "error" && !isExpected) faults.push(message.text());
  });
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => {
    if (new URL(request.url()).origin !== new URL(url).origin) faults.push(request.url());
  });
  await page.goto(url);
  await use(page);
  await page.close();
  assert.equal(faults.length, errors, faults.join("\n"));
}

/** With SCREENSHOTS set to a folder, saves a picture there. */
export async function picture(page, name, fullPage = true) {
  if (!process.env.SCREENSHOTS) return;
  await page.waitForTimeout(800);
  await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), fullPage });
}

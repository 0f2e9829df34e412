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

export async function startServer() {
  const server = spawn(program, ["serve", "--port", "0", "--json"], {
    ...options,
    stdio: ["ignore", "pipe", "inherit"],
  });
  after(() => {
    server.kill("SIGKILL");
    rmSync(folder, { recursive: true });
  });
  for await (const line of createInterface(server.stdout)) return JSON.parse(line).url;
  throw new Error(`the server ended with ${await once(server, "exit")}`);
}

export async function startBrowser() {
  const onPath = process.env.PATH.split(delimiter)
    .map((each) => join(each, "chromium"))
    .find(existsSync);
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath });
  after(() => browser.close());
  return browser;
}

/** Fails if the page logs an error, or asks anyone but its own server for anything. */
export async function withPage(browser, url, use, { width = 1400, errors = 0 } = {}) {
  const page = await browser.newPage({
    viewport: { width, height: 900 },
    reducedMotion: "no-preference",
  });
  const faults = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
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
export async function picture(page, name) {
  if (!process.env.SCREENSHOTS) return;
  await page.waitForTimeout(800);
  await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), fullPage: true });
}

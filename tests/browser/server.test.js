import assert from "node:assert/strict";
import { once } from "node:events";
import { request } from "node:http";
import { test } from "node:test";

import { orbital, startServer } from "./harness.js";

const { hostname, port } = new URL(await startServer());
const POSITION = JSON.stringify({ game: "neutron" });

async function status(path, headers = {}, body = undefined) {
  const sent = request({
    hostname,
    port,
    path,
    headers,
    method: body === undefined ? "GET" : "POST",
  });
  const [response] = await once(sent.end(body), "response");
  response.resume();
  return response.statusCode;
}

test("it listens on loopback, and a second server is refused its port", () => {
  assert.equal(hostname, "127.0.0.1");
  assert.throws(() => orbital("serve", "--port", port), {
    status: 2,
    message: /choose another --port/,
  });
});

test("it answers its own page and no other", async () => {
  assert.equal(
    await status("/api/position", { Origin: `http://${hostname}:${port}` }, POSITION),
    200,
  );
  assert.equal(await status("/api/position", { Origin: "http://other.example" }, POSITION), 403);
  assert.equal(await status("/", { Host: `other.example:${port}` }), 403);
});

test("it bounds a request", async () => {
  assert.equal(await status("/api/position", { "Content-Length": 10_000_000 }, ""), 413);
  assert.equal(await status("/api/position", { "Transfer-Encoding": "chunked" }, POSITION), 411);
  assert.equal(await status("/api/position", {}, "[".repeat(100_000)), 400);
  assert.equal(await status("/api/position", {}, "not JSON"), 400);
});

test("it answers as HTTP expects, and always with a message", async () => {
  const ask = (path, options) => fetch(`http://${hostname}:${port}${path}`, options);
  assert.equal((await ask("/", { method: "HEAD" })).status, 200);
  const asCurlSends = {
    method: "POST",
    headers: { "Content-Type": "application/x-www-form-urlencoded" },
    body: POSITION + " ".repeat(20_000),
  };
  assert.equal((await ask("/api/position", asCurlSends)).status, 200);
  assert.equal((await ask("/api/position")).headers.get("Allow"), "POST");
  assert.match(await (await ask("/report?run=gone")).text(), /^no listed run/);
  assert.match(await (await ask("/a/b")).text(), /^there is no such page/);
});

test("it takes no path", async () => {
  for (const path of [
    "/..",
    "/../../../configs/quick.yaml",
    "/report?run=..",
    "/report",
    "/missing.js",
  ]) {
    assert.equal(await status(path), 404, path);
  }
});

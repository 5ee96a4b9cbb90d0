// Packs the built project, installs the tarball elsewhere, and has that copy import, search and serve.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ROOT } from "./project.js";

const INVENTED_REPORT = `From: Ada Quill <ada@example.org>
Message-ID: <packed@example.org>
Subject: An invented hang

It hangs under mpirun --mca pml ob1 ./ring
`;

const folder = mkdtempSync(join(tmpdir(), "mpi-triage-package-"));
const bin = join(folder, "node_modules", "mpi-triage", "dist", "cli.js");
const env = { ...process.env, MPI_TRIAGE_DATA: join(folder, "data"), MPI_TRIAGE_OFFLINE: "1" };
const node = (cwd, ...args) =>
  execFileSync(process.execPath, args, { cwd, env, stdio: ["ignore", "pipe", "inherit"] });
const npm = (cwd, ...args) => node(cwd, process.env.npm_execpath, ...args, "--loglevel=error");
const command = (...args) => JSON.parse(node(folder, bin, ...args, "--json"));

async function checkServer(url) {
  const get = async (path, init) => {
    const response = await fetch(url + path, init);
    assert.ok(response.ok, `${path} answered ${response.status}`);
    return response;
  };
  for (const path of ["/", "/threads/1"]) assert.match(await (await get(path)).text(), /An invented hang/);
  for (const path of ["/import", "/overview", "/match", "/icon.svg"]) await get(path);
  const page = await (await get("/")).text();
  await get(/\/_next\/static\/[^"]+\.js/.exec(page)[0]);
  assert.equal((await (await get("/api/v1/threads?q=mca:pml=ob1")).json()).total, 1);

  const account = JSON.stringify({ name: "ada", password: "an invented password" });
  for (const path of ["accounts", "session"]) await get(`/api/v1/${path}`, { method: "POST", body: account });
}

let server;
try {
  npm(ROOT, "pack", "--pack-destination", folder);
  const [tarball] = readdirSync(folder);
  writeFileSync(join(folder, "package.json"), "{}");
  npm(folder, "install", "--prefix", folder, "--prefer-offline", "--no-audit", "--no-fund", `./${tarball}`);

  writeFileSync(join(folder, "report.eml"), INVENTED_REPORT);
  assert.equal(command("import", "report.eml").added, 1);
  assert.equal(command("search", "mca:pml=ob1").total, 1);
  server = spawn(process.execPath, [bin, "serve", "--port", "0", "--json"], {
    cwd: folder,
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [line] = await Promise.race([once(server.stdout, "data"), once(server, "exit").then(() => [])]);
  assert.ok(line, "the server did not start");
  await checkServer(JSON.parse(line).url);
  console.log(`${tarball} installs, imports and serves.`);
} finally {
  if (server?.kill()) await once(server, "exit");
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}

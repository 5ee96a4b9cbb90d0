// Clients search or triage once a second while an import runs. Usage: npm run bench -- stress [SECONDS] [CLIENTS] [MESSAGES]
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { writeArchive } from "./support/generate";
import { describeMachine, percentile } from "./support/measure";
import { Notes } from "./support/notes";
import { runCli, scratchFolder, serve, startCli } from "./support/product";
import { countArgument, promised } from "./support/promises";
import { Random } from "./support/random";
import { FRAMES, PARAMS, WORDS } from "./support/vocabulary";

const [seconds, clients] = [countArgument(0, 120), countArgument(1, 20)];
const messages = countArgument(2, seconds * 1500);
const SLOW_QUERY = [..."aeiou"].map((letter) => `frame:*${letter}* OR error:*${letter}*`).join(" OR ");
const [dataDir, first, archive] = [scratchFolder(), scratchFolder(), scratchFolder()];
writeArchive(first, { messages: 1000, seed: 2 });
writeArchive(archive, { messages });
await runCli(dataDir, "import", first);

const { url, stop } = await serve(dataDir);
const [random, notes, times, failures] = [new Random(1), new Notes(), [] as number[], [] as string[]];
const search = (q: string) => fetch(`${url}/api/v1/threads?${new URLSearchParams({ q, facets: "true" })}`);
const ACTS = [
  () => notes.add(url, random.int(1, 100)),
  () => notes.add(url, random.int(1, 100)),
  () => search(random.pickCommon(WORDS).replace(/.+/, '"$&"')),
  () => search(`frame:${random.pickCommon(FRAMES).name}`),
  () => search(`mca:${random.pickCommon(PARAMS)[0]}`),
  () => search("status:new"),
];
for (const act of ACTS) await (await act()).text();

const importer = startCli(dataDir, ["import", archive]);
importer.stderr.resume();
const start = performance.now();
const imported = once(importer, "exit").then(() => (performance.now() - start) / 1000);

async function client(everyMs: number, act: () => Promise<Response>, taken: number[]): Promise<void> {
  for (let due = start + random.int(0, everyMs); due < start + seconds * 1000; due += everyMs) {
    await sleep(Math.max(0, due - performance.now()));
    const response = await act();
    const body = await response.text();
    // From when it was due, so that a stall counts against each request that it holds up.
    taken.push(performance.now() - due);
    if (!response.ok) failures.push(`${response.status} ${body}`);
  }
}

const slow: number[] = [];
try {
  await Promise.all([
    ...random.times(clients, () => client(1000, () => random.pick(ACTS)(), times)),
    client(10_000, () => search(SLOW_QUERY), slow),
  ]);
} finally {
  importer.kill();
  await stop("SIGKILL");
}
console.log(
  `${describeMachine()}; ${slow.length} slow queries, the longest ${Math.round(Math.max(0, ...slow))} ms`,
);
promised(
  `the import ran for ${Math.round(await imported)} of ${seconds} s (else give more MESSAGES)`,
  (await imported) >= seconds - 1,
);
promised(`${failures.length} of ${times.length} requests failed ${failures[0] ?? ""}`, failures.length === 0);
promised(`p95 ${Math.round(percentile(times, 0.95))} ms`, percentile(times, 0.95) < 300);
notes.check(dataDir);

// Imports generated mail in ten parts, and times the dashboard on it. Usage: npm run bench -- scale [MESSAGES]
import { rmSync } from "node:fs";
import { formatBytes } from "@/lib/format";
import { reportBody } from "./support/bodies";
import { writeArchive } from "./support/generate";
import { describeMachine, measureCli, millisecondsOf, percentile } from "./support/measure";
import { folderBytes, scratchFolder, serve } from "./support/product";
import { countArgument, promised } from "./support/promises";
import { Random } from "./support/random";
import { FRAMES, PARAMS, WORDS } from "./support/vocabulary";

const [PARTS, REQUESTS] = [10, 40];
const messages = Math.ceil(countArgument(0, 1_000_000) / PARTS);
const [dataDir, archive, random] = [scratchFolder(), scratchFolder(), new Random(99)];
console.log(describeMachine());

const costs = [];
for (let seed = 1; seed <= PARTS; seed++) {
  writeArchive(archive, { messages, seed });
  const cost = await measureCli(dataDir, "import", archive);
  rmSync(archive, { recursive: true });
  costs.push(cost);
  const figures = `${((1000 * cost.seconds) / messages).toFixed(3)} ms each, peak ${Math.round(cost.peakMegabytes)} MB`;
  console.log(`${seed * messages} messages: ${figures}, ${formatBytes(folderBytes(dataDir))} on disk`);
}
for (const [figure, most] of [
  ["seconds", 1.5],
  ["peakMegabytes", 1.25],
] as const) {
  const growth = (costs.at(-1)?.[figure] ?? NaN) / (costs[0]?.[figure] ?? NaN);
  promised(`${figure}, last part against first: ${growth.toFixed(2)} times`, growth <= most);
}

const { url, stop } = await serve(dataDir);
const search = (q: string) => fetch(`${url}/api/v1/threads?${new URLSearchParams({ q, facets: "true" })}`);
const match = (text: string) =>
  fetch(`${url}/api/v1/match`, { method: "POST", body: JSON.stringify({ text }) });
const KINDS: [string, number, () => Promise<Response>][] = [
  ["inbox page", 200, () => fetch(url)],
  ["thread page", 200, () => fetch(`${url}/threads/${random.int(1, messages)}`)],
  ["frame search", 200, () => search(`frame:${random.pickCommon(FRAMES).name}`)],
  ["parameter search", 200, () => search(`mca:${random.pickCommon(PARAMS)[0]}`)],
  ["common words", 1000, () => search(`"${random.pick(WORDS.slice(0, 20))}"`)],
  ["Match", 1000, () => match(reportBody(random))],
];
try {
  for (const [kind, limitMs, request] of KINDS) {
    const ask = async () => {
      const response = await request();
      const body = await response.text();
      if (!response.ok) promised(`${kind} answered ${response.status}: ${body.slice(0, 200)}`, false);
    };
    await ask();
    const times = [];
    while (times.length < REQUESTS) times.push(await millisecondsOf(ask));
    const p95 = percentile(times, 0.95);
    promised(
      `${kind}: median ${Math.round(percentile(times, 0.5))} ms, p95 ${Math.round(p95)} ms`,
      p95 < limitMs,
    );
  }
} finally {
  await stop();
}

import { rm } from "node:fs/promises";
import { describeChanges } from "@/lib/analysis/fixes/describe-changes";
import { archiveAddressesIn, fixesCitedPosts, issueAddress } from "@/lib/analysis/history/archive-address";
import { HistoryIndex } from "@/lib/analysis/history/history-index";
import { issueRefsIn } from "@/lib/analysis/history/issue-refs";
import type { Refs } from "@/lib/model/upstream/git";
import { INDEX_VERSION } from "@/lib/model/upstream/history";
import type { Repo } from "@/lib/model/upstream/status";
import { problemAsValue } from "@/lib/platform/errors";
import type { Clone } from "@/lib/services/git/run";
import { forgetSource, indexSource, isSourceCurrent } from "@/lib/services/source/index-source";
import type { Database } from "@/lib/store/db/database";
import { loadDiffs, packIndex, saveIndex } from "@/lib/store/upstream/indexes";
import { replaceCitations, replacePulls } from "@/lib/store/upstream/pulls";
import { deleteRepo, findRepo, saveRepo, setRefreshError } from "@/lib/store/upstream/repos";
import { openClone } from "./open-clone";
import { downloadClone, githubUrl, isGitUrl, mayFetch, ownCloneDir, type IndexOptions } from "./own-clones";
import { type CloneReading, readClone } from "./read-clone";

/** `known` is what was stored before, in a refresh. */
type Indexing = { name: string; dir: string; url: string | null; known?: { repo: Repo; digest: string } };

const MAX_TITLE_CHARS = 300;
/** Commits that were converted from Subversion name the tickets of an earlier tracker by the same `#N`. */
const FROM_SUBVERSION = /This commit was SVN r\d|^git-svn-id:|\[svn-r\d/m;

/**
 * Raise it when the citations or the search terms would be read differently. Unlike with `INDEX_VERSION`, the old index
 * answers meanwhile.
 */
const READING_VERSION = 2;

const digestOf = (refs: Refs) => `${INDEX_VERSION}.${READING_VERSION}:${refs.digest}`;

function pullRows({ pulls }: CloneReading, history: HistoryIndex) {
  return pulls
    .filter(({ formerRepo }) => !formerRepo)
    .map(({ number, title, tip }) => ({
      repoName: history.repo,
      number,
      title: title.slice(0, MAX_TITLE_CHARS).replace(/\p{Cs}/gu, ""),
      mergedAt: new Date(tip.committedAt * 1000),
      isBackport: history.isBackport({ repo: history.repo, number }),
    }));
}

function citationRows({ commits, pulls }: CloneReading, repoName: string) {
  const own = pulls.filter(({ formerRepo }) => !formerRepo);
  const isPull = new Set(own.map(({ number }) => issueAddress({ repo: repoName, number })));
  // Before its first PR, a project may have had another tracker.
  const movedAt = Math.min(Infinity, ...own.flatMap((pull) => pull.commits[0]?.committedAt ?? []));
  return commits.flatMap(({ hash, subject, body, committedAt }) => {
    const text = `${subject}\n${body}`;
    const cited = new Map(archiveAddressesIn(text).map((address) => [address, fixesCitedPosts(text)]));
    const isOnGithub = committedAt >= movedAt && !FROM_SUBVERSION.test(text);
    for (const ref of isOnGithub ? issueRefsIn(subject, body, repoName) : []) {
      const address = issueAddress(ref);
      if (!isPull.has(address)) cited.set(address, ref.saysFixed || cited.get(address) === true);
    }
    return [...cited].map(([address, saysFixed]) => ({ address, saysFixed, repoName, commit: hash }));
  });
}

async function saveReading(
  db: Database,
  { name, url, known }: Indexing,
  clone: Clone,
  refs: Refs,
  reading: CloneReading,
) {
  const history = new HistoryIndex(name, reading.history);
  const pulls = pullRows(reading, history);
  const releases = refs.series.flatMap((series) => series.releases);
  const citations = citationRows(reading, name);
  const index = await packIndex(name, { ...reading, changes: describeChanges(reading.pulls, history) });
  clone.signal?.throwIfAborted();
  return db.write(async (tx) => {
    // A refresh must not bring back a repository that was removed while it ran.
    if (known) await findRepo(tx, name);
    const repo = await saveRepo(tx, {
      name,
      gitDir: clone.dir,
      url,
      digest: digestOf(refs),
      indexedAt: new Date(),
      commitCount: reading.commits.length,
      pullCount: pulls.length,
      releaseCount: releases.length,
      latestRelease: releases.at(-1)?.name ?? null,
      error: null,
    });
    await saveIndex(tx, index);
    await replaceCitations(tx, name, citations);
    await replacePulls(tx, name, pulls);
    return repo;
  });
}

async function indexClone(db: Database, target: Indexing, options: IndexOptions): Promise<Repo> {
  const { name, dir, known } = target;
  const { clone, refs } = await openClone(name, dir, options.signal);
  let repo: Repo;
  if (known?.digest === digestOf(refs) && known.repo.gitDir === clone.dir)
    repo = await db.write((tx) => setRefreshError(tx, name, null));
  else {
    const knownDiffs = known && (await loadDiffs(db, name));
    const reading = await readClone(clone, { repo: name, refs, knownDiffs, onProgress: options.onProgress });
    repo = await saveReading(db, target, clone, refs, reading);
  }
  await indexSource(db, name, clone, refs, options.onProgress);
  return repo;
}

/** Indexes a repository from the start. Unless `git` is a folder, it is first cloned from there, or from GitHub. */
export async function addRepo(db: Database, name: string, git = githubUrl(name), options: IndexOptions = {}) {
  const ownDir = ownCloneDir(db.dataDir, name);
  const url = isGitUrl(git) ? git : null;
  if (url) await downloadClone(name, url, ownDir, options);
  return indexClone(db, { name, dir: url ? ownDir : git, url }, options);
}

/** True if the clone has changed, or can no longer be read, or can be read again. */
export async function isStale(db: Database, name: string): Promise<boolean> {
  const { repo, digest } = await findRepo(db, name);
  const opened = await openClone(name, repo.gitDir).catch(() => null);
  if (!opened) return repo.error === null;
  return digestOf(opened.refs) !== digest || repo.error !== null || !isSourceCurrent(db, name, opened.refs);
}

/** Fetches our own clone, and indexes what any clone has gained. A failure is stored, and the old index stays. */
export async function syncRepo(db: Database, name: string, options: IndexOptions = {}): Promise<Repo> {
  const known = await findRepo(db, name);
  const { url, gitDir } = known.repo;
  // The data folder may have been moved, or restored from a backup, which holds no clones.
  const dir = url ? ownCloneDir(db.dataDir, name) : gitDir;
  try {
    if (url && mayFetch(url)) await downloadClone(name, url, dir, options);
    return await indexClone(db, { name, dir, url, known }, options);
  } catch (error) {
    const { message } = problemAsValue(error);
    return db.write((tx) => setRefreshError(tx, name, message));
  }
}

/** Deletes the index, and the clone if it is our own. */
export async function removeRepo(db: Database, name: string): Promise<Repo> {
  const repo = await db.write((tx) => deleteRepo(tx, name));
  await forgetSource(db, name);
  await rm(ownCloneDir(db.dataDir, name), { recursive: true, force: true });
  return repo;
}

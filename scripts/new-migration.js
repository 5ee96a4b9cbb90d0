// Writes the migration from the committed schema to the edited one. Usage: npm run migration -- add_something
// Schema is compared with schema: a diff from the migrations would drop the FTS table, which Prisma cannot see.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { diffSchemas } from "./schema-diff.js";

const SCHEMA = "prisma/schema";
const MIGRATIONS = "prisma/migrations";

const name = process.argv[2] ?? "";
if (!/^\w+$/.test(name)) {
  console.error("Name the migration in one word: npm run migration -- add_something");
  process.exit(2);
}

const git = (...args) => execFileSync("git", args, { encoding: "utf8" });
const committed = git("ls-tree", "--name-only", "HEAD", `${SCHEMA}/`)
  .split("\n")
  .filter(Boolean)
  .map((path) => ({ path, content: git("show", `HEAD:${path}`) }));
const edited = readdirSync(SCHEMA).map((file) => ({
  path: `${SCHEMA}/${file}`,
  content: readFileSync(`${SCHEMA}/${file}`, "utf8"),
}));

const number = readdirSync(MIGRATIONS).filter((entry) => /^\d/.test(entry)).length + 1;
const folder = `${MIGRATIONS}/${String(number).padStart(4, "0")}_${name}`;
const sql = await diffSchemas(committed, edited);
mkdirSync(folder);
writeFileSync(`${folder}/migration.sql`, sql);
console.log(`Wrote ${folder}/migration.sql. Read it before you commit it.`);

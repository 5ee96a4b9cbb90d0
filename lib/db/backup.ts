import { existsSync, realpathSync, statSync } from "node:fs";
import { Connection } from "@/lib/db/connection";
import { databaseFile } from "@/lib/db/data-folder";
import { writeSnapshot } from "@/lib/db/snapshot";
import { Problem } from "@/lib/errors";

/** Needs no migration, so any version can back up the data of any other. */
export function backUp(
  dataDir: string,
  target: string,
  { force = false } = {},
): { file: string; bytes: number } {
  const file = databaseFile(dataDir);
  if (!existsSync(file))
    throw new Problem("failed", `${dataDir} holds no data to back up. Name the folder with --data.`);
  if (existsSync(target)) {
    if (realpathSync(target).startsWith(realpathSync(file)))
      throw new Problem("invalid", `${target} is the live database. Name another file.`);
    if (!force)
      throw new Problem("conflict", `${target} exists. Name another file, or replace it with --force.`);
  }
  const connection = new Connection(file);
  try {
    writeSnapshot(connection, target);
  } finally {
    connection.close();
  }
  return { file: target, bytes: statSync(target).size };
}

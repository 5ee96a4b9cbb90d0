import { codeOf, Problem } from "@/lib/errors";

const FULL_DISK = ["SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE", "ENOSPC", "EDQUOT"];

/** A full disk as a message that says what to do; any other error as it is. */
export function explainFullDisk(error: unknown, folder: string): unknown {
  if (!FULL_DISK.includes(codeOf(error) ?? "")) return error;
  return new Problem(
    "failed",
    `The disk that holds ${folder} is full. What was stored before is intact. Make room and try again: nothing will be duplicated.`,
  );
}

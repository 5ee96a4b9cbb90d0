import { createHash } from "node:crypto";
import { isIncidentalFile } from "./paths";

export type Patch = {
  /** Equal for equal changes to the same functions, whatever their line numbers, context and spacing. */
  id: string;
  /** The id of the change that would undo this one. */
  reverseId: string;
  lines: number;
  functions: string[];
};

const MAX_FUNCTIONS = 80;
const MAX_HEADING_CHARS = 200;

/** The function in a hunk's heading, which git takes from the last line above that starts with a letter. */
function functionIn(heading: string): string | undefined {
  const text = heading.slice(0, MAX_HEADING_CHARS);
  const declared = /^UCS_PROFILE_FUNC\([^,]+,\s*(\w+)|^UCS_PROFILE_FUNC_VOID\((\w+)/.exec(text);
  if (declared) return declared[1] ?? declared[2];
  return /\b(?!__attribute__|__opal_attribute)([A-Za-z_]\w*)\s*\(/.exec(text)?.[1];
}

/** Takes one commit's `--unified=0` diff a line at a time. Beside code, news and tests do not count. */
export class PatchReader {
  private readonly added = createHash("sha1");
  private readonly removed = createHash("sha1");
  private readonly functions = new Set<string>();
  private lines = 0;
  private inHunk = false;
  private skipping = false;
  private place = "";
  private file = "";

  constructor(private readonly files: string[]) {}

  read(line: string): void {
    if (line.startsWith("diff --git ")) {
      this.inHunk = false;
      this.file = line.slice(line.lastIndexOf(" b/") + 3);
      this.skipping = isIncidentalFile(this.file) && !this.files.every(isIncidentalFile);
    } else if (line.startsWith("@@ ") && !this.skipping) {
      this.inHunk = true;
      const name = functionIn(line.slice(line.indexOf("@@", 2) + 2).trim());
      if (name && this.functions.size < MAX_FUNCTIONS) this.functions.add(name);
      this.place = `${this.file} ${name ?? ""}`;
    } else if (this.inHunk && (line.startsWith("+") || line.startsWith("-"))) {
      const text = line.slice(1).replace(/\s+/g, "");
      // Backports often differ from their original in the copyright years alone.
      if (!text || text.includes("Copyright")) return;
      this.lines++;
      (line.startsWith("+") ? this.added : this.removed).update(`${this.place}\0${text}\n`);
    }
  }

  /** Null where nothing is left to compare: an empty change, or lines that only moved. */
  finish(): Patch | null {
    const added = this.added.digest("base64url").slice(0, 12);
    const removed = this.removed.digest("base64url").slice(0, 12);
    if (added === removed) return null;
    return {
      id: added + removed,
      reverseId: removed + added,
      lines: this.lines,
      functions: [...this.functions],
    };
  }
}

import { KEYS } from "@/lib/analysis/source/text/keys";
import type { FileFacts } from "@/lib/model/source/source-index";
import { baseName } from "@/lib/platform/text";
import { readC } from "./c-code";
import { isManualPage, readManualPage } from "./docs";
import {
  readLibfabricSettings,
  readMpichSettings,
  readPlainVariables,
  readUcxSettings,
} from "./env-settings";
import { MPI_HEADER, readLibraries, readObjects, VERSION_FILE } from "./libraries";
import { readMcaSettings, registersParameters } from "./mca-settings";
import { MPICH_ERROR_TEXTS, printsItsPlace, readErrorTexts, readHelpFile, readLogCalls } from "./messages";

const C_FILE = /\.(?:c|h|inl)$/;
const HELP_FILE = /(?:^|\/)help-[^/]+\.(?:txt|rst)$/;
const NOT_INSTALLED =
  /(?:^|\/)(?:tests?(?:-\w+)?|gtest|unit_?tests?|fabtests|examples|contrib|maint|confdb)\//;

/** False for tests and examples. They crash too, so their functions are read, but their texts are anybody's. */
export const isInstalled = (path: string): boolean => !NOT_INSTALLED.test(path);

/** Whether `readSourceFile` gets anything from a file of this name. */
export function isSourceFile(path: string): boolean {
  if (path === VERSION_FILE || path === MPI_HEADER) return true;
  return (
    C_FILE.test(path) || HELP_FILE.test(path) || baseName(path) === MPICH_ERROR_TEXTS || isManualPage(path)
  );
}

function readCFile(facts: FileFacts, path: string, text: string): void {
  const name = baseName(path);
  const c = readC(text, (callee) => printsItsPlace(callee) || registersParameters(callee));
  for (const { name: defined, line, endLine } of c.functions)
    if (defined !== "main") facts.symbols.push({ key: KEYS.function(defined), line, endLine, owner: null });
  if (!isInstalled(path)) return;
  facts.symbols.push({ key: KEYS.file(name), line: 1, endLine: 1, owner: null });
  readLogCalls(facts, name, c.calls);
  facts.settings = [
    ...readMcaSettings(path, c),
    ...(/^src\/uc[mpst]\//.test(path) ? readUcxSettings(c) : []),
    ...readLibfabricSettings(path, c),
    ...readMpichSettings(text),
    ...readPlainVariables(c),
  ];
}

/** The functions, messages and settings of one file. */
export function readSourceFile(path: string, text: string): FileFacts {
  const facts: FileFacts = { symbols: [], texts: [], settings: [] };
  if (C_FILE.test(path)) readCFile(facts, path, text);
  else if (path === VERSION_FILE) readLibraries(facts, text);
  else if (path === MPI_HEADER) readObjects(facts, text);
  else if (HELP_FILE.test(path)) readHelpFile(facts, baseName(path), text);
  else if (isManualPage(path)) readManualPage(facts, path, text);
  else readErrorTexts(facts, text);
  return facts;
}

/** Imported text may hold escape sequences, which must not reach a terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, "\uFFFD");
}

export function print(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}

/** Progress, warnings and errors, so that standard output holds the result alone. */
export function warn(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

/** One line of JSON with `--json`, and otherwise the text for people. */
export function report<Result>(
  options: { json?: boolean },
  result: Result,
  describe: (result: Result) => string,
): void {
  if (options.json) process.stdout.write(`${JSON.stringify(result)}\n`);
  else print(describe(result));
}

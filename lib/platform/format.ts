// Fixed to one locale and to UTC, so that the server, the browser and the terminal agree.

export function formatNumber(count: number): string {
  return count.toLocaleString("en-US");
}

/** "1 thread", "2,152 messages". */
export function formatCount(count: number, noun: string, plural = `${noun}s`): string {
  return `${formatNumber(count)} ${count === 1 ? noun : plural}`;
}

/** "4.1.6, 5.0.1 and 6.0.0". */
export function formatList(items: string[]): string {
  return new Intl.ListFormat("en-GB").format(items);
}

/** "51–100 of 2,152", from an offset of 50. */
export function formatRange(offset: number, end: number, total: number): string {
  return `${formatNumber(offset + 1)}–${formatNumber(end)} of ${formatNumber(total)}`;
}

export function formatBytes(bytes: number): string {
  const units = ["B", "KB", "MB", "GB", "TB"];
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), units.length - 1);
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${units[power]}`;
}

/** "2018-10-04". */
export function formatDay(time: string | Date): string {
  return new Date(time).toISOString().slice(0, 10);
}

export const formatDayOrUnknown = (time: string | null): string => (time ? formatDay(time) : "unknown date");

/** "2018-10-04 16:42 UTC". */
export function formatTime(time: string | Date): string {
  return `${new Date(time).toISOString().slice(0, 16).replace("T", " ")} UTC`;
}

/** As a shell reads it back, since it is copied into replies and from there into terminals. */
export function shellWord(text: string): string {
  return /^[\w@%+=:,./^-]+$/.test(text) ? text : `'${text.replaceAll("'", String.raw`'\''`)}'`;
}

/** An MCA parameter or an environment variable, as it is typed: "--mca btl tcp,self", "UCX_TLS=rc". */
export function formatSetting({ kind, name, value }: { kind: string; name: string; value: string }): string {
  return kind === "param" ? `--mca ${name} ${shellWord(value)}` : `${name}=${shellWord(value)}`;
}

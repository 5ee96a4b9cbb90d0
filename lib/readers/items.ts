import { inMebibytes, LIMITS } from "./limits";
import type { FileItem } from "./post";

/** The names under which originals are stored. They are promised for good. */
export type Format =
  | "mail"
  | "digest-part"
  | "pipermail-page"
  | "hypermail-page"
  | "mhonarc-page"
  | "web-page"
  | "discourse"
  | "listing-text"
  | "sourceforge-text"
  | "message-page-text"
  | "forum-text"
  | "text";

export function original(file: string, format: Format, bytes: Uint8Array): FileItem {
  return { kind: "original", file, original: { format, bytes } };
}

export function stray(file: string, reason: string): FileItem {
  return { kind: "stray", file, reason };
}

/** Whether a relative path leads into a repository's own records, whose logs would pass for reports. */
export function isVersionControl(path: string): boolean {
  return /(?:^|\/)\.(?:git|svn|hg)(?:\/|$)/.test(path);
}

export function unreadable(file: string, reason: string, bytes: Uint8Array = new Uint8Array()): FileItem {
  return { kind: "unreadable", file, reason, bytes };
}

export function tooLarge(what: string): string {
  return `${what} is larger than the limit of ${inMebibytes(LIMITS.messageBytes)} for one message. Remove its attachments or split it, and import it again.`;
}

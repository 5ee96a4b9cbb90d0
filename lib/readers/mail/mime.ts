import PostalMime, { type Email } from "postal-mime";
import { codeOf, messageOf, Problem } from "@/lib/errors";
import { LIMITS } from "../limits";
import type { Attachment } from "../post";
import { byteText, utf8Bytes } from "../text/bytes";
import { htmlToText } from "../text/html-text";
import { repairMojibake } from "../text/charset";

export type Content = { body: string; attachments: Attachment[] };

const REPLACEMENT = "\ufffd";

/** The text and the attachments of a MIME message. */
export async function readMime(bytes: Uint8Array): Promise<Content> {
  const mail = await parseMime(bytes);
  const declared = textOf(mail);
  const sniffed = declared.includes(REPLACEMENT) ? textOf(await parseMime(withoutCharsets(bytes))) : declared;
  // Where much is lost either way, the declared charset was right and the sender's own text was damaged.
  const body = sniffed.includes(REPLACEMENT) ? declared : sniffed;
  return { body: repairMojibake(body), attachments: attachmentsOf(mail) };
}

/** The messages that a mail encloses, each with its own bytes. */
export async function enclosedMessages(bytes: Uint8Array): Promise<Uint8Array[]> {
  const parts = attachmentsOf(await parseMime(bytes, true));
  return parts.filter(({ contentType }) => contentType === "message/rfc822").map((part) => part.bytes);
}

async function parseMime(bytes: Uint8Array, forceRfc822Attachments = false): Promise<Email> {
  try {
    return await PostalMime.parse(bytes, {
      forceRfc822Attachments,
      maxNestingDepth: LIMITS.mimeDepth,
      maxPartCount: LIMITS.mimeParts,
    });
  } catch (error) {
    const kind = codeOf(error)?.startsWith("EMAX") ? "too-large" : "failed";
    throw new Problem(
      kind,
      `Its MIME parts cannot be read: ${messageOf(error)}. Save the message's text from a mail program, and import that.`,
    );
  }
}

function textOf({ text, html }: Email): string {
  return text?.trim() || !html ? (text ?? "") : htmlToText(html);
}

/** With no charset declared, postal-mime tells UTF-8 from Windows-1252 by the bytes. */
function withoutCharsets(bytes: Uint8Array): Uint8Array {
  return Buffer.from(
    byteText(bytes).replace(/([;\s])charset=(?="?(?:utf-?8|us-ascii))/gi, "$1declared="),
    "latin1",
  );
}

function attachmentsOf({ attachments }: Email): Attachment[] {
  return attachments.map(({ filename, mimeType, content }, index) => ({
    filename: filename?.replace(/^.*[/\\]|\p{Cc}/gsu, "") || `attachment-${index + 1}`,
    contentType: /^[\w.+-]+\/[\w.+-]+$/.test(mimeType) ? mimeType : "application/octet-stream",
    bytes: typeof content === "string" ? utf8Bytes(content) : new Uint8Array(content),
  }));
}

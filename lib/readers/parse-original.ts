import { parseMail } from "./mail/parse-mail";
import { FIDELITY, newPost } from "./new-post";
import type { Original, Post } from "./post";
import { decodeFile } from "./text/charset";

export async function parseOriginal({ format, bytes }: Original): Promise<Post> {
  if (format === "mail") return parseMail(bytes);
  if (format === "digest-part") return parseMail(bytes, FIDELITY.digestPart);
  const body = decodeFile(bytes);
  return newPost({ body, fidelity: FIDELITY.savedText }, () => body);
}

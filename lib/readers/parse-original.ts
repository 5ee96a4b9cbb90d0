import { isProblem, messageOf, Problem } from "@/lib/errors";
import { parseMail } from "./mail/parse-mail";
import { FIDELITY } from "./new-post";
import type { Original, Post } from "./post";
import { decodeFile } from "./text/charset";

/** A stored original as a message, from its bytes alone. Whatever goes wrong is thrown as a Problem. */
export async function parseOriginal(original: Original): Promise<Post> {
  try {
    return await parseByFormat(original);
  } catch (error) {
    if (isProblem(error)) throw error;
    throw new Problem(
      "failed",
      `It cannot be read as ${original.format}: ${messageOf(error)}. Save its text, and import that.`,
    );
  }
}

/** Most archives are mail alone, so the other readers load when they are first needed. */
async function parseByFormat({ format, bytes }: Original): Promise<Post> {
  if (format === "mail") return parseMail(bytes);
  if (format === "digest-part") return parseMail(bytes, FIDELITY.digestPart);
  if (format === "discourse")
    return (await import("./discourse/parse-post")).parseDiscoursePost(decodeFile(bytes));
  const [{ PAGE_FORMATS }, { decodePage }] = await Promise.all([
    import("./pages/formats"),
    import("./pages/html-source"),
  ]);
  const page = PAGE_FORMATS.find((known) => known.format === format);
  if (!page)
    throw new Problem("failed", `Its format, "${format}", is unknown to this version. Update mpi-triage.`);
  return page.parse(decodePage(bytes));
}

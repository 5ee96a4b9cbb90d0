import type { Text } from "@/lib/analysis/body/text";
import type { Finding, Place } from "@/lib/model/messages/analysis";

/** A subject, a body or an attachment, with its damage undone. */
export type Passage = {
  text: Text;
  isSubject: boolean;
  /** The project whose list the message is from, as a product's name. */
  listProduct: string | null;
  /** The same, or else the MPI that the message's own names and output show. */
  product: string | null;
  /** It comes from no list or tracker. */
  isPasted: boolean;
  /** Whether the message is about MPI or its networks. Looser patterns apply only there. */
  onTopic: boolean;
  /** The lines that hold a trace's frames. */
  frameLines: ReadonlySet<number>;
  /** 1 at each offset inside an error of several lines. The finder of errors, which runs first, fills it in. */
  inBlock: Uint8Array;
};

/** A finding, at its offset in the passage's text. */
export type Found = Omit<Finding, keyof Place | "endLine"> & {
  offset: number;
  /** Where it ends, if it can take several lines. */
  end?: number;
  /** Where a setting or a version is written. The words around it give its stance. */
  span?: readonly [from: number, to: number];
};

export type Finder = {
  /** Off topic, the finder runs only on text that holds one of these. */
  hints: readonly string[];
  find: (passage: Passage) => Iterable<Found>;
};

/** A line of `git log --oneline`, which says what others have mended. */
export const COMMIT_LINE = /^[\s*]{0,4}(?=[a-f]*\d)[\da-f]{7,12} /;

/** One pattern of several, with `\s+` for each space outside a character class, so that it matches across a wrap. */
export function phrases(patterns: readonly (RegExp | string)[], flags = ""): RegExp {
  const source = patterns
    .map((pattern) => (typeof pattern === "string" ? pattern : pattern.source))
    .join("|");
  const spaced = source.replace(/\\.|\[(?:\\.|[^\]])*\]|( \??)/g, (token, space?: string) =>
    space ? `\\s{${space === " " ? 1 : 0},40}` : token,
  );
  return new RegExp(spaced, flags);
}

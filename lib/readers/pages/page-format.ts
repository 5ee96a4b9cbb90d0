import type { Format } from "../items";
import type { Post } from "../post";

/** A file that holds one message. */
export type PageFormat = {
  format: Format;
  recognises: (text: string) => boolean;
  parse: (text: string) => Post;
};

/** A file that holds several. Each excerpt is stored alone, so it carries what only the whole page tells. */
export type ListingFormat = {
  format: Format;
  /** No excerpts if the text is not of this format. */
  split: (text: string) => string[];
  parse: (excerpt: string) => Post;
};

// Symbols are stored under a hash of what they are, so that indexing keeps no table of names.

/** Raise it whenever a file gives more or other facts, or a text other anchors, so that clones are read again. */
export const SOURCE_READER_VERSION = 7;

/** 52 bits, which a JavaScript number and JSON hold exactly. Two of a million keys are equal once in 9,000 indexes. */
function hash(text: string): number {
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul(high ^ code, 0x5bd1e995);
    high ^= high >>> 15;
  }
  return (high >>> 12) * 2 ** 32 + (low >>> 0);
}

export const KEYS = {
  /** A function's definition. */
  function: (name: string) => hash(`function ${name}`),
  /** An object that a program is linked to. */
  object: (name: string) => hash(`object ${name}`),
  /** A place that prints this text. A stored text keeps its anchors, so each version stores its own. */
  text: (format: string) => hash(`text ${SOURCE_READER_VERSION} ${format}`),
  /** A file, by its name without folders. */
  file: (name: string) => hash(`file ${name}`),
  /** A shared library, by the name that a program asks for. The build's variables write `-` as `_`. */
  library: (name: string) => hash(`library ${name.replaceAll("-", "_")}`),
  /** A call that prints its own file and line, such as `ORTE_ERROR_LOG(rc)`. */
  site: (file: string, line: number) => hash(`site ${file} ${line}`),
  /** A topic's text in its help file. */
  topic: (file: string, topic: string) => hash(`topic ${file} ${topic}`),
  /** Code that prints a topic. */
  caller: (file: string, topic: string) => hash(`caller ${file} ${topic}`),
  /** A section of the docs that names a setting. */
  mention: (name: string) => hash(`mention ${name}`),
  /** A section of the docs that quotes these words of an error. */
  quotation: (words: string) => hash(`quotation ${words}`),
};

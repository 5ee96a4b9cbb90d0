const SORT_LINKS = /^[^]{0,1200}?Messages sorted by:[^]{0,120}?\[ ?author ?\][^\n]*(?:\n[-_* ]{3,}$)?/m;
const STARTS_NAVIGATION = /^[\s*•-]*(?:(?:Previous|Next) message(?: \(by thread\))?:|Messages sorted by:)/;

/** The first line of what pipermail and mail-archive.com put under a message. */
const PAGE_FOOT =
  /^[ \t*•-]*(?:(?:Previous|Next) message(?: \(by thread\))?(?::|[ \t]*$)|Messages sorted by:|View by thread|More information about the \S+\s+mailing list|Reply via email to)/m;
const FOOT_CHARACTERS = 6000;

/** A message's text without the links that its archive put above and below it. */
export function withoutNavigation(text: string): string {
  const body = STARTS_NAVIGATION.test(text) ? text.replace(SORT_LINKS, "") : text;
  return withoutFoot(body, PAGE_FOOT);
}

/** Cuts at the first line of a page's foot, which is looked for near the end alone. */
export function withoutFoot(text: string, foot: RegExp): string {
  const tailStart = Math.max(0, text.length - FOOT_CHARACTERS);
  const found = text.slice(tailStart).search(foot);
  return found === -1 ? text : text.slice(0, tailStart + found);
}

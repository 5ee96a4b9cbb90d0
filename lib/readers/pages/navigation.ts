const SORT_LINKS = /^[^]{0,1200}?Messages sorted by:[^]{0,120}?\[ ?author ?\][^\n]*(?:\n[-_* ]{3,}$)?/m;
const STARTS_NAVIGATION = /^[\s*•-]*(?:(?:Previous|Next) message(?: \(by thread\))?:|Messages sorted by:)/;

/** The first line of what pipermail and mail-archive.com put under a message. */
const PAGE_FOOT =
  /^[ \t*•-]*(?:(?:Previous|Next) message(?: \(by thread\))?(?::|\s*$)|Messages sorted by:|View by thread|More information about the \S+\s+mailing list|Reply via email to)/m;
const FOOT_CHARACTERS = 6000;

/** A message's text without the links that its archive put above and below it. */
export function withoutNavigation(text: string): string {
  const body = STARTS_NAVIGATION.test(text) ? text.replace(SORT_LINKS, "") : text;
  const tailStart = Math.max(0, body.length - FOOT_CHARACTERS);
  const foot = body.slice(tailStart).search(PAGE_FOOT);
  return foot === -1 ? body : body.slice(0, tailStart + foot);
}

import { listFromFooter, listName } from "../lists";
import { readSender, type Sender, sender, withoutList } from "../mail/sender";
import { FIDELITY, listFromSubject, newPost } from "../new-post";
import { parseDate } from "../text/dates";
import { withoutNavigation } from "./navigation";
import type { PageFormat } from "./page-format";

const PIPERMAIL_DATE = /^(.*?)\s*\b([A-Z][a-z]{2} [A-Z][a-z]{2} +\d\d? \d\d:\d\d:\d\d (?:\S{1,6} )?\d{4})$/;
const PIPERMAIL_AUTHOR = /^(.*?)\s*(\S+ (?:at|en|@end\|ng \|rom) \S+|\S+@\S+)$/;
const MAIL_ARCHIVE_BYLINE =
  /^(.*?)[\s|]*\b([A-Z][a-z]{2}, \d\d? [A-Z][a-z]{2} \d{4} \d\d:\d\d:\d\d [+-]\d{4})$/;
const HEAD_LINES = 12;

type PageHead = { subject: string | undefined; from: Sender; date: string; lastLine: number };

/** One message's page of pipermail or mail-archive.com, saved as text: subject, author, date, then the body. */
export const messagePageText: PageFormat = {
  format: "message-page-text",

  recognises: (text) => readPageHead(text) !== null,

  parse(text) {
    const head = readPageHead(text);
    const body = withoutNavigation(
      text
        .split("\n")
        .slice((head?.lastLine ?? -1) + 1)
        .join("\n"),
    );
    const named = /More information about the (\S+)\s+mailing list/.exec(text.slice(-500))?.[1];
    return newPost(
      {
        subject: head?.subject,
        ...(head && withoutList(head.from)),
        date: parseDate(head?.date),
        list: listFromSubject(head?.subject) ?? (named ? listName(named) : listFromFooter(body)),
        body,
        fidelity: FIDELITY.savedText,
      },
      () => text,
    );
  },
};

function readPageHead(text: string): PageHead | null {
  const above: string[] = [];
  for (const [lastLine, rawLine] of text.split("\n", HEAD_LINES * 3).entries()) {
    const line = rawLine.replace(/^#+ /, "").trim();
    if (line.length > 400 || above.length > HEAD_LINES) return null;
    const head = pipermailHead(line, above) ?? mailArchiveHead(line, above);
    if (head) return { ...head, lastLine };
    if (line) above.push(line);
  }
  return null;
}

/** The name, the address and the date each have a line, or share one. */
function pipermailHead(line: string, linesAbove: string[]): Omit<PageHead, "lastLine"> | null {
  const [, beforeDate, date] = PIPERMAIL_DATE.exec(line) ?? [];
  if (!date) return null;
  const above = [...linesAbove];
  const [, sameLine, address] = PIPERMAIL_AUTHOR.exec(beforeDate || (above.pop() ?? "")) ?? [];
  if (!address || above.length === 0) return null;
  const name = sameLine || (above.length > 1 ? above.pop() : "");
  return { subject: above.at(-1), from: sender(name ?? "", address), date };
}

function mailArchiveHead(line: string, linesAbove: string[]): Omit<PageHead, "lastLine"> | null {
  const [, sameLine, date] = MAIL_ARCHIVE_BYLINE.exec(line) ?? [];
  if (!date) return null;
  const above = [...linesAbove];
  const author = sameLine || above.pop();
  // "Date:" and "On" lead a date that a mail quotes.
  if (!author || above.length === 0 || /:$|^>|(?:^| )on$/i.test(author)) return null;
  return { subject: above.at(-1), from: readSender(author), date };
}

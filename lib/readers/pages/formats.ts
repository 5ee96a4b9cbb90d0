import { hypermailPage } from "./hypermail-page";
import { listingText } from "./listing-text";
import { messagePageText } from "./message-page-text";
import { mhonarcPage } from "./mhonarc-page";
import { pipermailPage } from "./pipermail-page";
import { bareText, forumText } from "./plain-text";
import { sourceforgeText } from "./sourceforge-text";
import { webPage } from "./web-page";

/** HTML pages of one message. To read another archiver's, write a PageFormat and add it here. */
export const ARCHIVE_PAGES = [pipermailPage, hypermailPage, mhonarcPage];

/** Pages of several messages, known by their text. */
export const LISTINGS = [listingText, sourceforgeText];

export const PAGE_FORMATS = [...ARCHIVE_PAGES, ...LISTINGS, messagePageText, forumText, bareText, webPage];

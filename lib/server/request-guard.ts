import type { IncomingHttpHeaders } from "node:http";
import { isIPv4 } from "node:net";

export function isLoopback(hostname: string): boolean {
  return (
    ["localhost", "::1", "[::1]"].includes(hostname) || (isIPv4(hostname) && hostname.startsWith("127."))
  );
}

/** Why a request may not be served, or null. It keeps other sites' pages from driving or reading the server. */
export function refusalOf(headers: IncomingHttpHeaders): string | null {
  const own = /^[\w.:[\]-]+$/.test(headers.host ?? "") ? URL.parse(`http://${headers.host}`) : null;
  if (!own || !isLoopback(own.hostname))
    return "This server answers to localhost and loopback addresses only.";
  if (headers.origin !== undefined && headers.origin !== own.origin)
    return "Requests from another site's pages are refused.";
  return null;
}

import { expect, test } from "vitest";
import { clientAddress, refusalOf, refusalToListen } from "@/lib/server/request-guard";

const local = { hasAccounts: false, host: "127.0.0.1" };
const team = { hasAccounts: true, host: "127.0.0.1" };
const proxied = { ...team, publicUrl: "https://triage.example.org" };
const open = { ...team, host: "0.0.0.0" };

test.each([
  [{ host: "localhost:3000" }, local],
  [{ host: "[::1]:3000", origin: "http://[::1]:3000" }, local],
  [{ host: "127.0.0.1:8080", origin: "http://127.0.0.1:8080" }, local],
  [
    { host: "triage.example.org", origin: "https://triage.example.org", "x-forwarded-for": "192.0.2.1" },
    proxied,
  ],
  [{ host: "127.0.0.1:3000", origin: "https://triage.example.org" }, proxied],
  [{ host: "head.example.org:3000", origin: "http://head.example.org:3000" }, open],
])("serves %j", (headers, exposure) => expect(refusalOf(headers, exposure)).toBeNull());

test.each([
  [{}, local, /host name/],
  [{ host: "example.org" }, local, /host name/],
  [{ host: "127.0.0.1.example.org" }, local, /host name/],
  [{ host: "example.org@localhost" }, local, /host name/],
  [{ host: "example.org" }, team, /host name/],
  [{ host: "other.example.org" }, proxied, /host name/],
  [{ host: "localhost:3000", origin: "http://localhost:4000" }, local, /another site/],
  [{ host: "localhost:3000", origin: "null" }, local, /another site/],
  [{ host: "triage.example.org", origin: "https://example.org" }, proxied, /another site/],
  [{ host: "localhost", "x-forwarded-for": "192.0.2.1" }, local, /user add/],
  [{ host: "localhost", forwarded: "for=192.0.2.1" }, local, /user add/],
  [{ host: "localhost", "x-real-ip": "192.0.2.1" }, local, /user add/],
])("refuses %j", (headers, exposure, reason) => expect(refusalOf(headers, exposure)).toMatch(reason));

test("only accounts open the server beyond this machine", () => {
  for (const host of ["0.0.0.0", "::", "192.0.2.1", "head.example.org", ""])
    expect(refusalToListen({ ...local, host })).toMatch(/user add/);
  expect(refusalToListen({ ...proxied, hasAccounts: false })).toMatch(/user add/);
  expect([local, { ...local, host: "::1" }, open, proxied].map(refusalToListen)).toEqual([
    null,
    null,
    null,
    null,
  ]);
});

test("only a known proxy names the client, and only by its own entry", () => {
  const headers = { "x-forwarded-for": "198.51.100.9, 192.0.2.1" };
  expect(clientAddress("::ffff:127.0.0.1", headers, proxied.publicUrl)).toBe("192.0.2.1");
  expect(clientAddress("127.0.0.1", headers)).toBe("127.0.0.1");
  expect(clientAddress("203.0.113.5", headers, proxied.publicUrl)).toBe("203.0.113.5");
  expect(clientAddress("127.0.0.1", {}, proxied.publicUrl)).toBe("127.0.0.1");
});

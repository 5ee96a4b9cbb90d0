import { TermLink } from "@/components/inbox/cells";
import { AppLink } from "@/components/shell/navigation-provider";
import { Table } from "@/components/ui/table";
import { formatDay, formatNumber } from "@/lib/format";
import { searchHref, threadHref } from "@/lib/routes";
import type { Signature } from "@/lib/search/similar/signature-list";

const VERSIONS_SHOWN = 3;
const COLUMNS = ["Signature and newest threads", "Threads", "First seen", "Last seen", "Versions", "Fix"];

const day = (time: string | null) => (time ? formatDay(time) : "unknown");

function Row({
  signature,
  query,
  count,
  unresolved,
  firstSeen,
  lastSeen,
  versions,
  threads,
  fixes,
}: Signature) {
  return (
    <tr className="text-xs leading-6 whitespace-nowrap">
      <td className="w-full max-w-0 min-w-64">
        <AppLink
          href={searchHref(query)}
          className="line-clamp-2 font-mono font-medium wrap-anywhere whitespace-normal hover:underline"
        >
          {signature}
        </AppLink>
        {threads.map(({ id, subject }) => (
          <AppLink
            key={id}
            href={threadHref(id)}
            className="block truncate text-muted hover:text-ink hover:underline"
          >
            #{id} {subject}
          </AppLink>
        ))}
      </td>
      <td className="tabular-nums">
        <span className="block text-sm leading-6 font-semibold">{formatNumber(count)}</span>
        {unresolved > 0 && <span className="text-muted">{formatNumber(unresolved)} unresolved</span>}
      </td>
      <td className="tabular-nums">{day(firstSeen)}</td>
      <td className="tabular-nums">{day(lastSeen)}</td>
      <td>
        {versions.slice(-VERSIONS_SHOWN).map(({ product, version }) => (
          <TermLink key={product + version} field="version" value={`${product}=${version}`} className="block">
            {product} {version}
          </TermLink>
        ))}
        {versions.length > VERSIONS_SHOWN && (
          <span className="text-muted">and {versions.length - VERSIONS_SHOWN} more</span>
        )}
        {versions.length === 0 && <span className="text-muted">unknown</span>}
      </td>
      <td>
        {fixes.map(({ name, url }) => (
          <a
            key={name}
            href={url}
            target="_blank"
            rel="noreferrer"
            className="block max-w-56 truncate font-mono text-accent hover:underline"
          >
            {name}
          </a>
        ))}
        {fixes.length === 0 && <span className="text-muted">none linked</span>}
      </td>
    </tr>
  );
}

export function SignatureTable({ signatures }: { signatures: Signature[] }) {
  return (
    <Table label="Signatures" columns={COLUMNS}>
      {signatures.map((signature) => (
        <Row key={signature.signature} {...signature} />
      ))}
    </Table>
  );
}

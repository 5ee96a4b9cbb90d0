import type { ReactNode } from "react";
import { CountLink } from "@/components/search/value-links";
import { outcomeLabel } from "@/components/ui/badge";
import { AppLink } from "@/components/ui/navigation";
import { Card } from "@/components/ui/page";
import type { Mark, Overview } from "@/lib/model/overview/overview";
import { searchHref } from "@/lib/model/routes";
import type { OutcomeKind } from "@/lib/model/threads/vocabulary";
import { formatNumber } from "@/lib/platform/format";
import { COLOURS, Legend, markLink, Nothing } from "./chart-parts";
import { Marks } from "./marks";

type Part = { label: string; colour: string; mark: Mark };
type Row = { name: string; heading: ReactNode; all: Mark; parts: Part[] };

const CONFIRMED = { label: "Confirmed", colour: COLOURS.solid };
const SUGGESTED = { label: "Suggested", colour: COLOURS.faint };

function Bars({ label, rows }: { label: string; rows: Row[] }) {
  const most = Math.max(1, ...rows.map(({ all }) => all.count));
  const first = rows.flatMap(({ parts }) => parts).find(({ mark }) => mark.count > 0);
  const segment = (name: string, part: Part, row: number, column: number) => (
    <a
      key={column}
      {...markLink(part.mark, [name, part.label.toLowerCase()].filter(Boolean).join(", "), {
        row,
        column,
        isFirst: part === first,
      })}
      className="h-4 min-w-1 rounded-xs outline-offset-1 hover:opacity-75"
      style={{ width: `${(100 * part.mark.count) / most}%`, background: part.colour }}
    />
  );
  return (
    <Marks label={label}>
      <ul className="grid grid-cols-[fit-content(45%)_1fr_auto] gap-x-3">
        {rows.map((row, index) => (
          <li key={row.name} className="col-span-3 grid h-7 grid-cols-subgrid items-center">
            <span className="truncate">{row.heading}</span>
            <span className="flex min-w-0 gap-px">
              {row.parts.map((part, column) => part.mark.count > 0 && segment(row.name, part, index, column))}
            </span>
            <CountLink
              query={row.all.query}
              tabIndex={-1}
              className="min-w-6 text-right text-xs leading-6 text-muted"
            >
              {formatNumber(row.all.count)}
            </CountLink>
          </li>
        ))}
      </ul>
    </Marks>
  );
}

export function ComponentsCard({ components, withoutComponent }: Overview) {
  const rows = components.map(({ tag, all, confirmed, suggested }) => ({
    name: tag,
    all,
    heading: (
      <AppLink href={searchHref(all.query)} className="font-mono text-xs hover:underline">
        {tag}
      </AppLink>
    ),
    parts: [
      { ...CONFIRMED, mark: confirmed },
      { ...SUGGESTED, mark: suggested },
    ],
  }));
  return (
    <Card
      title="Open threads by component"
      description="Neither resolved nor archived"
      actions={rows.length > 0 && <Legend items={[CONFIRMED, SUGGESTED]} />}
      className="lg:col-span-3"
    >
      {rows.length > 0 ? (
        <Bars label="Open threads by component" rows={rows} />
      ) : (
        <Nothing>No open thread has a component.</Nothing>
      )}
      {withoutComponent.count > 0 && (
        <p className="mt-2 text-xs text-muted">
          <AppLink href={searchHref(withoutComponent.query)} className="underline hover:text-ink">
            {formatNumber(withoutComponent.count)} with no component
          </AppLink>
        </p>
      )}
    </Card>
  );
}

type BandsProps = {
  title: string;
  description: string;
  bands: { label: string; mark: Mark; colour?: string }[];
};

/** Bands that divide the threads between them. The last holds those with nothing to show, and is grey. */
export function BandsCard({ title, description, bands }: BandsProps) {
  const rows = bands.map(({ label, mark, colour }, index) => ({
    name: label,
    all: mark,
    heading: label,
    parts: [
      { label: "", mark, colour: colour ?? (index === bands.length - 1 ? COLOURS.grey : COLOURS.solid) },
    ],
  }));
  return (
    <Card title={title} description={description} className="lg:col-span-3">
      <Bars label={title} rows={rows} />
    </Card>
  );
}

const OUTCOME_COLOURS: Partial<Record<OutcomeKind, string>> = {
  solved: COLOURS.good,
  answered: COLOURS.good,
  open: COLOURS.faint,
};

export const outcomeBands = ({ outcomes }: Overview) =>
  outcomes.map(({ kind, mark }) => ({ label: outcomeLabel(kind), colour: OUTCOME_COLOURS[kind], mark }));

"use client";

import { Bar, BarChart, type BarShapeProps, CartesianGrid, XAxis, YAxis } from "recharts";
import { outcomeLabel } from "@/components/ui/badge";
import { AppLink } from "@/components/ui/navigation";
import { Card } from "@/components/ui/page";
import type { Mark, Overview, PeriodUnit } from "@/lib/model/overview/overview";
import { searchHref } from "@/lib/model/routes";
import { formatCount, formatNumber } from "@/lib/platform/format";
import { COLOURS, Legend, markLink, Nothing } from "./chart-parts";
import { Marks } from "./marks";

type Series<Key> = { key: Key; label: string; colour: string };

type Props<Key extends string> = {
  label: string;
  unit: PeriodUnit;
  periods: ({ label: string } & Record<Key, Mark>)[];
  /** From the bottom of a bar up. */
  series: Series<Key>[];
};

const AXIS = { tickLine: false, tick: { fill: "var(--color-muted)", fontSize: 11 } };
/** One thread among thousands can still be seen and hit. */
const LEAST_HEIGHT = 3;

function Timeline<Key extends string>({ label, unit, periods, series }: Props<Key>) {
  const first = periods
    .flatMap((period) => series.map(({ key }): Mark => period[key]))
    .find(({ count }) => count > 0);
  const data = periods.map((period) => ({
    label: period.label,
    ...Object.fromEntries(series.map(({ key }) => [key, period[key].count])),
  }));

  const shape = (part: Series<Key>, row: number, { x, y, width, height, payload }: BarShapeProps) => {
    const column = periods.findIndex((period) => period.label === (payload as { label: string }).label);
    const period = periods[column];
    const mark: Mark | undefined = period?.[part.key];
    if (!period || !mark?.count) return <g />;
    const name = `${unit === "week" ? "Week of " : ""}${period.label}, ${part.label.toLowerCase()}`;
    const tall = Math.max(height, LEAST_HEIGHT);
    return (
      <a
        {...markLink(mark, name, { row, column, isFirst: mark === first })}
        className="outline-offset-1 hover:opacity-75"
      >
        <rect x={x} y={y + height - tall} width={width} height={tall} rx={1.5} fill={part.colour} />
      </a>
    );
  };

  return (
    <Marks label={label}>
      <BarChart
        responsive
        data={data}
        accessibilityLayer={false}
        barCategoryGap="14%"
        margin={{ top: 8, right: 8, bottom: 0, left: 0 }}
        className="h-52 w-full [&_g]:outline-none"
      >
        <CartesianGrid vertical={false} stroke="var(--color-line)" />
        <XAxis {...AXIS} dataKey="label" minTickGap={24} stroke="var(--color-line-strong)" />
        <YAxis
          {...AXIS}
          width="auto"
          axisLine={false}
          allowDecimals={false}
          niceTicks="snap125"
          tickFormatter={formatNumber}
        />
        {series.map((part, index) => (
          <Bar
            key={part.key}
            dataKey={String(part.key)}
            stackId="all"
            maxBarSize={40}
            isAnimationActive={false}
            shape={(bar: BarShapeProps) => shape(part, -index, bar)}
          />
        ))}
      </BarChart>
    </Marks>
  );
}

const RESOLVED: Series<"resolved"> = { key: "resolved", label: "Resolved", colour: COLOURS.good };
const BY_OUTCOME: Series<"settled" | "open" | "unanswered" | "other">[] = [
  { key: "settled", label: "Solved or answered", colour: COLOURS.good },
  { key: "open", label: outcomeLabel("open"), colour: COLOURS.faint },
  { key: "unanswered", label: "Unanswered", colour: COLOURS.solid },
  { key: "other", label: "Not a report", colour: COLOURS.grey },
];

export function ReportsCard({ endings, totals: { undated } }: Pick<Overview, "endings" | "totals">) {
  const hasBars = endings.periods.length > 0;
  return (
    <Card
      title="Reports"
      description={`By the ${hasBars ? endings.unit : "date"} that they started, and how they ended`}
      actions={hasBars && <Legend items={BY_OUTCOME} />}
      className="lg:col-span-4"
    >
      {hasBars ? (
        <Timeline label="Reports" {...endings} series={BY_OUTCOME} />
      ) : (
        <Nothing>No thread here has a date.</Nothing>
      )}
      {hasBars && undated.count > 0 && (
        <p className="mt-2 text-xs text-muted">
          Not shown:{" "}
          <AppLink href={searchHref(undated.query)} className="underline hover:text-ink">
            {formatCount(undated.count, "thread")} with no date
          </AppLink>
        </p>
      )}
    </Card>
  );
}

export function ResolutionsCard({ resolutions }: Pick<Overview, "resolutions">) {
  const hasBars = resolutions.periods.length > 0;
  return (
    <Card
      title="Resolutions"
      description={`By the ${hasBars ? resolutions.unit : "date"} that they were resolved`}
      className="lg:col-span-2"
    >
      {hasBars ? (
        <Timeline label="Resolutions" {...resolutions} series={[RESOLVED]} />
      ) : (
        <Nothing>None yet. A thread shows here once you resolve it.</Nothing>
      )}
    </Card>
  );
}

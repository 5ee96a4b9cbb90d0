import { Card } from "@/components/ui/page";
import { cn } from "@/components/ui/styles";
import type { Overview } from "@/lib/model/overview/overview";
import { formatNumber } from "@/lib/platform/format";
import { markLink, Nothing } from "./chart-parts";
import { Marks } from "./marks";

/** The middle of the range is left out: neither dark nor light figures can be read on it. */
const SHADES = [
  "bg-accent-solid/20",
  "bg-accent-solid/32",
  "bg-accent-solid/44",
  "bg-accent-solid/55",
  "bg-accent-solid text-on-accent",
];

function Grid({ versions, rows }: Overview["heatMap"]) {
  const marks = rows.flatMap(({ cells }) => cells);
  const most = Math.max(SHADES.length, ...marks.map(({ count }) => count));
  const first = marks.find(({ count }) => count > 0);
  const shade = (count: number) => SHADES[Math.floor((Math.log(count) / Math.log(most + 1)) * SHADES.length)];
  return (
    <Marks label="Components by version">
      <div className="scroll-cue overflow-x-auto">
        <table className="border-separate border-spacing-0.5 text-xs">
          <thead>
            <tr>
              <th
                scope="col"
                className="sticky left-0 bg-raised pr-3 text-left align-bottom font-normal text-muted"
              >
                Component
              </th>
              {versions.map(({ product, series }) => (
                <th key={product + series} scope="col" className="w-24 min-w-16 px-1 pb-1 font-normal">
                  <span className="block text-muted">{product}</span>{" "}
                  <span className="font-mono">{series}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ tag, cells }, row) => (
              <tr key={tag}>
                <th
                  scope="row"
                  className="sticky left-0 max-w-40 truncate bg-raised pr-3 text-left font-mono font-normal"
                >
                  {tag}
                </th>
                {cells.map((mark, column) => {
                  const name = `${tag} on ${versions[column]?.product} ${versions[column]?.series}`;
                  return (
                    <td key={column} className="h-7 rounded p-0 text-center tabular-nums empty:bg-hover/60">
                      {mark.count > 0 && (
                        <a
                          {...markLink(mark, name, { row, column, isFirst: mark === first })}
                          className={cn(
                            "block scroll-ml-40 rounded leading-7 outline-offset-0 hover:outline-2 hover:outline-accent",
                            shade(mark.count),
                          )}
                        >
                          {formatNumber(mark.count)}
                        </a>
                      )}
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Marks>
  );
}

export function HeatMapCard({ heatMap }: Pick<Overview, "heatMap">) {
  return (
    <Card
      title="Components by version"
      description="Threads of any status, by confirmed or suggested component and the series that the reporter runs"
      className="lg:col-span-6"
    >
      {heatMap.rows.length > 0 ? (
        <Grid {...heatMap} />
      ) : (
        <Nothing>No thread here has both a component and an MPI version.</Nothing>
      )}
    </Card>
  );
}

type Row = { id: number };

/**
 * The rows to show when the server lists the same page anew. No row changes its place, since the next key is
 * already on its way to it: one that `stays` is kept though it no longer matches, and newcomers go to either end.
 */
export function steadyRows<Shown extends Row>(
  shown: Shown[],
  fresh: Shown[],
  stays: (id: number) => boolean,
): Shown[] {
  const freshById = new Map(fresh.map((row) => [row.id, row]));
  const shownIds = new Set(shown.map(({ id }) => id));
  const kept = shown.flatMap((row) => freshById.get(row.id) ?? (stays(row.id) ? row : []));
  const firstKnown = Math.max(
    fresh.findIndex(({ id }) => shownIds.has(id)),
    0,
  );
  return [
    ...fresh.slice(0, firstKnown),
    ...kept,
    ...fresh.slice(firstKnown).filter(({ id }) => !shownIds.has(id)),
  ];
}

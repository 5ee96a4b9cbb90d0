export function Legend({ items }: { items: { label: string; colour: string }[] }) {
  return (
    <ul className="flex flex-wrap gap-x-3 text-xs text-muted">
      {items.map(({ label, colour }) => (
        <li key={label} className="flex items-center gap-1.5">
          <span aria-hidden className="size-2.5 rounded-xs" style={{ background: colour }} />
          {label}
        </li>
      ))}
    </ul>
  );
}

export function Nothing({ children }: { children: string }) {
  return <p className="grid min-h-32 place-items-center px-4 text-center text-muted">{children}</p>;
}

// The inbox's toolbar: facets, order, columns, export, and saving the search.
import { ArrowDownUp, BookmarkPlus, ChevronDown, Columns3, Download, PanelRight } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, startTransition, useOptimistic, useState } from "react";
import { api, ApiError } from "@/components/api/client";
import { RequestButton } from "@/components/api/hooks";
import { useCommands } from "@/components/keyboard/commands";
import { StatusBadge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Dialog, dialogFooter } from "@/components/ui/dialog";
import { Form, TextField } from "@/components/ui/form";
import { Menu } from "@/components/ui/menu";
import { Notice } from "@/components/ui/notice";
import { cn } from "@/components/ui/styles";
import { requiresTerm, toggleTerm } from "@/lib/analysis/search/edit-query";
import { type ColumnName, COLUMNS, DEFAULT_COLUMNS } from "@/lib/model/inbox-state";
import { pageHref } from "@/lib/model/routes";
import type { Facets, SearchResult } from "@/lib/model/search/search-result";
import { type SavedSearch, savedSearchSchema } from "@/lib/model/threads/choices";
import { STATUSES } from "@/lib/model/threads/vocabulary";
import { formatNumber } from "@/lib/platform/format";
import { COLUMN_LABELS } from "./columns";
import { useInbox } from "./inbox-context";

const FACETS: [keyof Facets, string][] = [
  ["status", "Status"],
  ["component", "Component"],
  ["version", "Version"],
  ["list", "Source"],
  ["symptom", "Symptom"],
];
const ORDERS = [
  { sort: "activity", label: "Last activity" },
  { sort: "newest", label: "Newest first" },
  { sort: "oldest", label: "Oldest first" },
  { sort: "relevance", label: "Relevance" },
] as const;

/** A facet writes its term into the query, so the query alone describes the list. */
export function FacetMenus({ result: { facets } }: { result: SearchResult }) {
  const { state, go } = useInbox();
  return FACETS.map(([name, label]) => {
    const values = facets?.[name] ?? [];
    const active = values.filter(({ term }) => requiresTerm(state.q, term)).map(({ value }) => value);
    const items = values.map(({ value, count, term }) => {
      const status = name === "status" && STATUSES.find((status) => status === value);
      return {
        label: status ? <StatusBadge status={status} /> : value,
        hint: formatNumber(count),
        checked: active.includes(value),
        run: () => go({ q: toggleTerm(state.q, term) }),
      };
    });
    const look = cn("gap-1", active.length > 0 && "bg-accent-soft text-accent");
    const button = (
      <Button variant="ghost" size="sm" disabled={values.length === 0} className={look}>
        <span className="max-w-48 truncate">
          {active.length > 0 ? `${label}: ${active.join(", ")}` : label}
        </span>
        <ChevronDown />
      </Button>
    );
    return <Menu key={name} button={button} align="start" items={items} />;
  });
}

const menuButton = (icon: ReactNode, label: string, className?: string) => (
  <Button variant="ghost" size="sm" className={className}>
    {icon}
    <span className="max-lg:sr-only">{label}</span>
  </Button>
);

function ColumnMenu() {
  const { layout, arrange } = useInbox();
  const [shown, show] = useOptimistic<readonly ColumnName[]>(layout.columns ?? DEFAULT_COLUMNS);
  function toggle(column: ColumnName) {
    const columns = COLUMNS.filter((name) => shown.includes(name) !== (name === column));
    startTransition(() => {
      show(columns);
      arrange({ columns });
    });
  }
  const items = COLUMNS.map((name) => ({
    label: COLUMN_LABELS[name],
    checked: shown.includes(name),
    keepsOpen: true,
    run: () => toggle(name),
  }));
  const reset = { label: "Reset the columns", run: () => arrange({ columns: null }) };
  return <Menu button={menuButton(<Columns3 />, "Columns", "max-sm:hidden")} items={[...items, reset]} />;
}

export function ListMenus({ result: { sort, direction } }: { result: SearchResult }) {
  const { state, layout, go, arrange } = useInbox();
  const previewing = layout.preview !== false;
  const togglePreview = () => arrange({ preview: !previewing });
  const orders = ORDERS.map((order) => ({
    label: order.label,
    checked: order.sort === sort,
    run: () => go({ sort: order.sort, direction: null }),
  }));
  const exports = ["csv", "json"].map((format) => ({
    label: `Export as ${format.toUpperCase()}`,
    href: `/api/v1/threads/export?${new URLSearchParams({ q: state.q, format, sort, direction })}`,
  }));
  const feed = {
    label: "Feed (Atom)",
    href: pageHref("/api/v1/threads/feed", { q: state.q }),
    external: true,
  };
  useCommands([
    { group: "List", label: "Show or hide the preview", keys: ["v"], run: togglePreview },
    ...orders.map(({ label, run }) => ({ group: "List", label: `Sort: ${label.toLowerCase()}`, run })),
    ...exports.map(({ label, href }) => ({ group: "List", label, run: () => location.assign(href) })),
  ]);
  const look = "max-xl:hidden aria-pressed:text-ink";
  return (
    <div className="ml-auto flex items-center">
      <Menu button={menuButton(<ArrowDownUp />, "Sort")} items={orders} />
      <ColumnMenu />
      <Menu button={menuButton(<Download />, "Export")} items={[...exports, feed]} />
      <Button variant="ghost" size="sm" aria-pressed={previewing} onClick={togglePreview} className={look}>
        <PanelRight /> Preview
      </Button>
    </div>
  );
}

function SaveDialog({ query, onClose }: { query: string; onClose: () => void }) {
  const router = useRouter();
  const [name, setName] = useState("");
  const [taken, setTaken] = useState<SavedSearch>();
  async function save(replace: boolean) {
    try {
      await api("POST", "/saved-searches", { name: name.trim() || query, query, replace });
      onClose();
      router.refresh();
    } catch (error) {
      const { data } = savedSearchSchema.safeParse(error instanceof ApiError && error.problem.savedSearch);
      if (!data) throw error;
      setTaken(data);
    }
  }
  return (
    <Dialog title="Save this search" onClose={onClose}>
      <Form verb="Save" footer={dialogFooter} onSubmit={() => save(false)}>
        <TextField
          label="Name"
          autoFocus
          placeholder={query}
          value={name}
          onChange={({ target }) => {
            setName(target.value);
            setTaken(undefined);
          }}
        />
      </Form>
      {taken && (
        <Notice tone="warn" className="mt-3 flex items-center justify-between gap-3">
          <p>
            “{taken.name}” is already your search for <code>{taken.query}</code>. Replace it, or choose
            another name.
          </p>
          <RequestButton size="md" variant="danger" request={() => save(true)}>
            Replace
          </RequestButton>
        </Notice>
      )}
    </Dialog>
  );
}

export function SaveSearch({ query }: { query: string }) {
  const [open, setOpen] = useState(false);
  const ask = () => setOpen(true);
  useCommands([{ group: "List", label: "Save this search…", run: ask }]);
  return (
    <>
      <Button variant="ghost" size="sm" onClick={ask}>
        <BookmarkPlus /> Save search
      </Button>
      {open && <SaveDialog query={query} onClose={() => setOpen(false)} />}
    </>
  );
}

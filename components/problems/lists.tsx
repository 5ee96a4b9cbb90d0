"use client";

// The two tabs of the Problems page: known problems, and the signatures that could become one.
import { Fingerprint } from "lucide-react";
import type { ReactNode } from "react";
import { SearchBox } from "@/components/search/search-box";
import { Checkbox, Select } from "@/components/ui/form";
import { AppLink, ButtonLink, useNavigation } from "@/components/ui/navigation";
import { Card, EmptyState, Page } from "@/components/ui/page";
import { Pager } from "@/components/ui/pager";
import { Table } from "@/components/ui/table";
import { Tabs } from "@/components/ui/tabs";
import {
  SIGNATURE_SORTS,
  type SignatureRequest,
  SIGNATURES_PER_PAGE,
} from "@/lib/model/match/signature-list";
import { pageHref } from "@/lib/model/routes";
import { type KnownProblem, problemHref, PROBLEMS_PER_PAGE } from "@/lib/model/threads/known-problem";
import { formatDay } from "@/lib/platform/format";
import type { loadProblemsPage, loadSignaturesPage } from "@/lib/server/pages/problems";
import { NewProblemButton } from "./dialogs";
import { FixesCell, ProblemBadges, ReportCounts, VersionsCell } from "./facts";
import { SignatureTable } from "./signature-table";

const TABS = [
  { label: "Known problems", path: "/problems" },
  { label: "Signatures", path: "/signatures" },
];

/** The heading and the tabs that the lists of problems and of signatures share. */
function ProblemsFrame({ path, q, children }: { path: string; q: string; children: ReactNode }) {
  const tabs = TABS.map((tab) => ({
    label: tab.label,
    href: pageHref(tab.path, { q }),
    current: tab.path === path,
  }));
  return (
    <Page
      title="Problems"
      description="What is reported again and again, and what cures it."
      actions={<NewProblemButton />}
    >
      <Tabs label="Lists" tabs={tabs} />
      {children}
    </Page>
  );
}

function Row({ problem }: { problem: KnownProblem }) {
  const { id, title, workaround, cures, lastSeen, versions, fixes } = problem;
  const [cure] = cures;
  return (
    <tr className="text-xs leading-6 whitespace-nowrap">
      <td className="w-full max-w-0 min-w-64">
        <div className="flex flex-wrap items-center gap-x-2">
          <AppLink
            href={problemHref(id)}
            className="text-sm leading-6 font-medium wrap-anywhere whitespace-normal hover:underline"
          >
            {title}
          </AppLink>
          <ProblemBadges problem={problem} />
        </div>
        {(workaround ?? cure) && (
          <p className="truncate text-muted">
            Workaround{!workaround && cure?.inferred ? "?" : ":"}{" "}
            <span className="font-mono">{workaround ?? cure?.text}</span>
          </p>
        )}
      </td>
      <td className="*:block">
        <ReportCounts problem={problem} />
      </td>
      <td className="tabular-nums">{lastSeen && formatDay(lastSeen)}</td>
      <VersionsCell versions={versions} shown={2} />
      <FixesCell fixes={fixes.map(({ key, ...fix }) => ({ name: key, ...fix }))} />
    </tr>
  );
}

type ProblemsProps = Awaited<ReturnType<typeof loadProblemsPage>>;

export function ProblemsView({ request: { q = "", offset = 0 }, list, error, candidates }: ProblemsProps) {
  return (
    <ProblemsFrame path="/problems" q={q}>
      <SearchBox value={q} error={error} />
      {list?.total === 0 && (
        <EmptyState icon={<Fingerprint />} title={q ? "No known problem matches" : "No problem is known yet"}>
          Make one of a signature that recurs, or of a thread and its duplicates. New reports then join it,
          and their diagnosis leads with it.
        </EmptyState>
      )}
      {list && list.total > 0 && (
        <>
          <Table label="Known problems" columns={["Problem", "Reports", "Last seen", "Versions", "Fix"]}>
            {list.problems.map((problem) => (
              <Row key={problem.id} problem={problem} />
            ))}
          </Table>
          <Pager
            offset={offset}
            pageSize={PROBLEMS_PER_PAGE}
            total={list.total}
            hrefOf={(at) => pageHref("/problems", { q, offset: at })}
          />
        </>
      )}
      {candidates.length > 0 && (
        <Card
          title="Recurring, and in no problem yet"
          actions={
            <ButtonLink href={pageHref("/signatures", { q })} size="sm">
              All signatures
            </ButtonLink>
          }
        >
          <SignatureTable signatures={candidates} problems={new Map()} />
        </Card>
      )}
    </ProblemsFrame>
  );
}

const SORT_LABELS = { count: "Most reported", recent: "Last seen", rising: "Rising" };

type SignaturesProps = Awaited<ReturnType<typeof loadSignaturesPage>>;

export function SignaturesView({ request, list, error, problems }: SignaturesProps) {
  const { navigate } = useNavigation();
  const { q = "", sort = "count", least, offset = 0 } = request;
  const change = (changed: SignatureRequest) =>
    navigate(pageHref("/signatures", { ...request, offset: 0, ...changed }));

  return (
    <ProblemsFrame path="/signatures" q={q}>
      <div className="flex flex-wrap items-start gap-2">
        <div className="min-w-60 flex-1">
          <SearchBox value={q} onSearch={(query) => change({ q: query })} error={error} />
        </div>
        <Select
          aria-label="Order"
          options={SIGNATURE_SORTS}
          labelOf={(name) => SORT_LABELS[name]}
          value={sort}
          onPick={(name) => change({ sort: name })}
        />
        <Checkbox
          checked={least === 1}
          onChange={({ target }) => change({ least: target.checked ? 1 : undefined })}
          className="h-8 px-1"
        >
          Also those seen once
        </Checkbox>
      </div>
      {list?.total === 0 && (
        <EmptyState
          icon={<Fingerprint />}
          title={sort === "rising" ? "No signature is rising" : "No crash or error recurs here"}
        >
          A signature is listed once two threads share it. Widen the query, show those seen once, or import
          more.
        </EmptyState>
      )}
      {list && list.total > 0 && (
        <>
          <SignatureTable signatures={list.signatures} problems={problems} />
          <Pager
            offset={offset}
            pageSize={SIGNATURES_PER_PAGE}
            total={list.total}
            hrefOf={(at) => pageHref("/signatures", { ...request, offset: at })}
          />
        </>
      )}
    </ProblemsFrame>
  );
}

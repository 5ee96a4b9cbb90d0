import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { ShortList } from "@/components/ui/section";
import { cn } from "@/components/ui/styles";
import { GithubLink } from "@/components/upstream/github-link";
import { VerdictLine } from "@/components/upstream/link-facts";
import { compareVersions, plainVersion } from "@/lib/model/mpi/version";
import { linkKey } from "@/lib/model/threads/link-target";
import {
  type ChangesBetween,
  type FixCommit,
  type AnyFix,
  isAlreadyIn,
  isStated,
} from "@/lib/model/upstream/fixes";
import { formatCount } from "@/lib/platform/format";
import { Row } from "./answer";

const MAX_RELEASES = 4;

/** Whether one key may link or dismiss it. */
export const isOnOffer = (fix: AnyFix) => fix.basis !== "linked" && !fix.weak && !isAlreadyIn(fix);

function Name({ of, guessed }: { of: ChangesBetween["pulls"][number] | FixCommit; guessed: boolean }) {
  const name = "commit" in of ? `${of.repo}@${of.commit.slice(0, 10)}` : linkKey(of);
  const look = guessed ? "border-dashed border-line-strong" : "border-transparent bg-accent-soft text-accent";
  return (
    <>
      <GithubLink to={of} className={cn("rounded border px-1.5 py-px font-mono text-xs", look)}>
        {name}
        {guessed && "?"}
      </GithubLink>{" "}
      <span className={cn("mx-1", !guessed && "font-medium")}>{of.title}</span>{" "}
    </>
  );
}

function Warnings({ fix: { role, reverted, state } }: { fix: AnyFix }) {
  return (
    <span className="inline-flex gap-1 align-[1px] empty:hidden">
      {role === "mitigates" && <Badge tone="warn">Only mitigates it</Badge>}
      {reverted && <Badge tone="bad">Reverted</Badge>}
      {(state === "open" || state === "draft") && <Badge tone="warn">Not merged</Badge>}
      {state === "closed" && <Badge tone="bad">Closed unmerged</Badge>}
    </span>
  );
}

function firstReleases({ releases, verdict, reverted }: AnyFix): string | null {
  // Only with a verdict is it sure that a clone was asked.
  if (releases.length === 0) return verdict && !reverted ? "In no release yet." : null;
  const named = releases.slice(0, MAX_RELEASES).map(plainVersion).join(", ");
  return `First in ${named}${releases.length > MAX_RELEASES ? " and later series" : ""}.`;
}

/** The strongest, and the rest on request. */
function Reasons({ lead = "", reasons: [first, ...rest] }: { lead?: string; reasons: string[] }) {
  if (!first) return null;
  const look = "text-xs leading-6 text-muted";
  if (rest.length === 0)
    return (
      <p className={look}>
        {lead} {first}
      </p>
    );
  return (
    <details className={look}>
      <summary className="truncate hover:text-ink">
        {lead} {first}
      </summary>
      <ul className="pl-3 leading-5">
        {rest.map((reason) => (
          <li key={reason}>{reason}</li>
        ))}
      </ul>
    </details>
  );
}

const LEADS = { linked: "", said: "", likely: "The likeliest.", possible: "Only a lead." };

/** "Fixed in" is never said of a candidate, but what speaks against one is. */
function FixItem({ fix, actions }: { fix: AnyFix; actions?: ReactNode }) {
  const { verdict, basis, reasons, role } = fix;
  const stated = isStated(fix);
  const shownVerdict = verdict && (stated || isAlreadyIn(fix)) ? verdict : null;
  return (
    <li className="grid grid-cols-1 items-start gap-x-3 @xl:grid-cols-[minmax(0,1fr)_auto]">
      <div>
        <Name of={fix} guessed={!stated} />
        <Warnings fix={fix} />
      </div>
      <div className="@max-xl:order-last">{actions}</div>
      <div className="col-span-full">
        <p className="flex flex-wrap gap-x-2 text-xs leading-5 empty:hidden">
          {shownVerdict && <VerdictLine verdict={shownVerdict} />}
          {!shownVerdict && verdict?.upgradeTo && (
            <span>
              {role === "fix" ? "If it is the fix, upgrading" : "Upgrading"} from {verdict.reported} to{" "}
              {plainVersion(verdict.upgradeTo)} gets it.
            </span>
          )}
          {firstReleases(fix) && <span className="text-muted">{firstReleases(fix)}</span>}
        </p>
        <Reasons lead={isAlreadyIn(fix) || fix.reverted ? "" : LEADS[basis]} reasons={reasons} />
      </div>
    </li>
  );
}

type Props = { fixes: AnyFix[]; actions?: (fix: AnyFix) => ReactNode; children?: ReactNode };

/** `children` are further `<li>` items of the fix. */
export function Fixes({ fixes, actions, children }: Props) {
  const item = (fix: AnyFix) => <FixItem key={linkKey(fix)} fix={fix} actions={actions?.(fix)} />;
  const rowOf = (fix: AnyFix) =>
    fix.weak && !isStated(fix)
      ? "weak"
      : isAlreadyIn(fix)
        ? "already in"
        : isStated(fix)
          ? "stated"
          : "candidate";
  const inRow = (row: ReturnType<typeof rowOf>) => fixes.filter((fix) => rowOf(fix) === row);
  const [stated, alreadyIn, candidates, weak] = [
    inRow("stated"),
    inRow("already in"),
    inRow("candidate"),
    inRow("weak"),
  ];
  const hasFix = Boolean(children) || stated.some(({ role, reverted }) => role === "fix" && !reverted);
  const list = "grid grid-cols-1 gap-2";
  return (
    <>
      {(stated.length > 0 || children) && (
        <Row label={hasFix ? "Fix" : "No full fix"}>
          <ul className={list}>
            {stated.map(item)}
            {children}
          </ul>
        </Row>
      )}
      {alreadyIn.length > 0 && (
        <Row label="Already has">
          <ShortList first={1} className={list}>
            {alreadyIn.map(item)}
          </ShortList>
        </Row>
      )}
      {candidates.length + weak.length > 0 && (
        <Row label="Candidate fixes">
          <ShortList first={1} className={list}>
            {candidates.map(item)}
          </ShortList>
          {weak.length > 0 && (
            <details>
              <summary className="text-xs leading-6 text-muted hover:text-ink">
                {formatCount(weak.length, "weak lead")} from the history
              </summary>
              <ul className={list}>{weak.map(item)}</ul>
            </details>
          )}
        </Row>
      )}
    </>
  );
}

/** For a report that works in one release and fails in another. */
export function Changes({ changes }: { changes: ChangesBetween | null }) {
  if (!changes) return null;
  const { worksIn, failsIn, total, pulls } = changes;
  const [older = "", newer = ""] = [worksIn, failsIn].sort(compareVersions);
  return (
    <Row label="What changed">
      <p>
        {plainVersion(newer)} has {formatCount(total, "PR")} that {plainVersion(older)} lacks.{" "}
        {pulls.length > 0
          ? "These come closest to the report:"
          : "None was found to touch the code that the report points at."}
      </p>
      <ShortList first={2} className="mt-1 grid grid-cols-1 gap-2 empty:hidden">
        {pulls.map((pull) => (
          <li key={pull.number}>
            <Name of={pull} guessed />
            <Reasons reasons={pull.reasons} />
          </li>
        ))}
      </ShortList>
    </Row>
  );
}

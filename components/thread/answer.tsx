import { Pencil, SquareArrowOutUpRight } from "lucide-react";
import { useState } from "react";
import { WorkaroundDialog } from "@/components/actions/answer-dialogs";
import { OutcomeButtons } from "@/components/actions/commands";
import {
  Advice,
  AnswerCard,
  Headline,
  MissingClones,
  PendingHeadline,
  Row,
} from "@/components/diagnosis/answer";
import {
  EarlierThreads,
  NO_MATCH,
  SimilarThreadList,
  ThreadLink,
} from "@/components/diagnosis/earlier-threads";
import { Evidence } from "@/components/diagnosis/evidence";
import { useFixActions } from "@/components/diagnosis/fix-actions";
import { Changes, Fixes } from "@/components/diagnosis/fixes";
import { Outcome } from "@/components/diagnosis/outcome";
import { Reply } from "@/components/diagnosis/reply";
import { hasEnded, TrackerState } from "@/components/triage/marks";
import { useTriage } from "@/components/triage/triage-context";
import { StatusBadge } from "@/components/ui/badge";
import { Button, IconButton } from "@/components/ui/button";
import { Menu } from "@/components/ui/menu";
import { LoadFailed } from "@/components/ui/notice";
import { ShortList } from "@/components/ui/section";
import { productLabel } from "@/lib/model/diagnosis/labels";
import type { SimilarThread } from "@/lib/model/match/match-result";
import { linkKey } from "@/lib/model/threads/link-target";
import { linksOf } from "@/lib/model/threads/thread";
import { hasAnswer } from "@/lib/model/threads/vocabulary";
import { allFixes, type AnyFix } from "@/lib/model/upstream/fixes";
import { Findings, Traces } from "./extracted";
import { PlaceLink } from "./messages/target";
import { useThread } from "./thread-context";

/** The change of status that the linked fixes call for. It takes a click. */
function StatusOffer({ offer }: { offer: "resolve" | "fix-pending" }) {
  const { act } = useThread();
  const isMerged = offer === "resolve";
  return (
    <li className="flex flex-wrap items-center justify-between gap-2 text-xs text-muted">
      {isMerged ? "The linked fix has been merged." : "The linked fix is not merged yet."}
      <Button
        size="sm"
        className="text-ink"
        onClick={() =>
          act(isMerged ? { kind: "resolve", resolution: "fixed" } : { kind: "status", status: offer })
        }
      >
        {isMerged ? "Resolve as fixed" : "Mark as fix pending"}
      </Button>
    </li>
  );
}

function ThreadFixes() {
  const { thread, diagnosis, upstream, canTriage, act } = useThread();
  const { session } = useTriage();
  const roles = new Map(linksOf(thread).map((link) => [linkKey(link), link.role]));
  const found = diagnosis.data ? allFixes(diagnosis.data) : [];
  // The diagnosis that followed a dismissal can arrive after its undo, and lacks that fix.
  const [dismissed, setDismissed] = useState<{ threadId: number; fix: AnyFix }>();
  const isMissing =
    dismissed?.threadId === thread.id && found.every((fix) => linkKey(fix) !== linkKey(dismissed.fix));
  // A decision shows at once, ahead of the next diagnosis.
  const fixes = (isMissing ? [dismissed.fix, ...found] : found).flatMap((fix): AnyFix[] => {
    const role = roles.get(linkKey(fix));
    if (role && role !== "related") return [{ ...fix, basis: "linked", role }];
    return role || thread.dismissedFixes.includes(linkKey(fix)) ? [] : [fix];
  });
  const link = (fix: AnyFix) => act({ kind: "link", url: linkKey(fix), role: fix.role });
  function dismiss(fix: AnyFix) {
    setDismissed({ threadId: thread.id, fix });
    act({ kind: "dismiss-fix", url: linkKey(fix) });
  }
  const onNone = () => session.doNothing("No candidate fix is shown", "Press L to link a PR.");
  const actions = useFixActions(fixes, canTriage ? { link, dismiss, onNone } : null);
  const fixedIn = thread.fixedIn ?? (thread.duplicateOf === null ? null : thread.duplicated?.fixedIn);
  const offer = canTriage && thread.status !== "resolved" && upstream.data?.offer;
  const more = [
    fixedIn && <li key="elsewhere">Fixed in {productLabel(fixedIn)}</li>,
    offer && offer !== thread.status && <StatusOffer key="offer" offer={offer} />,
  ].filter(Boolean);
  return (
    <Fixes fixes={fixes} actions={actions}>
      {more.length > 0 && more}
    </Fixes>
  );
}

function HowItEnded() {
  const { thread, commands } = useThread();
  // A maintainer's resolution says more.
  if (
    !hasEnded(thread) ||
    (thread.status === "resolved" && (thread.workaround || !hasAnswer(thread.outcome.kind)))
  )
    return null;
  const answer = thread.messages.find(({ id }) => id === thread.outcome.answer);
  return (
    <Row label="Outcome">
      <div className="flex items-start justify-between gap-x-3 gap-y-1 @max-xl:flex-col">
        <Outcome
          thread={thread}
          answer={answer && { author: answer.author, text: answer.snippet }}
          linkTo={(message, look) => <PlaceLink place={{ message }} {...look} />}
        />
        <OutcomeButtons thread={thread} commands={commands} />
      </div>
    </Row>
  );
}

function Workaround() {
  const { thread, canTriage, open } = useThread();
  if (!thread.workaround) return null;
  return (
    <Row label="Workaround">
      <div className="flex items-start gap-1">
        <code className="mr-auto line-clamp-6 py-0.5 text-xs leading-5 whitespace-pre-wrap">
          {thread.workaround}
        </code>
        {thread.workaroundMessage !== null && (
          <PlaceLink
            place={{ message: thread.workaroundMessage }}
            className="shrink-0 text-xs leading-6 text-accent hover:underline"
          >
            Its message
          </PlaceLink>
        )}
        {canTriage && (
          <IconButton label="Change the workaround" onClick={() => open(WorkaroundDialog)}>
            <Pencil />
          </IconButton>
        )}
      </div>
    </Row>
  );
}

function MarkDuplicate({ other: { id, duplicateOf } }: { other: SimilarThread }) {
  const { thread, canTriage, act } = useThread();
  if (!canTriage || thread.status === "resolved") return null;
  return (
    <Button
      size="sm"
      aria-label={`Duplicate of this: #${id}`}
      onClick={() => act({ kind: "duplicate", of: duplicateOf ?? id })}
    >
      Duplicate of this
    </Button>
  );
}

const markDuplicate = (other: SimilarThread) => <MarkDuplicate other={other} />;

/** The threads that a maintainer has tied to this one, and then those that only look like it. */
function OtherThreads() {
  const { thread, diagnosis } = useThread();
  const original = thread.duplicateOf === null ? null : thread.duplicated;
  const isWaiting = !original && thread.status !== "resolved" && !hasAnswer(thread.outcome.kind);
  const tied = new Set([original?.id, ...thread.duplicates.map(({ id }) => id)]);
  return (
    <>
      {original && (
        <Row label="Duplicate of">
          <div className="flex items-center justify-between gap-3">
            <ThreadLink {...original} />
            <StatusBadge status={original.status} resolution={original.resolution} />
          </div>
        </Row>
      )}
      {thread.duplicates.length > 0 && (
        <Row label="Duplicates">
          <ShortList first={3}>
            {thread.duplicates.map((duplicate) => (
              <li key={duplicate.id}>
                <ThreadLink {...duplicate} />
              </li>
            ))}
          </ShortList>
        </Row>
      )}
      {thread.citations.length > 0 && (
        <Row label={thread.tracker ? "On the lists" : "On GitHub"}>
          <ShortList first={3}>
            {thread.citations.map(({ tracker, list, ...cited }) => (
              <li key={cited.id} className="flex items-center gap-x-3">
                <ThreadLink {...cited} />
                {tracker ? (
                  <TrackerState tracker={tracker} />
                ) : (
                  <span className="truncate text-xs text-muted">{list}</span>
                )}
              </li>
            ))}
          </ShortList>
        </Row>
      )}
      <EarlierThreads
        advice={diagnosis.data?.cause.advice}
        threads={diagnosis.data?.threads.filter(({ id }) => !tied.has(id)) ?? []}
        action={markDuplicate}
        none={isWaiting && diagnosis.data?.threads[0]?.answer ? NO_MATCH : undefined}
      />
    </>
  );
}

function FileUpstream() {
  const forms = useThread().upstream.data?.issueForms ?? [];
  const button = (
    <Button
      size="sm"
      className="h-7"
      disabled={forms.length === 0}
      title="Opens GitHub’s issue form, filled in"
    >
      <SquareArrowOutUpRight aria-hidden /> File upstream
    </Button>
  );
  const items = forms.map(({ repo, url }) => ({ label: repo, href: url, external: true }));
  return <Menu align="start" button={button} items={items} />;
}

/** `ids` are those of all the thread's messages, which the diagnosis names by position. */
export function ThreadAnswer({ ids }: { ids: number[] }) {
  const { thread, diagnosis } = useThread();
  const { queue } = useTriage();
  const { data } = diagnosis;
  const outdated = diagnosis.fetching || (queue.pending.length > 0 && !queue.offline);
  // The thread's own workaround and answer have rows, where they can be changed.
  const advice = data?.cause.advice.filter(
    ({ basis, thread: from }) => from !== thread.id || (basis !== "workaround" && basis !== "answer"),
  );
  return (
    <AnswerCard busy={diagnosis.fetching}>
      {data && <Headline diagnosis={data} />}
      {diagnosis.loading && <PendingHeadline />}
      <LoadFailed what="The diagnosis" {...diagnosis} className="m-3" />
      <HowItEnded />
      <Workaround />
      <Advice advice={advice ?? []} ownId={thread.id} />
      <ThreadFixes />
      <Changes changes={data?.changes ?? null} />
      <OtherThreads />
      {data && (
        <Reply key={thread.id} report={`thread ${thread.id}`} draft={data.reply} outdated={outdated}>
          {!thread.tracker && <FileUpstream />}
        </Reply>
      )}
      <MissingClones repos={data?.missingClones ?? []} />
      <Evidence diagnosis={data}>
        <Traces />
        <Findings ids={ids} />
        <SimilarThreadList threads={data?.threads ?? []} action={markDuplicate} />
      </Evidence>
    </AnswerCard>
  );
}

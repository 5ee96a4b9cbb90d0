"use client";

import { useQuery } from "@tanstack/react-query";
import { ScanSearch } from "lucide-react";
import { useState } from "react";
import { api } from "@/components/api/client";
import { useDebounced } from "@/components/api/hooks";
import { Advice, AnswerCard, Headline, MissingClones, PendingHeadline } from "@/components/diagnosis/answer";
import { EarlierThreads, NO_MATCH, SimilarThreadList } from "@/components/diagnosis/earlier-threads";
import { Evidence, printedMessages, SettingNote, TracedMessages } from "@/components/diagnosis/evidence";
import { useFixActions } from "@/components/diagnosis/fix-actions";
import { Changes, Fixes } from "@/components/diagnosis/fixes";
import { Reply } from "@/components/diagnosis/reply";
import { SourceButton } from "@/components/diagnosis/source-view";
import { getMatchText, setMatchText } from "@/components/search/log-offer";
import { ComponentLink, RunningVersion, TermLink } from "@/components/search/value-links";
import { toastPlain } from "@/components/triage/toasts";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { EmptyState } from "@/components/ui/page";
import { Section, ShortList } from "@/components/ui/section";
import type { Choices } from "@/lib/model/diagnosis/choices";
import type { Diagnosis } from "@/lib/model/diagnosis/diagnosis";
import { productLabel } from "@/lib/model/diagnosis/labels";
import type { SimilarThread } from "@/lib/model/match/match-result";
import { linkKey } from "@/lib/model/threads/link-target";
import { allFixes } from "@/lib/model/upstream/fixes";
import { ReportBox } from "./report-box";

type Props = { diagnosis: Diagnosis };

function Facts({ diagnosis: { running, worksIn, components } }: Props) {
  const [best] = components;
  return (
    <p className="flex flex-wrap items-center gap-x-4 text-xs leading-6 text-muted">
      <span>
        {running
          ? "Fails in "
          : "No version was found. Add a line such as “Open MPI 4.1.6” to get the release."}
        <RunningVersion thread={{ version: running, versionOrigin: "inferred" }} className="text-ink" />
        {worksIn.map((works) => `, works in ${productLabel(works)}?`)}
      </span>
      {best && <ComponentLink tag={best.tag} suggested />}
    </p>
  );
}

function Found({ diagnosis: { failure, frames, settings, components } }: Props) {
  const lists = {
    "Stack trace": failure.frames.map((name, depth) => {
      const place = frames.find((frame) => frame.function === name);
      return (
        <li key={depth} className="flex justify-between gap-3 font-mono text-xs leading-6">
          <TermLink field="frame" value={name} className="truncate" />
          {place && <SourceButton place={place} />}
        </li>
      );
    }),
    Settings: settings.map((setting, index) => (
      <li key={index} className="text-xs">
        <TermLink
          field={/^[A-Z]/.test(setting.name) ? "env" : "mca"}
          value={setting.name}
          className="font-mono leading-6"
        >
          {setting.name} = {setting.value}
        </TermLink>
        <SettingNote setting={setting} />
      </li>
    )),
    Components: components.map(({ tag, evidence }) => (
      <li key={tag} className="flex items-start gap-3 text-xs leading-6 text-muted">
        <ComponentLink tag={tag} suggested />
        <span className="line-clamp-3 wrap-anywhere">{evidence.join(" · ")}</span>
      </li>
    )),
  };
  return Object.entries(lists).map(
    ([title, items]) =>
      items.length > 0 && (
        <Section key={title} title={title}>
          <ShortList first={8}>{items}</ShortList>
        </Section>
      ),
  );
}

type AnswerProps = Props & {
  text: string;
  choices: Choices;
  choose: (choices: Choices) => void;
  busy: boolean;
};

function PasteAnswer({ text, diagnosis, choices, choose, busy }: AnswerProps) {
  const { dismissed = [], unlike = [], sameAs } = choices;
  const fixes = allFixes(diagnosis);
  const fixActions = useFixActions(fixes, {
    link: (fix) => choose({ ...choices, fix: linkKey(fix) }),
    dismiss: (fix) => choose({ ...choices, dismissed: [...dismissed, linkKey(fix)] }),
    onNone: () => toastPlain("No candidate fix is shown"),
  });
  const threadAction = ({ id, verdict }: SimilarThread) =>
    verdict === "alike" ? (
      <Button
        size="sm"
        aria-label={`Answer from this: #${id}`}
        onClick={() => choose({ ...choices, sameAs: id })}
      >
        Answer from this
      </Button>
    ) : (
      <Button
        size="sm"
        variant="ghost"
        aria-label={`Not the same: #${id}`}
        onClick={() =>
          choose({ ...choices, sameAs: sameAs === id ? undefined : sameAs, unlike: [...unlike, id] })
        }
      >
        Not the same
      </Button>
    );
  return (
    <AnswerCard busy={busy}>
      <Headline diagnosis={diagnosis}>
        <Facts diagnosis={diagnosis} />
      </Headline>
      <Advice advice={diagnosis.cause.advice} />
      <Fixes fixes={fixes} actions={fixActions} />
      <Changes changes={diagnosis.changes} />
      <EarlierThreads
        advice={diagnosis.cause.advice}
        threads={diagnosis.threads}
        action={threadAction}
        none={NO_MATCH}
      />
      <Reply report={text} draft={diagnosis.reply} outdated={busy}>
        {Object.keys(choices).length > 0 && (
          <Button
            size="sm"
            variant="ghost"
            title="They shape this answer only, and are not stored"
            onClick={() => choose({})}
          >
            Undo my choices
          </Button>
        )}
      </Reply>
      <MissingClones repos={diagnosis.missingClones} />
      <Evidence diagnosis={diagnosis}>
        <TracedMessages title="Printed by" messages={printedMessages(diagnosis)} />
        <Found diagnosis={diagnosis} />
        <SimilarThreadList threads={diagnosis.threads} action={threadAction} />
      </Evidence>
    </AnswerCard>
  );
}

const TYPING_PAUSE_MS = 200;

/** Diagnoses the text once typing has paused. An answer is shown only beside the very text that it is for. */
function useMatch() {
  const [text, setText] = useState(getMatchText);
  const [choices, choose] = useState<Choices>({});
  const isEmpty = text.trim() === "";
  const {
    data: result,
    error,
    isPlaceholderData,
  } = useQuery({
    queryKey: ["diagnose", text, choices],
    placeholderData: (previous: Diagnosis | undefined, query) =>
      query?.queryKey[1] === text ? previous : undefined,
    enabled: useDebounced(text, TYPING_PAUSE_MS) === text && !isEmpty,
    queryFn: ({ signal }) => api<Diagnosis>("POST", "/diagnose", { text, ...choices }, signal),
  });
  return {
    text,
    setText: (next: string) => {
      setText(setMatchText(next));
      choose({});
    },
    decision: { choices, choose, busy: isPlaceholderData },
    result,
    error: error?.message,
    pending: !isEmpty && !result && !error,
  };
}

export function MatchView() {
  const { text, setText, decision, result, error, pending } = useMatch();

  return (
    <div className="grid grid-cols-1 items-start gap-x-5 gap-y-4 lg:grid-cols-[minmax(0,4fr)_minmax(0,7fr)]">
      <ReportBox text={text} onText={setText} />
      <div aria-live="polite">
        {error && <Notice tone="bad">{error}</Notice>}
        {result && <PasteAnswer key={text} text={text} diagnosis={result} {...decision} />}
        {pending && (
          <AnswerCard busy>
            <PendingHeadline />
          </AnswerCard>
        )}
        {!result && !error && !pending && (
          <EmptyState icon={<ScanSearch />} title="Paste a report">
            You get its likely cause, what to try, the fix and its release, earlier threads, and a reply to
            send. Quoting, wrapping and rank prefixes do no harm.
          </EmptyState>
        )}
      </div>
    </div>
  );
}

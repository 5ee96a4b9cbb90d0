import { anyOf } from "@/lib/platform/text";
import { keywordScanner } from "@/lib/analysis/body/keywords";
import { holds } from "@/lib/analysis/body/may-match";
import { withoutHunks } from "@/lib/analysis/body/patches";
import { segmentBody } from "@/lib/analysis/body/segment";
import { headingOf } from "@/lib/analysis/body/title";
import { readPosts } from "@/lib/analysis/outcomes/read-posts";
import { LIST_WEIGHT, PROJECT_SIGNS } from "@/lib/model/mpi/evidence";
import { productOfList } from "@/lib/model/mpi/products";
import { analyseText, type Search } from "./analyse-text";
import type { Analysis, AnalysisInput, Evidence, Segment } from "@/lib/model/messages/analysis";
import { attachedOutput } from "./attachments";
import { FINDERS } from "./findings";
import { CERTAIN, OF_THE_STACK } from "./findings/error-forms";
import { TRACE_HINTS } from "./traces/find-traces";

/** Raise it whenever `analyse` finds more or otherwise, so that stored messages are offered a reindex. */
export const EXTRACTOR_VERSION = 5;

/** Every match of `TOPIC` that matters holds one of these, which are much quicker to find. */
const TOPIC_HINTS = [
  " mpi",
  "mpi_",
  "mpi ",
  "mpi-",
  "mpi/",
  "mpi.",
  "nmpi",
  "mpirun",
  "mpiexec",
  "mpich",
  "mvapich",
  "mca ",
  "mca_",
  "ucx",
  "mxm",
  "ofed",
  "mlx",
  "mellanox",
  "infiniband",
  "libfabric",
  "slurm",
  "connectx",
];
const TOPIC =
  /(?<![a-z\d+])(?:(?:open|[ioprR]|lib|intel)?mpi(?:run|exec|ch2?|cc|4py)?|mvapich2?|mca|ucx|mxm|m?ofed|mlx[45]|mellanox|infiniband|libfabric|slurm|connectx)(?![a-z\d+])/i;
/** With no list to go by, as in a pasted log, output of the stack is enough. */
const STACK_OUTPUT = anyOf([
  /\[[\w.-]{1,80}:\d+[\]\s:]|-{70}/, // [host:pid], and a help message's rule
  /\bsrc\/mpid?\//, // MPICH's assertions name only their file
  /\b(?:MV2|FI|PSM2?|HCOLL|PMIX|MPIR|OPAL|ORTE|PRTE|NCCL|VIADEV|btl|pml|mtl|opal|orte|hfi)_/,
  /\b(?:srun|prterun|vader|openib|yalla|hcoll|RoCE|RDMA|EFA|Slingshot|Omni-?Path|BTL|PML|PMIx)\b/,
]);

const NEIGHBOURING_LIST = /mellanox|nvidia|rdma|openfabrics|ucx|ofiwg|libfabric|pmix|hwloc|slurm/i;

const scan = keywordScanner([TOPIC_HINTS, TRACE_HINTS, ...FINDERS.map(({ hints }) => hints)]);
const TOPIC_BIT = 1;
const TRACE_BIT = 2;
const FIRST_FINDER_BIT = 4;
const LONGEST_SUBJECT = 1000;
/** GitHub adds this to the subject of its mail. */
const ISSUE_NUMBER = / \((?:(?:Issue|PR) )?#\d+\)$/;
const MAX_ATTACHMENTS = 20;

/** A question in the form of Open MPI's tracker, by which a pasted issue is known. */
const OPEN_MPI_FORM = "What version of Open MPI are you using?";

const hasErrorForm = (line: string) => CERTAIN.test(line) || OF_THE_STACK.test(line);

/** The projects that a message may be about, the likeliest first. */
function projectSigns(text: string, listProduct: string | null, title = ""): Evidence[] {
  // Of two MPIs that are both named, the subject says which one the message is about.
  const signs = PROJECT_SIGNS.filter(([, , pattern]) => holds(pattern, text))
    .map(([tag, weight, pattern]) => [tag, weight + (holds(pattern, title) ? 0.5 : 0)] as const)
    .sort((a, b) => b[1] - a[1]);
  const context = { zone: "subject", line: 0, context: true } as const;
  return [
    ...(listProduct ? [{ ...context, tag: listProduct, weight: LIST_WEIGHT, reason: "its list" }] : []),
    ...signs.map(([tag, weight]) => ({ ...context, tag, weight, reason: "its names and messages" })),
  ];
}

/** All that can be learnt from one message. Its time is linear in the message, and the size of its answer is bounded. */
export function analyse(input: AnalysisInput): Analysis {
  const { list, attachments } = input;
  const segments = segmentBody(input.body);
  const heading = input.subject === null ? headingOf(input.body, segments, hasErrorForm) : undefined;
  const subject = input.subject ?? heading ?? "";
  const body = withoutHunks(input.body.replace(heading ?? "", ""));
  const title = subject.slice(0, LONGEST_SUBJECT).replace(/\s+/g, " ").replace(ISSUE_NUMBER, "");
  const listProduct = productOfList(list, title) ?? (body.includes(OPEN_MPI_FORM) ? "openmpi" : null);
  const titleHints = scan(title);
  const bodyHints = scan(body);
  const isOnTopic = (text: string, hints: number) =>
    ((hints & TOPIC_BIT) !== 0 && TOPIC.test(text)) ||
    (list === null && (TOPIC.test(text) || STACK_OUTPUT.test(text)));
  let onTopic =
    listProduct !== null ||
    NEIGHBOURING_LIST.test(list ?? "") ||
    isOnTopic(title, titleHints) ||
    isOnTopic(body, bodyHints);
  const evidence = onTopic ? projectSigns(`${title}\n${body}`, listProduct, title) : [];
  const product = evidence[0]?.tag ?? null;
  const analysis: Analysis = {
    ...(heading && { heading }),
    segments,
    traces: [],
    findings: [],
    evidence,
    posts: readPosts(input, segments),
  };

  // Mail on a list about something else is nearly all plain prose, and is read only where it holds a hint.
  function read(text: string, hints: number, segments: () => Segment[], origin?: Search["origin"]): void {
    const readsAll = onTopic || list === null;
    if (!readsAll && hints <= TOPIC_BIT) return;
    const finders = FINDERS.filter((_, position) => readsAll || hints & (FIRST_FINDER_BIT << position));
    const traces = origin?.zone !== "subject" && (readsAll || (hints & TRACE_BIT) !== 0);
    const found = analyseText(text, segments(), {
      finders,
      traces,
      origin,
      listProduct,
      product,
      isPasted: list === null,
      onTopic,
    });
    analysis.traces.push(...found.traces);
    analysis.findings.push(...found.findings);
    analysis.evidence.push(...found.evidence);
  }
  const asLog = (text: string) => (): Segment[] => [{ kind: "log", start: 1, end: text.split("\n").length }];

  if (title) read(title, titleHints, asLog(title), { zone: "subject" });
  read(body, bodyHints, () => analysis.segments);
  for (const [attachment, file] of attachments.slice(0, MAX_ATTACHMENTS).entries()) {
    const text = attachedOutput(file);
    if (!text) continue;
    const hints = scan(text);
    // "See the log" says nothing of MPI, and the log does.
    onTopic ||= isOnTopic(text, hints);
    if (onTopic && !product) evidence.push(...projectSigns(text, null));
    read(text, hints, asLog(text), { zone: "attachment", attachment });
  }
  return analysis;
}

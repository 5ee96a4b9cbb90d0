import { anyOf, oneLine } from "@/lib/platform/text";
import { holds } from "@/lib/analysis/body/may-match";
import { componentsOf, FRAMEWORKS } from "@/lib/model/mpi/components";
import { type Finder, type Found, type Passage, phrases } from "./finder";
import { bareValue, ENGLISH, isCommentedOut, VALUE } from "./shell";

const NAME = String.raw`(?<name>[a-zA-Z]\w{0,100})`;
const OPTION = phrases(
  [String.raw`(?<![\w-])--?g?(?:o|prte|pmix)?mca["']?,? ["']?${NAME}["']?(?:=|,? )${VALUE}`],
  "g",
);
/** In a conf file, a sentence, or what `mpi_show_mca_params` prints. */
const ASSIGNMENT = new RegExp(
  String.raw`(?<![^\s"'\x60(])(?<!mca\s)(?<name>[a-z][a-z\d]{1,11}(?:_\w{1,90})?)\s{0,20}=(?!=)(?:[ \t]{1,20}|(?<=\s=)\n{1,2})?${VALUE}`,
  "g",
);
const OMPI_INFO = phrases(
  [String.raw`\bparameter "${NAME}" \(current value: (?<value>"[^"]{0,400}"|<[^>]{0,400}>|[^\s,)]{1,400})`],
  "g",
);
const OMPI_INFO_PARSABLE = new RegExp(String.raw`^mca:\w+:\w+:param:${NAME}:value:(?<value>.{1,400})`, "gm");

/** What manuals write for a name or a value, and the next option where a value was left out. */
const PLACEHOLDER = /^(?:param_?name|param_\w+|name|key|foo\w*)$|^\W*$|^--|^-[a-z]+$/i;
const PROJECT_PREFIX = /^(?:mpi|ompi|opal|orte|prte|oshmem|pmix|mca)_/;
/** Well-known parameters of no component, which look like a program's own variables. */
const GENERAL_PARAM = anyOf([
  /^mpi_(?:leave_pinned|yield_when|warn_on|paffinity|show_|param_check|abort_|preconnect|add_procs|cuda_)/,
  /^(?:orte|prte)_(?:base_|tmpdir|default_|keep_fqdn|launch_agent|abort_)/,
  /^opal_(?:cuda_|warn_on|set_max|common_|signal$)|^mca_(?:base_|component_)/,
]);
const CONF_FILE = /params?\.conf|mca-params|\bMCA\sparam|\.openmpi\b|--?(?:tune|am)\s/i;
/** What `mpi_show_mca_params` prints after a value: where it was set. */
const SOURCE = /^\s\((?:environment|file|command|API|override|set\b)/;

const componentsIn = (value: string) => value.replace(/^\^/, "").split(/\s*,\s*/);
const selects = (framework: string, value: string) =>
  componentsIn(value).some((component) => componentsOf(framework).includes(component));

/** `btl_tcp_…` and `btl_base_…` can be nothing but parameters. */
function isComponentParam(name: string): boolean {
  const [framework = "", component = "", ...rest] = name.split("_");
  return (
    rest.length > 0 && FRAMEWORKS.has(framework) && (component === "base" || selects(framework, component))
  );
}

/** `tcp, self` keeps its comma, since that is the user's bug; `ob1, and then` does not. */
function typedValue(name: string, typed: string, following: string): string {
  const next = /^\s+\^?([\w./]+)/.exec(following)?.[1]?.replace(/\.$/, "") ?? "";
  const goesOn = selects(name, next) || (name.includes("_") && /^(?:lo|[a-z]+\d\w*|[\d./]{7,})$/.test(next));
  return typed.endsWith(",") && goesOn ? typed : bareValue(typed);
}

function isOption(name: string, value: string, before: string): boolean {
  if (name.includes("_") || selects(name, value)) return true;
  if (FRAMEWORKS.has(name) && /[,^]/.test(value)) return true;
  // A misspelt framework or component, which only a command line or a list can vouch for.
  return (
    !ENGLISH.test(name) &&
    (/\w,\w|^\^/.test(value) ||
      /\b(?:mpirun|mpiexec|prterun)(?:\s+\S+){0,30}\s$/.test(before.split(/\.\s/).at(-1) ?? ""))
  );
}

function* options({ text }: Passage): Iterable<Found> {
  for (const { 0: matched, index: offset, groups: { name = "", value: typed = "" } = {} } of text.matches(
    OPTION,
    /mca/,
  )) {
    const end = offset + matched.length;
    const value = typedValue(name, typed, text.after(end, 40));
    if (
      PLACEHOLDER.test(name) ||
      (value !== "" && !name.endsWith("_args") && PLACEHOLDER.test(value) && !/^["']/.test(typed))
    )
      continue;
    if (ENGLISH.test(typed) || (value === "" && !/^["']/.test(typed))) continue;
    if (!isOption(name, value, text.before(offset, 300)) || isCommentedOut(text, offset)) continue;
    yield { kind: "param", name, value, offset, span: [offset, end] };
  }
}

function* assignments({ text }: Passage): Iterable<Found> {
  const namesConfFile = holds(CONF_FILE, text.value);
  for (const { 0: matched, index: offset, groups: { name = "", value: typed = "" } = {} } of text.matches(
    ASSIGNMENT,
    /=/,
  )) {
    if (!FRAMEWORKS.has(name.split("_", 1)[0] ?? "") && !PROJECT_PREFIX.test(name)) continue;
    const end = offset + matched.length;
    const following = text.after(end, 120).split("\n", 1)[0] ?? "";
    if (/^;|^\s\(default/.test(following) || /^0x|\(|->/.test(typed) || isCommentedOut(text, offset))
      continue;
    const isPrinted = SOURCE.test(text.after(end, 20));
    const isConfLine = namesConfFile && /(?:^|\n)\s*$/.test(text.before(offset, 12));
    const hasSpaces =
      isConfLine &&
      /^(?:\s+-?[^\s#=]+){1,6}$/.test(following) &&
      (/,$|^-/.test(typed) || /_(?:agent|args)$/.test(name));
    const value = hasSpaces ? oneLine(typed + following) : bareValue(typed);
    const isParam =
      isComponentParam(name) ||
      GENERAL_PARAM.test(name) ||
      selects(name, value) ||
      (name.includes("_") && (isPrinted || isConfLine));
    if (isParam && value) yield { kind: "param", name, value, offset, span: [offset, end] };
  }
}

/** These have no stance: `ompi_info` lists every parameter, set or not. */
function* inventory({ text }: Passage): Iterable<Found> {
  for (const pattern of [OMPI_INFO, OMPI_INFO_PARSABLE]) {
    for (const { index: offset, groups: { name = "", value: shown = "" } = {} } of text.matches(pattern)) {
      const value = oneLine(shown.replace(/^["<]|[">]$/g, ""));
      if (value && shown !== "<none>") yield { kind: "param", name, value, offset };
    }
  }
}

/** MCA parameters from command lines, conf files and `ompi_info`. Those set by `OMPI_MCA_*` are found in env.ts. */
export const params: Finder = {
  hints: [],
  *find(passage) {
    yield* options(passage);
    yield* assignments(passage);
    yield* inventory(passage);
  },
};

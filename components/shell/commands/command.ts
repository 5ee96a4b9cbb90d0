/** Something that a key or the palette can do. The help is made from the same list. */
export type Command = {
  label: string;
  group: string;
  /** Each is `KeyboardEvent.key`, perhaps after `mod+` (Ctrl or ⌘); a space joins a sequence, as in `g i`. */
  keys?: string[];
  /** Holding its key down runs it again. */
  repeats?: boolean;
  run: () => void;
};

/** Groups in the order in which the palette and the help show them; any other comes after the first. */
const LAST_GROUPS = ["Resolve as", "Move", "Select", "List", "Go to", "General"];

export function inGroups(commands: Command[]): [string, Command[]][] {
  const rank = (group: string) => (group === "Triage" ? -2 : LAST_GROUPS.indexOf(group));
  return [...new Set(commands.map(({ group }) => group))]
    .sort((a, b) => rank(a) - rank(b))
    .map((name) => [name, commands.filter(({ group }) => group === name)]);
}

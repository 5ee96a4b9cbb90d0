// An error of MPI's own interface, which names the call and what was wrong with it.
import { ARGUMENT_ERRORS } from "@/lib/model/diagnosis/faults";
import { oneLine } from "@/lib/platform/text";
import { callIn, type Facts } from "./facts";
import type { Printed } from "./printed-errors";
import { remedy, usual, type Verdict, verdict } from "./verdict";

export function callError({ text, error }: Printed, facts: Facts): Verdict | null {
  const flat = oneLine(text);
  const name = callIn(flat) ?? facts.call ?? "an MPI function";
  const kind = facts.mayBeBug ? "unknown" : "application";
  if (/MPI_ERR_TRUNCATE|\bMessage truncated\b/.test(flat)) {
    // Collectives send messages of their own, whose sizes the library chooses.
    const isDirect = /^MPI_(?:I?[Mm]?[Rr]ecv|Sendrecv|Wait|Test)/.test(name);
    const advice = isDirect
      ? "Make the count and datatype of the receive cover what is sent, and check that it cannot match another message by its source or tag."
      : "Check that all ranks pass counts and datatypes that describe the same amount of data.";
    const summary =
      isDirect && kind === "application"
        ? `The program sends a message that is longer than the buffer which it gave for receiving it (${name}).`
        : `A message${name.startsWith("MPI_") ? ` in ${name}` : ""} was longer than the buffer for receiving it.`;
    return usual(verdict(isDirect ? kind : "unknown", summary, error.value, remedy(advice)));
  }
  if (/must not be aliased|arguments alias each other/.test(flat))
    return verdict(
      kind,
      `The same buffer is passed to ${name} for sending and for receiving, which the MPI standard forbids.`,
      error.value,
      remedy("Pass MPI_IN_PLACE as the send buffer, or use two buffers."),
    );
  const wrong = ARGUMENT_ERRORS.find(({ pattern }) => pattern.test(flat));
  // Start-up takes no such arguments from the program.
  if (!/^MPI_(?!Init|Finalize|Session)/.test(name)) return null;
  if (!wrong) {
    // The library returns these for its own failures too.
    const summary = `${name} rejects one of its arguments.`;
    const advice = `Compare them with what \`man ${name}\` allows.`;
    return /MPI_ERR_(?:ARG|BUFFER|DIMS|TOPOLOGY)\b|: Invalid (?:argument|buffer pointer), error stack/.test(
      flat,
    )
      ? verdict("unknown", summary, error.value, remedy(!facts.mayBeBug && advice))
      : null;
  }
  const { argument, remedy: advice, isOpen } = wrong;
  const isBlamed = kind === "application" && !isOpen;
  const summary = isBlamed
    ? `The program passes an invalid ${argument} to ${name}.`
    : `The library rejects the ${argument} that is passed to ${name}.`;
  return usual(verdict(isBlamed ? kind : "unknown", summary, error.value, remedy(advice)));
}

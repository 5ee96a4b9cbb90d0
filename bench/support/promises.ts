import { z } from "zod";

/** The benchmark's argument at this place. */
export const countArgument = (index: number, usual: number): number =>
  z.coerce
    .number()
    .int()
    .min(1)
    .default(usual)
    .parse(process.argv[2 + index]);

/** Prints a figure with its verdict. A broken promise makes the benchmark exit with 1. */
export function promised(figure: string, holds: boolean): void {
  console.log(`${holds ? "ok    " : "BROKEN"} ${figure}`);
  if (!holds) process.exitCode = 1;
}

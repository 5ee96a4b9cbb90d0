"use client";

import type { ComponentProps } from "react";
import PageError from "./(app)/error";

/** For a failure of the shell itself. */
export default function ShellError(props: ComponentProps<typeof PageError>) {
  return (
    <main>
      <PageError {...props} />
    </main>
  );
}

/** A run of a body's lines. Lines count from 1, `end` is included, and the segments cover the body in order. */
export type Segment = {
  /** `log` is the writer's own machine output or code. `footer` holds signatures and list footers. */
  kind: "prose" | "log" | "quote" | "footer";
  start: number;
  end: number;
};

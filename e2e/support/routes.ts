import { readdirSync } from "node:fs";
import { join, sep } from "node:path";

/** The routes that files of this name make under app/, such as `/threads/[id]`. */
export function routesOf(name) {
  return readdirSync(join(import.meta.dirname, "../../app"), { recursive: true })
    .map((file) => file.split(sep))
    .filter((parts) => parts.at(-1).replace(/\.[jt]sx?$/, "") === name)
    .map(
      (parts) =>
        `/${parts
          .slice(0, -1)
          .filter((part) => !part.startsWith("("))
          .join("/")}`,
    );
}

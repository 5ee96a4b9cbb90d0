// `prisma migrate diff` through the WASM engine, since the native one is a download that may not be there.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { PrismaLibSql } from "@prisma/adapter-libsql";
import { bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";
import * as glue from "@prisma/schema-engine-wasm/schema_engine_bg";

const gluePath = fileURLToPath(import.meta.resolve("@prisma/schema-engine-wasm/schema_engine_bg"));
const wasm = readFileSync(gluePath.replace(/\.js$/, ".wasm"));
const { instance } = await WebAssembly.instantiate(wasm, { "./schema_engine_bg.js": glue });
glue.__wbg_set_wasm(instance.exports);
instance.exports.__wbindgen_start();

const asTarget = (files) => (files.length ? { tag: "schemaDatamodel", files } : { tag: "empty" });

/** The SQL that turns one schema into another. Each is a list of `{ path, content }`. */
export async function diffSchemas(from, to) {
  const engine = await glue.SchemaEngine.new(
    { datamodels: to.map(({ path, content }) => [path, content]) },
    () => {},
    bindMigrationAwareSqlAdapterFactory(new PrismaLibSql({ url: ":memory:" })),
  );
  const { stdout } = await engine.diff({
    from: asTarget(from),
    to: asTarget(to),
    script: true,
    exitCode: null,
    filters: { externalTables: [], externalEnums: [] },
  });
  return stdout;
}

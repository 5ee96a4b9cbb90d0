import { z } from "zod";
import { fixReasonSchema } from "@/lib/model/upstream/fixes";
import { judgedLinkSchema } from "@/lib/model/upstream/links";
import { examineThread } from "@/lib/services/source/examine";
import { loadThreadDetail } from "@/lib/services/threads/load-detail";
import type { Database } from "@/lib/store/db/database";
import { searchArchive } from "./archive";
import { judgeFixes } from "./find-fixes";

export const fixSuggestionSchema = judgedLinkSchema.extend({ reasons: z.array(fixReasonSchema) });

/** The fixes of a thread's diagnosis that are not linked to it yet, each with its series and the place of each reason. */
export async function suggestFixes(db: Database, id: number) {
  const thread = loadThreadDetail(db, id);
  const report = await examineThread(db, thread);
  const { fixes } = await judgeFixes(db, report, (await searchArchive(db, report, thread)).context);
  return fixes
    .filter(
      ({ basis, reasons }) => basis !== "linked" || reasons.every(({ place }) => place?.thread !== thread.id),
    )
    .map((fix) => fixSuggestionSchema.parse(fix));
}

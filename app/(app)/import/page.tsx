import type { Metadata } from "next";
import { Following } from "@/components/follow/following";
import { Activity } from "@/components/import/activity";
import { AddMessages } from "@/components/import/add-messages";
import { toJobReport } from "@/components/import/job-report";
import { Quarantine } from "@/components/import/quarantine";
import { Sources } from "@/components/import/sources";
import { Upkeep } from "@/components/import/upkeep";
import { Notice } from "@/components/ui/notice";
import { Page } from "@/components/ui/page";
import { pageAccess } from "@/lib/auth/page-access";
import { hasRole } from "@/lib/auth/roles";
import { listFollows } from "@/lib/follow/follows";
import { formatCount } from "@/lib/format";
import { listJobs } from "@/lib/jobs/job-rows";
import { runRead } from "@/lib/search/read-pool";
import { settings } from "@/lib/settings";

export const metadata: Metadata = { title: "Import" };

export default async function ImportPage() {
  const { db, actor } = await pageAccess("viewer");
  const [stats, sources] = await Promise.all([
    runRead(db, "stats", undefined),
    runRead(db, "sources", undefined),
  ]);
  const held = `${formatCount(stats.messages, "message")} in ${formatCount(stats.threads, "thread")}`;
  const following = <Following follows={await listFollows(db)} isOffline={settings().offline} />;
  if (!hasRole(actor, "maintainer"))
    return (
      <Page title="Import" description={`${held}.`}>
        <Notice>Importing takes a maintainer’s account.</Notice>
        {following}
        <Sources sources={sources} />
      </Page>
    );
  const jobs = listJobs(db.sql).map(toJobReport);
  // What the browser fetches for itself is fetched again whenever the page is rendered anew.
  const version = crypto.randomUUID();
  return (
    <Page
      title="Import"
      description={`${held} so far. Importing anything twice adds nothing.`}
      className="max-w-4xl"
    >
      <AddMessages sources={sources.map(({ name }) => name)} />
      <Activity jobs={jobs} version={version} />
      {following}
      {stats.quarantined > 0 && <Quarantine total={stats.quarantined} version={version} />}
      <Sources sources={sources} />
      {stats.messages > 0 && <Upkeep outdated={stats.outdated} version={version} />}
    </Page>
  );
}

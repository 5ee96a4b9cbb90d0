import { EmptyState } from "@/components/ui/empty-state";
import { Page } from "@/components/ui/page";
import { formatCount } from "@/lib/format";
import { pageAccess } from "@/lib/auth/page-access";

export default async function InboxPage() {
  const { db } = await pageAccess("viewer");
  return (
    <Page title="Inbox">
      <EmptyState title={formatCount(await db.prisma.thread.count(), "thread")} />
    </Page>
  );
}

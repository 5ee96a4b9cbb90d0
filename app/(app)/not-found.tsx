import { SearchX } from "lucide-react";
import Link from "next/link";
import { buttonClass } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Page } from "@/components/ui/page";

export default function NotFound() {
  return (
    <Page title="Not found">
      <EmptyState
        icon={<SearchX />}
        title="There is nothing at this address"
        actions={
          <Link href="/" className={buttonClass({ variant: "primary" })}>
            Go to the inbox
          </Link>
        }
      >
        The link may be mistyped, or what it led to was removed with its source.
      </EmptyState>
    </Page>
  );
}

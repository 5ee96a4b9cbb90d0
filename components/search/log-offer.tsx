import { ScanSearch } from "lucide-react";
import { Button } from "@/components/ui/button";
import { Dialog, DialogButtons } from "@/components/ui/dialog";
import { useNavigation } from "@/components/ui/navigation";
import { MAX_QUERY_LENGTH } from "@/lib/model/search/search-request";
import { formatCount } from "@/lib/platform/format";

/** The text on the Match page. It is only in the tab's memory, so that no address, log or reload keeps it. */
let matchText = "";
export const getMatchText = () => matchText;
export const setMatchText = (text: string) => (matchText = text);

const MAX_QUERY_LINES = 2;
const MAX_QUERY_CHARACTERS = 500;

const countLines = (text: string): number => text.split("\n").filter((line) => line.trim()).length;

export function looksLikeLog(text: string): boolean {
  return text.length > MAX_QUERY_CHARACTERS || countLines(text) > MAX_QUERY_LINES;
}

const PREVIEW_LINES = 6;

type Props = { log: string; onUseAsQuery: () => void; onClose: () => void };

/** Offers Match for a log that was pasted into the search box. */
export function LogOffer({ log, onUseAsQuery, onClose }: Props) {
  const { navigate } = useNavigation();
  function match() {
    setMatchText(log);
    onClose();
    navigate("/match");
  }
  return (
    <Dialog title="That looks like a log" onClose={onClose}>
      <p className="text-muted">
        Match reads its {formatCount(countLines(log), "line")} for frames, errors and settings, and finds the
        earlier threads like it. Nothing is stored.
      </p>
      <pre className="my-3 overflow-hidden rounded-md border bg-sunken p-2 font-mono text-xs text-ellipsis">
        {log.slice(0, MAX_QUERY_LENGTH).trim().split("\n", PREVIEW_LINES).join("\n")}
      </pre>
      <DialogButtons>
        {log.length <= MAX_QUERY_LENGTH && <Button onClick={onUseAsQuery}>Paste as a query</Button>}
        <Button variant="primary" autoFocus onClick={match}>
          <ScanSearch aria-hidden /> Find similar threads
        </Button>
      </DialogButtons>
    </Dialog>
  );
}

import { Dialog } from "@/components/ui/dialog";
import { inGroups, type Command } from "./command";
import { KeyHint } from "./key-hint";

export function Help({ commands, onClose }: { commands: Command[]; onClose: () => void }) {
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose} className="top-[8vh] max-h-[86vh] max-w-4xl">
      <div className="gap-8 sm:columns-2 lg:columns-3">
        {inGroups(commands.filter(({ keys }) => keys)).map(([name, group]) => (
          <section key={name} className="mb-4 break-inside-avoid">
            <h3 className="mb-1 text-xs font-medium text-muted">{name}</h3>
            <dl>
              {group.map(({ label, keys = [] }) => (
                <div key={label} className="flex items-center justify-between gap-3 py-0.5">
                  <dt>{label}</dt>
                  <dd className="flex gap-1.5 text-muted">
                    {keys.map((key, index) => (
                      <span key={key} className="flex items-center gap-1.5 text-xs">
                        {index > 0 && "or"}
                        <KeyHint keys={key} />
                      </span>
                    ))}
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}

import { AssignDialog } from "./assign-dialog";
import { LinkDialog } from "./link-dialog";
import { FixedElsewhereDialog, ResolveDialog } from "./resolve-dialog";
import { TagDialog } from "./tag-dialog";
import { NoteDialog, TitleDialog } from "./text-dialogs";
import { DuplicateDialog, MergeDialog } from "./thread-dialogs";
import { WorkaroundDialog } from "./workaround-dialog";

export const DIALOGS = {
  assign: AssignDialog,
  duplicate: DuplicateDialog,
  "fixed-elsewhere": FixedElsewhereDialog,
  link: LinkDialog,
  merge: MergeDialog,
  note: NoteDialog,
  resolve: ResolveDialog,
  tag: TagDialog,
  title: TitleDialog,
  workaround: WorkaroundDialog,
};

export type DialogName = keyof typeof DIALOGS;

/** `path` is the name within a dropped or chosen folder, such as `ompi-users/2018-May.txt`. */
export type ChosenFile = { path: string; file: Blob };

export const chosenFiles = (files: FileList | null): ChosenFile[] =>
  [...(files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file }));

const isFolder = (entry: FileSystemEntry): entry is FileSystemDirectoryEntry => entry.isDirectory;
const isFile = (entry: FileSystemEntry): entry is FileSystemFileEntry => entry.isFile;

async function* filesUnder(entry: FileSystemEntry): AsyncGenerator<ChosenFile> {
  if (isFile(entry))
    yield {
      path: entry.fullPath.slice(1),
      file: await new Promise((resolve, reject) => entry.file(resolve, reject)),
    };
  if (!isFolder(entry)) return;
  const reader = entry.createReader();
  // A browser lists a folder a hundred entries at a time.
  for (;;) {
    const children = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (children.length === 0) return;
    for (const child of children) yield* filesUnder(child);
  }
}

/** All the files of a drop, through its folders. */
export async function droppedFiles(transfer: DataTransfer): Promise<ChosenFile[]> {
  // The transfer is emptied when its event ends, so everything is taken from it before the first await.
  const dropped = [...transfer.items].map((item) => ({
    entry: item.webkitGetAsEntry(),
    file: item.getAsFile(),
  }));
  const found: ChosenFile[] = [];
  for (const { entry, file } of dropped) {
    if (entry?.isDirectory) for await (const inside of filesUnder(entry)) found.push(inside);
    else if (file) found.push({ path: file.name, file });
  }
  return found;
}

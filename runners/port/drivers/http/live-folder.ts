import { mkdirSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { CaseFolder, Staged } from '../../case-folder.js';
import { HeldFolder } from './held-folder.js';

function pathsUnder(held: HeldFolder, folder: string): string[] {
  const paths: string[] = [];
  for (const entry of held.entries) {
    const path = join(folder, String(entry.name));
    paths.push(path);
    if (entry.isDirectory()) held.enter(entry.name, (inner) => paths.push(...pathsUnder(inner, path)));
  }
  return paths;
}

/** The folder of a service, whose data is replaced for each case while the service runs in it. */
export class LiveFolder {
  /** The folders of a case and all that lead to them. */
  private readonly folders: readonly string[];
  /** What the service made as it started, such as its server's temporary folders. */
  private own = new Set<string>();

  constructor(private readonly folder: Pick<CaseFolder, 'root' | 'folders' | 'watched' | 'stdoutPath'>) {
    const within = (path: string): string[] => (path === folder.root ? [] : [...within(dirname(path)), path]);
    this.folders = [...new Set(folder.folders.flatMap(within))];
  }

  /** For a service that is about to start. */
  create(staged: Staged): void {
    rmSync(this.folder.root, { recursive: true, force: true });
    mkdirSync(this.folder.root, { recursive: true });
    this.own.clear();
    this.fill(staged);
  }

  /** All that is there now stays for as long as the service does, but for the files of a case. */
  keepOwnFiles({ inputs }: Staged): void {
    const { root, watched, stdoutPath } = this.folder;
    const ofCase = [...watched, stdoutPath, ...inputs.map(({ path }) => path)];
    const present = HeldFolder.hold(root, (held) => pathsUnder(held, root));
    this.own = new Set(present.filter((path) => !ofCase.includes(path)));
  }

  private fillOne(held: HeldFolder, folder: string, staged: Staged): void {
    const { inputs, unwritable } = staged;
    const isHere = (path: string): boolean => dirname(path) === folder;
    const files = inputs.filter(({ path }) => isHere(path));
    const missing = new Set(this.folders.filter(isHere));
    for (const entry of held.entries) {
      const path = join(folder, String(entry.name));
      const isInput = files.some((file) => file.path === path);
      const isOwn = this.own.has(path) && !missing.has(path) && !isInput;
      if (entry.isDirectory() && (missing.delete(path) || isOwn))
        held.enter(entry.name, (inner) => this.fillOne(inner, path, staged));
      else if (isInput ? !entry.isFile() : !isOwn) held.remove(entry);
    }
    for (const path of missing) {
      held.makeFolder(basename(path));
      held.enter(basename(path), (inner) => this.fillOne(inner, path, staged));
    }
    for (const { path, bytes } of files) held.write(basename(path), bytes);
    // Every write to this device fails as on a full disk.
    if (unwritable && isHere(unwritable)) held.link(basename(unwritable), '/dev/full');
  }

  fill(staged: Staged): void {
    const { root } = this.folder;
    HeldFolder.hold(root, (held) => this.fillOne(held, root, staged));
  }
}

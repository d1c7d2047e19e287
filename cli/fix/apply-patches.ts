import { accessSync, constants, readFileSync, writeFileSync } from 'node:fs';
import { CommandError } from '../../contracts/command-error.js';
import { SourceChange } from '../../findings/repair/source-change.js';
import { systemErrorCode } from '../../system/system-error.js';
import type { PassedChange, PatchChecker } from './patch-checker.js';

/** Changes no file unless it can change all. */
function write(change: SourceChange): void {
  for (const { file, path, original } of change.files) {
    try {
      accessSync(path, constants.W_OK);
    } catch (error) {
      throw new CommandError(
        `${file} cannot be written (${systemErrorCode(error)}), so no patch was applied. Make it writable`,
      );
    }
    if (!readFileSync(path).equals(original))
      throw new CommandError(
        `${file} changed while its patch was checked, so no patch was applied. Run the command again`,
      );
  }
  for (const [path, bytes] of change.bytes) writeFileSync(path, bytes);
}

/**
 * Applies patches to the user's files, and returns the programs that are mended now. Each was verified by itself, so those
 * that reach the same program are verified together first.
 */
export async function applyPatches(
  root: string,
  checker: PatchChecker,
  passed: ReadonlyMap<string, PassedChange>,
): Promise<string[]> {
  let merged = new SourceChange(root, new Map());
  const applied = new Map<string, PassedChange>();
  for (const [name, own] of passed) {
    const earlier = [...applied.values()];
    const reached = earlier.flatMap(({ programs }) => programs.map((program) => program.name));
    if (!earlier.includes(own)) {
      const both = merged.with(own.change);
      const meets = own.programs.some((program) => reached.includes(program.name));
      // Where it touches the same lines, the others may have done its work already.
      const next = both ?? merged;
      if ((meets || !both) && !('passed' in (await checker.check(next, [...applied.keys(), name])))) continue;
      merged = next;
    }
    applied.set(name, own);
  }
  write(merged);
  return [...applied.keys()];
}

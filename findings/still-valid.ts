import type { Case } from '../contracts/case.js';
import type { StoredFinding } from '../contracts/evidence.js';
import type { CaseSpace } from '../search/case-space.js';
import { isOpen } from '../search/open-questions.js';

/** A case is no longer valid if a layout or a rule has changed under it, or its question has been answered. */
export function isStillValid(space: CaseSpace, { files, finding: { input, recording } }: StoredFinding): boolean {
  if (recording !== undefined || `${files}` !== `${space.model.files.map(({ dd }) => dd)}`) return false;
  return [...(input.after ?? []), input].every((one) => isValidCase(space, one));
}

function isValidCase(space: CaseSpace, input: Case): boolean {
  const fits = (file: number, { bytes, layout }: Case['files'][number][number]): boolean =>
    bytes.length === space.model.files[file]?.layouts[layout]?.size &&
    space.fieldsOf(file, layout).every((domain) => domain.accepts(domain.of(bytes)));
  const { clock: usual, other_clocks = [] } = space.spec;
  if (![usual, ...other_clocks].includes(input.surroundings?.clock ?? usual)) return false;
  if (input.question) return isOpen(input.question, space.spec);
  if (input.invalid) return true;
  const settled = space.settle(input.files).files;
  return input.files.every(
    (rows, file) =>
      rows.length === settled[file]?.length &&
      rows.every(
        (row, at) => settled[file]?.[at]?.bytes.equals(row.bytes) && (!space.inputs.includes(file) || fits(file, row)),
      ),
  );
}

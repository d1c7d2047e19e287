import type { Case } from '../contracts/case.js';
import type { ProbedRun } from '../contracts/feedback.js';
import { isShared } from '../resources/kinds.js';
import type { CaseSpace } from './case-space.js';
import { Draft } from './draft.js';
import type { Misfit } from './record-forms.js';

/** A relative file is filled up to a missed slot if that is no further than this. */
const MAX_SLOT = 120;

/** The case with each record in the form that the program took it for. */
export function withFormsMended(space: CaseSpace, input: Case, misfits: readonly Misfit[]): Case {
  const draft = new Draft(space, input);
  for (const { file, row, forms } of misfits) {
    const record = draft.rows(file)[row];
    if (record) draft.editRows(file)[row] = space.recast(file, record.bytes, space.pickLayout(file, forms));
  }
  return draft.finish();
}

/** Gives a new row the values of the newest rows that its table is joined with, so that a join finds it. */
function joinToOthers(draft: Draft, file: number, row: number): void {
  for (const cell of draft.cellsOf(file, row).filter(({ domain }) => domain.slot.decides && !domain.listed)) {
    const twins = draft.cells(({ slot }) => slot.link === cell.domain.slot.link);
    const twin = twins.findLast((other) => other.file !== file && isShared(draft.space.model.files[other.file]));
    if (twin) draft.copy(twin, cell);
  }
}

function layoutsKeyedAt({ model }: CaseSpace, file: number, offset: number, size: number): number[] {
  return (model.files[file]?.layouts ?? []).flatMap(({ fields }, layout) => {
    const key = fields.filter(({ is_key }) => is_key);
    return key[0]?.offset === offset && key.reduce((sum, field) => sum + field.size, 0) === size ? [layout] : [];
  });
}

/** The case with records for some of the keys that were looked for in vain, if any could be added. */
export function withMissesFilled(
  space: CaseSpace,
  input: Case,
  { misses }: ProbedRun,
  donor: Case | undefined,
): Case | undefined {
  const { random, values, model } = space;
  const draft = new Draft(space, input);
  const share = random.pick([0.3, 0.6, 1]);
  let added = false;
  for (const [index, { file, offset, key, also = [] }] of misses.entries()) {
    if (!space.inputs.includes(file) || !(random.chance(share) || (!added && index === misses.length - 1))) continue;
    const fresh = (layout = space.pickLayout(file)) =>
      space.makeRow(file, layout, (domain) => (random.chance(0.2) ? values.varied(domain) : values.typical(domain)));
    const rows = draft.editRows(file);
    if (model.files[file]?.organization === 'relative') {
      for (; rows.length < offset && offset <= MAX_SLOT; added = true) rows.push(fresh());
      continue;
    }
    // Where each layout has a key of its own, the place of a record says whose child it is.
    const layout = random.pick(layoutsKeyedAt(space, file, offset, key.length));
    if (layout !== undefined) {
      const at = random.between(0, rows.length);
      rows.splice(at, 0, fresh(layout));
      if (draft.patch(file, at, offset, key)) added = true;
      else rows.splice(at, 1);
      continue;
    }
    const sources = random.pick([rows, donor?.files[file] ?? [], []]);
    rows.push(random.pick(sources) ?? fresh());
    const primary = draft
      .cellsOf(file, rows.length - 1)
      .find(({ domain }) => domain.slot.offset === model.files[file]?.keys[0]?.offset);
    // A record that is wanted by an alternate key needs a primary key of its own.
    if (primary && primary.domain.slot.offset !== offset) draft.set(primary, values.typical(primary.domain));
    if (isShared(model.files[file]) && random.chance(0.7)) joinToOthers(draft, file, rows.length - 1);
    if ([{ offset, key }, ...also].every((part) => draft.patch(file, rows.length - 1, part.offset, part.key)))
      added = true;
    else rows.pop();
  }
  return added ? draft.finish({ adopts: true }) : undefined;
}

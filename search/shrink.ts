import type { Case } from '../contracts/case.js';
import { isSetting } from '../resources/kinds.js';
import { groupBy } from '../system/group-by.js';
import type { CaseSpace } from './case-space.js';
import { type Cell, Draft } from './draft.js';
import { withPlainerFiles } from './plainer-files.js';

const MAX_SINGLY = 100;

/** Makes a case as small and plain as it can while `holds` says that it still shows what it did. It stays valid. */
export class Shrinker {
  constructor(
    private readonly space: CaseSpace,
    private best: Case,
    private readonly holds: (input: Case) => Promise<boolean>,
    private triesLeft: number,
  ) {}

  private async attempt(change: (draft: Draft) => unknown): Promise<boolean> {
    const draft = new Draft(this.space, this.best);
    if (this.triesLeft <= 0 || change(draft) === false) return false;
    this.triesLeft -= 1;
    const candidate = draft.finish();
    if (!(await this.holds(candidate))) return false;
    this.best = candidate;
    return true;
  }

  private async plainestFiles(): Promise<void> {
    for (const change of withPlainerFiles(this.best)) {
      const candidate = change(this.best);
      if (await this.holds(candidate)) this.best = candidate;
    }
  }

  async fewestRecords(): Promise<void> {
    await this.plainestFiles();
    const { inputs, model } = this.space;
    const removable = inputs.filter((file) => !isSetting(model.files[file]));
    for (let shrunk = true; shrunk; ) {
      shrunk = false;
      for (const file of removable) {
        const count = (): number => this.best.files[file]?.length ?? 0;
        for (let size = count(); size > 0; size >>= 1) {
          for (let row = 0; row < count(); ) {
            if (await this.attempt((draft) => draft.editRows(file).splice(row, size))) shrunk = true;
            else row += size;
          }
        }
      }
    }
  }

  private blank(draft: Draft, cells: readonly Cell[]): boolean {
    const { space } = this;
    const changed = [...groupBy(cells, ({ file, row }) => [`${file} ${row}`]).values()].filter((ofRecord) => {
      const { file = 0, row = 0 } = ofRecord[0] ?? {};
      const fields = new Set(space.fieldsOf(file, draft.rows(file)[row]?.layout ?? -1));
      const domains = ofRecord.map(({ domain }) => domain).filter((domain) => fields.has(domain));
      return draft.setAll(file, row, domains, (domain) => space.values.plain(domain));
    });
    return changed.length > 0;
  }

  async plainestValues(): Promise<void> {
    // A field that the program decides nothing on can often be blanked with all its like at once.
    await this.attempt((draft) =>
      this.blank(
        draft,
        draft.cells(({ slot }) => !slot.decides),
      ),
    );
    await this.blankEach(new Draft(this.space, this.best).cells(() => true));
  }

  /** Very many fields are blanked half at a time, since few of them matter. */
  private async blankEach(cells: readonly Cell[]): Promise<void> {
    if (cells.length <= MAX_SINGLY) {
      for (const cell of cells) await this.attempt((draft) => this.blank(draft, [cell]));
      return;
    }
    for (const half of [cells.slice(0, cells.length >> 1), cells.slice(cells.length >> 1)])
      if (this.triesLeft > 0 && !(await this.attempt((draft) => this.blank(draft, half)))) await this.blankEach(half);
  }
}

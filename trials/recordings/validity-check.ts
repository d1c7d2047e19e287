import type { Case } from '../../contracts/case.js';
import { withoutSubscripts } from '../../contracts/field.js';
import type { Reason } from '../../contracts/reason.js';
import { reason } from '../../contracts/reason.js';
import { padded } from '../../records/charset.js';
import { type CaseSpace, MAX_ROWS } from '../../search/case-space.js';

const MAX_NOTES = 10;

/** Finds where real data is not valid: often a sign that `fields`, `inputs` or the encoding is wrong. It quotes no value. */
export class ValidityCheck {
  private readonly faults = new Map<string, { dd: string; field?: string; count: number }>();

  constructor(private readonly space: CaseSpace) {}

  get notes(): Reason[] {
    return [...this.faults.values()]
      .slice(0, MAX_NOTES)
      .map(({ dd, field, count }) =>
        field === undefined
          ? reason('recorded-file-unsorted', { dd, count })
          : reason('recorded-field-invalid', { field, dd, count }),
      );
  }

  /** Returns whether the case is valid. */
  check({ files }: Case): boolean {
    const { space } = this;
    let isValid = true;
    const note = (dd: string, field?: string): void => {
      const key = `${dd} ${field}`;
      this.faults.set(key, { dd, field, count: (this.faults.get(key)?.count ?? 0) + 1 });
      isValid = false;
    };
    // The database itself checks the rows of a table, and the search keeps to fewer values than it takes.
    for (const file of space.inputs.filter((index) => !space.model.files[index]?.table)) {
      const [rows = [], { dd = '', sorted_by = [], unique } = {}] = [files[file], space.model.files[file]];
      for (const { bytes, layout } of rows) {
        for (const domain of space.fieldsOf(file, layout)) {
          if (!domain.accepts(padded(domain.of(bytes), domain.slot.size)))
            note(dd, withoutSubscripts(domain.slot.name));
        }
      }
      for (let at = 0; (sorted_by.length > 0 || unique) && at < rows.length; at += MAX_ROWS - 1) {
        const stretch = rows.slice(at, at + MAX_ROWS);
        const arranged = space.arrange(file, stretch);
        if (stretch.some((row, index) => row !== arranged[index])) note(dd);
      }
    }
    return isValid;
  }
}

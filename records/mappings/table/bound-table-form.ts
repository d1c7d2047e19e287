import type { PortColumn } from '../../../contracts/port-tables.js';
import { type Reason, reason } from '../../../contracts/reason.js';
import type { NestedField } from '../bind-fields.js';
import type { Placing } from '../file-form.js';
import { quoted } from '../plain-value.js';
import { type Path, type Scalar, textOf } from '../value.js';
import { columnAt, type StoredTable, type TableFile } from './bind-table.js';
import { columnHolds } from './column-fit.js';
import type { EarlierRow } from './table-form.js';
import { type Columns, type Heading, TableForm } from './table-form.js';
import { typeOfColumn } from './table-shape.js';

function columnsOf({ paired, children }: StoredTable): Columns {
  const typeOf = (column: PortColumn): Columns => (column.is_array ? [typeOfColumn(column)] : typeOfColumn(column));
  const lists = children.map((child): [string, Columns] => [child.table.name, [columnsOf(child)]]);
  return Object.fromEntries([...paired.map((column) => [column.name, typeOf(column)]), ...lists]);
}

/** The first line of what is read back from a file's tables. */
export function headingOf({ stored }: TableFile, earlier?: EarlierRow): string {
  const heading: Heading = { in_order: stored.numbering !== undefined, columns: columnsOf(stored), earlier };
  return JSON.stringify(heading);
}

/** A table's form where the port's schema is at hand, and so knows what each column can hold. */
export class BoundTableForm extends TableForm {
  constructor(private readonly mapped: TableFile) {
    super(mapped.file, mapped.settings);
    this.learn(headingOf(mapped));
  }

  /** Only text can hold blanks, so any other column has NULL for them. */
  override place(fields: readonly NestedField[]): Placing {
    const { bindings, guessed } = super.place(fields);
    const withNulls = bindings.fields.map((binding) => {
      const column = columnAt(this.mapped.stored, binding.path);
      const takesNull = column?.nullable && (column.kind !== 'text' || binding.form.nullable);
      return { ...binding, form: { ...binding.form, nullable: takesNull } };
    });
    return { bindings: { ...bindings, fields: withNulls }, guessed };
  }

  override refuse(value: Scalar, path: Path): Reason | undefined {
    const column = columnAt(this.mapped.stored, path);
    if (!column || columnHolds(column, value)) return undefined;
    if (value.kind === 'null') return reason('misfit-null');
    const text = textOf(value);
    if (text.includes('\0')) return reason('misfit-low-values');
    return reason('misfit-column', { value: value.kind === 'decimal' ? text : quoted(text), type: column.declared });
  }
}

import type { Row } from '../../contracts/case.js';
import type { FileSettings } from '../../contracts/config.js';
import { withoutSubscripts } from '../../contracts/field.js';
import type { DataFile } from '../../contracts/program-model.js';
import type { Reason } from '../../contracts/reason.js';
import { reason } from '../../contracts/reason.js';
import { padded } from '../charset.js';
import type { RecordStyle } from '../style.js';
import type { Binding, NestedField } from './bind-fields.js';
import { fromIso, toIso } from './date-pattern.js';
import { agrees, readValue } from './field-value.js';
import type { FieldsInUse, TableLengths } from './fields-in-use.js';
import type { FileForm, Placing } from './file-form.js';
import { holdsNumber, readPlain } from './plain-value.js';
import { rawText } from './raw-text.js';
import { recordToTree } from './record-tree.js';
import { isScalar, type Misfit, misfit, NULL, type Scalar, textOf, type Value } from './value.js';

/** A value of an input that the port's form cannot hold. */
export interface Unfit {
  readonly field: NestedField;
  readonly portField: string;
  readonly why: Reason;
}

/** What every use of a mapped file shares: the form, and how values are converted for it. */
export class FileMapping {
  private readonly placings = new WeakMap<FieldsInUse, Placing>();

  constructor(
    readonly file: DataFile,
    readonly settings: FileSettings,
    readonly form: FileForm,
    readonly lengths: TableLengths,
    /** That of the COBOL's records. */
    readonly style: RecordStyle,
    /** The pattern of the port's dates, if it is not ISO 8601. */
    private readonly datePattern: string | undefined,
  ) {}

  /** A date that is blank or zero is none. */
  private adjusted(binding: Binding): Binding {
    const { field, form } = binding;
    if (form.type === 'date') return { ...binding, form: { ...form, nullable: true } };
    const names = [withoutSubscripts(field.name), ...(field.aliases ?? [])];
    const isText = this.settings.as_text?.some((name) => names.includes(name.toUpperCase()));
    return isText ? { ...binding, form: { ...form, type: 'text' } } : binding;
  }

  placingOf(inUse: FieldsInUse): Placing {
    const known = this.placings.get(inUse);
    if (known) return known;
    const { bindings, ...rest } = this.form.place(inUse.fields);
    const unused: ReadonlySet<NestedField> = inUse.unused;
    const fields = bindings.fields.filter(({ field }) => !unused.has(field)).map((binding) => this.adjusted(binding));
    const placing = { bindings: { ...bindings, fields }, ...rest };
    this.placings.set(inUse, placing);
    return placing;
  }

  /** A field as the port has it. */
  portValue(record: Buffer, { field, form }: Pick<Binding, 'field' | 'form'>): Scalar | Misfit {
    const value = readValue(record, field, form, this.style);
    if (value.kind !== 'date' || this.datePattern === undefined) return value;
    const text = fromIso(value.text, this.datePattern);
    if (text !== undefined) return { kind: 'text', text };
    return misfit(reason('misfit-date-parts', { value: value.text, pattern: this.datePattern }));
  }

  /** Bad digits, and what breaks the user's own rule for a field, are given as text, for the port to refuse. */
  given(record: Buffer, binding: Binding): Scalar | Misfit {
    const { field, form, path } = binding;
    let value = this.portValue(record, binding);
    if (value.kind === 'misfit') {
      const hasBadDigits = holdsNumber(field) && readPlain(record, field, this.style).kind === 'misfit';
      const breaksRule = (form.type === 'date' && field.rule?.format) || (form.values && field.rule?.values);
      if (!hasBadDigits && !breaksRule) return value;
      const text = rawText(record, field, this.style);
      value = text === '' ? NULL : { kind: 'text', text };
    }
    const why = this.form.refuse(value, path);
    return why ? misfit(why) : value;
  }

  /** The values of each record, or the first that the port cannot be given. */
  treesOf(rows: readonly Row[]): Value[] | Unfit {
    const trees: Value[] = [];
    for (const { bytes, layout } of rows) {
      const record = padded(bytes, this.file.max_length);
      const { bindings } = this.placingOf(this.lengths.inUse(record, this.file.layouts[layout]?.fields ?? []));
      const { value, misfits } = recordToTree(record, bindings, this.style, (one) => this.given(record, one));
      const [first] = misfits;
      if (first) return { field: first.field, portField: this.form.nameOf(first.path), why: first.why };
      trees.push(value);
    }
    return trees;
  }

  /** An input as the port reads it. */
  write(rows: readonly Row[]): Buffer | Unfit {
    const trees = this.treesOf(rows);
    return Array.isArray(trees) ? this.form.write(trees) : trees;
  }

  /** The port's value with its date in ISO 8601. One that lacks the port's pattern can then agree with no field. */
  normalised(value: Value, { form }: Pick<Binding, 'form'>): Value {
    const { datePattern } = this;
    if (form.type !== 'date' || datePattern === undefined || !isScalar(value)) return value;
    const text = textOf(value).trimEnd();
    if (/^0*$/.test(text)) return NULL;
    const iso = toIso(value.kind === 'decimal' ? text.padStart(datePattern.length, '0') : text, datePattern);
    return iso === undefined ? { kind: 'text', text: `${text} (${datePattern})` } : { kind: 'date', text: iso };
  }

  /** Whether a field holds what the port wrote for it. */
  holds(record: Buffer, binding: Pick<Binding, 'field' | 'form'>, value: Value): boolean {
    const { field, form } = binding;
    if (agrees(record, field, form, this.normalised(value, binding), this.style)) return true;
    if (value.kind !== 'text' || readValue(record, field, form, this.style).kind !== 'misfit') return false;
    return value.text.trimEnd() === rawText(record, field, this.style).trimEnd();
  }
}

import type { FileSettings } from '../../../contracts/config.js';
import type { Reason } from '../../../contracts/reason.js';
import { reason } from '../../../contracts/reason.js';
import { UserError } from '../../../contracts/user-error.js';
import { padded } from '../../charset.js';
import { codePage } from '../../code-page.js';
import { type Framing, frame, unframe } from '../../framing.js';
import { showField, showHex } from '../../show-field.js';
import type { RecordStyle } from '../../style.js';
import { spaceOf } from '../../text.js';
import { type BoundFields, bindFields, holdersOf, type NestedField, namedFields } from '../bind-fields.js';
import { valueBytes } from '../field-value.js';
import type { FileForm, Placing, PortRow } from '../file-form.js';
import { misplaced } from '../file-form.js';
import { holdsNumber, readPlain } from '../plain-value.js';
import { columnsShape, type PortShape } from '../port-shape.js';
import { rawText } from '../raw-text.js';
import { isScalar, type Misfit, misfit, NULL, type Path, type Scalar, textOf, type Value, valueAt } from '../value.js';

const ZERO: Scalar = { kind: 'decimal', value: 0n, scale: 0 };

/** One layout of the port's, with each field under a name that no other in it has. */
export interface PortLayout {
  readonly size: number;
  readonly fields: ReadonlyMap<string, NestedField>;
}

function layoutOf(all: readonly NestedField[]): PortLayout {
  const named = namedFields(all);
  const nameOf = (field: NestedField): string => {
    const hasNamesake = named.some((other) => other !== field && other.name === field.name);
    return [...(hasNamesake ? holdersOf(field) : []), field].map(({ name }) => name).join('.');
  };
  const size = Math.max(0, ...all.map(({ offset, size }) => offset + size));
  return { size, fields: new Map(named.map((field) => [nameOf(field), field])) };
}

/** Records with the port's own layouts. In an input's tree, the one property is the number of the layout. */
export class CopybookForm implements FileForm {
  readonly layouts: readonly PortLayout[];
  readonly length: number;
  private readonly space: number;

  constructor(
    private readonly settings: FileSettings,
    layouts: readonly (readonly NestedField[])[],
    readonly style: RecordStyle,
    readonly framings: { readonly input: Framing; readonly result: Framing },
  ) {
    this.layouts = layouts.map(layoutOf);
    this.length = Math.max(...this.layouts.map(({ size }) => size));
    this.space = spaceOf(codePage(style.encoding));
  }

  get encoding(): string {
    return this.style.encoding;
  }

  place(fields: readonly NestedField[]): Placing {
    const attempts = this.layouts.map((layout, index) => {
      const bound = bindFields(fields, columnsShape([...layout.fields.keys()]), this.settings);
      return { ...bound, index, misses: bound.unpaired.length + bound.unused.length };
    });
    const closest = attempts.reduce((best, other) => (other.misses < best.misses ? other : best));
    const { bindings, index } = closest;
    const placed = bindings.fields.map((binding) => ({ ...binding, path: [String(index), ...binding.path] }));
    return { bindings: { fields: placed, lists: [] }, guessed: misplaced(closest) };
  }

  /** Bad digits stay as they are if the port's field is characters too, and are blanks in any other. */
  private bytesFor(value: Scalar, field: NestedField): Buffer | Misfit {
    const bytes = valueBytes(value, field, {}, this.style);
    const isBadNumber = !Buffer.isBuffer(bytes) && bytes.why.code === 'misfit-not-a-number' && value.kind === 'text';
    return isBadNumber && /^X'[\dA-F]+'$/.test(textOf(value)) ? valueBytes(NULL, field, {}, this.style) : bytes;
  }

  refuse(value: Scalar, [layout, name]: Path): Reason | undefined {
    const field = this.layouts[Number(layout)]?.fields.get(String(name));
    const bytes = field && this.bytesFor(value, field);
    if (!Buffer.isBuffer(bytes)) return bytes?.why;
    const breaksLine = this.framings.input === 'lines' && (bytes.includes(0x0a) || bytes.includes(0x0d));
    return breaksLine ? reason('misfit-delimiter', { value: showHex(bytes) }) : undefined;
  }

  /** A field that stands for none of the COBOL's is zero or blank. */
  private recordOf(tree: Value): Buffer {
    const [[index, values] = []] = tree.kind === 'object' ? tree.properties : [];
    const layout = this.layouts[Number(index ?? 0)];
    const record = Buffer.alloc(this.framings.input === 'fixed' ? this.length : (layout?.size ?? 0), this.space);
    for (const [name, field] of layout?.fields ?? []) {
      const value = values && valueAt(values, [name]);
      const empty = holdsNumber(field) ? ZERO : NULL;
      const bytes = this.bytesFor(value && isScalar(value) ? value : empty, field);
      if (Buffer.isBuffer(bytes)) bytes.copy(record, field.offset);
    }
    return record;
  }

  write(trees: readonly Value[]): Buffer {
    const records = trees.map((tree) => this.recordOf(tree));
    return frame(records, this.framings.input, this.style.encoding);
  }

  private rowOf(given: Buffer): PortRow {
    const { style } = this;
    const text = showField(given, { name: '', offset: 0, size: given.length, type: { kind: 'text' } }, style);
    const shown = /[\p{Cc}\ufffd]/u.test(text) ? showHex(given) : text;
    if (given.subarray(this.length).some((byte) => byte !== this.space)) return { shown, values: [] };
    const record = padded(given, this.length, this.space);
    const scalarIn = (field: NestedField): Scalar => {
      const plain = readPlain(record, field, style);
      return plain.kind === 'misfit' ? { kind: 'text', text: rawText(record, field, style) } : plain;
    };
    const values = this.layouts.map(({ fields }): Value => {
      return { kind: 'object', properties: new Map([...fields].map(([name, field]) => [name, scalarIn(field)])) };
    });
    return { shown, values };
  }

  read(data: Buffer): PortRow[] | Misfit {
    try {
      return unframe(data, this.framings.result, this.length, this.style.encoding).map((record) => this.rowOf(record));
    } catch (error) {
      if (error instanceof UserError) return misfit(error.reason);
      throw error;
    }
  }

  pair(fields: readonly NestedField[], shape: PortShape): BoundFields {
    return bindFields(fields, shape, this.settings);
  }

  nameOf(path: Path): string {
    return String(path.at(-1));
  }
}

import { CsvError, parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import type { FileSettings } from '../../../contracts/config.js';
import { withoutSubscripts } from '../../../contracts/field.js';
import { type Reason, reason } from '../../../contracts/reason.js';
import {
  asColumn,
  type Binding,
  type BoundFields,
  bindFields,
  formOf,
  holdersOf,
  type NestedField,
  namedFields,
} from '../bind-fields.js';
import type { FileForm, Placing, PortRow } from '../file-form.js';
import { misplaced } from '../file-form.js';
import { settingFor } from '../pair-names.js';
import { quoted } from '../plain-value.js';
import { columnsShape, type PortShape } from '../port-shape.js';
import { isScalar, type Misfit, misfit, type Path, type Scalar, textOf, type Value } from '../value.js';
import { decodeFile, encodeFile, whyNotEncodable } from './file-text.js';
import { findNames, isCertain, type PortWords } from './find-names.js';

/** Delimited text. With no header and no `port_fields`, columns are named by their numbers, from 1. */
export class CsvForm implements FileForm {
  readonly delimiter: string;
  /** Empty if there is none. */
  readonly quote: string;
  readonly isPositional: boolean;
  private knownColumns?: readonly string[];

  constructor(
    private readonly settings: FileSettings,
    readonly encoding: string,
    private readonly words: PortWords,
    private readonly layouts: readonly (readonly NestedField[])[],
  ) {
    this.delimiter = settings.delimiter ?? ',';
    this.quote = settings.quote ?? '"';
    this.isPositional = !settings.header && !settings.port_fields;
  }

  /** An empty line is a record only where one can have a single field. */
  get skipsEmptyLines(): boolean {
    return this.layouts.every((fields) => namedFields(fields).length !== 1);
  }

  private bind(field: NestedField, column: string): Binding {
    return { field, parts: [field], path: [column], form: formOf(field, this.settings) };
  }

  private byPosition(fields: readonly NestedField[]): Placing['bindings'] {
    return { fields: fields.map((field, at) => this.bind(field, String(at + 1))), lists: [] };
  }

  private byFoundNames(fields: readonly NestedField[]): Placing {
    const columns = fields.map((field) => asColumn({ field, holders: holdersOf(field) }));
    const given = columns.flatMap(({ field, name }) => {
      const bare = withoutSubscripts(field.name);
      const own = settingFor(this.settings.names, { name: bare });
      return own === undefined ? [] : [[name, own + name.slice(bare.length).replace('-', '')]];
    });
    const found = [...findNames(columns, { ...Object.fromEntries(given), ...this.settings.names }, this.words)];
    const taken = new Set<string>();
    const bound = found.map(([{ field }, { name }]) => {
      const column = taken.has(name) ? `${name}_${field.offset + 1}` : name;
      taken.add(column);
      return this.bind(field, column);
    });
    const unsure = found.filter(([, name]) => !isCertain(name)).map(([{ field }]) => field.name);
    return { bindings: { fields: bound, lists: [] }, guessed: unsure, mayGoByOrder: 2 * unsure.length > fields.length };
  }

  place(fields: readonly NestedField[]): Placing {
    const { port_fields } = this.settings;
    if (this.isPositional) return { bindings: this.byPosition(namedFields(fields)), guessed: [] };
    if (!port_fields) return this.byFoundNames(namedFields(fields));
    const bound = bindFields(fields, columnsShape(port_fields), this.settings);
    return { bindings: bound.bindings, guessed: misplaced(bound) };
  }

  refuse(value: Scalar): Reason | undefined {
    const text = textOf(value);
    if (this.quote === '' && (text.includes(this.delimiter) || /[\r\n]/.test(text)))
      return reason('misfit-delimiter', { value: quoted(text) });
    return whyNotEncodable(text, this.encoding);
  }

  /** Those of every layout, each once. */
  private get columns(): readonly string[] {
    const namesIn = (fields: readonly NestedField[]) =>
      this.place(fields).bindings.fields.map(({ path }) => `${path[0]}`);
    this.knownColumns ??= this.settings.port_fields ?? [...new Set(this.layouts.flatMap(namesIn))];
    return this.knownColumns;
  }

  private cellsOf(tree: Value): string[] {
    const cells = tree.kind === 'object' ? tree.properties : new Map<string, Value>();
    const values = this.isPositional ? [...cells.values()] : this.columns.map((name) => cells.get(name));
    return values.map((value) => (value && isScalar(value) ? textOf(value) : ''));
  }

  write(trees: readonly Value[]): Buffer {
    const { delimiter, quote } = this;
    const rows = [...(this.settings.header ? [this.columns] : []), ...trees.map((tree) => this.cellsOf(tree))];
    const text = quote
      ? stringify(rows, { delimiter, quote, escape: quote, quoted_match: /[\r\n]/ })
      : rows.map((cells) => `${cells.join(delimiter)}\n`).join('');
    return encodeFile(text, this.encoding);
  }

  private rowOf(all: readonly string[], columns: readonly string[] | undefined): PortRow {
    const shown = all.join(this.delimiter);
    const cells = all.slice(this.settings.skip_columns);
    if (columns && cells.length > columns.length) return { shown, values: [] };
    const values = cells.map((text, at) => [columns?.[at] ?? String(at + 1), { kind: 'text', text }] as const);
    return { shown, values: [{ kind: 'object', properties: new Map(values) }] };
  }

  private split(text: string): string[][] | undefined {
    const { delimiter, quote } = this;
    try {
      return parse(text, {
        delimiter: [delimiter, ...(this.settings.other_delimiters ?? [])],
        quote: quote || false,
        escape: quote || null,
        record_delimiter: ['\r\n', '\n'],
        relax_quotes: true,
        relax_column_count: true,
        skip_empty_lines: this.skipsEmptyLines,
      });
    } catch (error) {
      if (error instanceof CsvError) return undefined;
      throw error;
    }
  }

  read(data: Buffer): PortRow[] | Misfit {
    const rows = this.split(decodeFile(data, this.encoding));
    if (!rows) return misfit(reason('csv-quote-open', { quote: this.quote }));
    const columns = this.settings.header ? rows.shift()?.slice(this.settings.skip_columns) : this.settings.port_fields;
    const twice = columns?.find((name, at) => name !== '' && columns.indexOf(name) !== at);
    if (twice !== undefined) return misfit(reason('csv-column-twice', { column: quoted(twice) }));
    return rows.map((cells) => this.rowOf(cells, columns));
  }

  pair(fields: readonly NestedField[], shape: PortShape, lesser: readonly (readonly NestedField[])[]): BoundFields {
    if (!this.isPositional) return bindFields(fields, shape, this.settings);
    const columns = shape.kind === 'object' ? [...shape.properties.keys()] : [];
    const fitting = [fields, ...lesser].map(namedFields).find(({ length }) => length === columns.length);
    return {
      bindings: this.byPosition(fitting ?? []),
      unpaired: namedFields(fields).filter((field) => !fitting?.includes(field)),
      unused: fitting ? [] : columns.map((name) => [name]),
      ambiguous: [],
    };
  }

  nameOf([column]: Path): string {
    return this.isPositional ? `#${Number(column) + (this.settings.skip_columns ?? 0)}` : String(column);
  }
}

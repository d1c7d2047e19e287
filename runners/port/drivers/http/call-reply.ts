import type { CallField } from '../../../../contracts/endpoint.js';
import { fieldsNamed, isNamedAsCode } from '../../../../contracts/endpoint.js';
import type { Field } from '../../../../contracts/field.js';
import type { HttpConfig } from '../../../../contracts/http-config.js';
import { reason } from '../../../../contracts/reason.js';
import { UserError } from '../../../../contracts/user-error.js';
import type { Binding, Bindings } from '../../../../records/mappings/bind-fields.js';
import { bindFields } from '../../../../records/mappings/bind-fields.js';
import { writeValue } from '../../../../records/mappings/field-value.js';
import { holdsNumber } from '../../../../records/mappings/plain-value.js';
import { keyOfShape, shapeOf } from '../../../../records/mappings/port-shape.js';
import type { FieldMisfit } from '../../../../records/mappings/record-tree.js';
import { treeToRecord } from '../../../../records/mappings/record-tree.js';
import type { Path, Value } from '../../../../records/mappings/value.js';
import { NULL, showPath, valueAt } from '../../../../records/mappings/value.js';
import type { RecordStyle } from '../../../../records/style.js';
import { parsePath, pathOfCode } from './reply.js';

/** A value that a field cannot hold leaves it filled with this byte, so that it differs from the COBOL's. */
const UNFIT = 0x1a;

/** The fields that one part of a reply is read into. */
interface Part {
  readonly path: Path;
  readonly bindings: Bindings;
}

export interface ReadReply {
  readonly misfits: readonly FieldMisfit[];
  /** For each field that the reply has a place for, the path to that place. */
  readonly paths: Readonly<Record<string, string>>;
}

/** Without the groups that lie around `name`, and without `name` itself unless it is a table. */
function within(field: CallField, name: string): CallField {
  const holders = field.within ?? [];
  const at = holders.findIndex((holder) => holder.name === name.toUpperCase());
  if (at < 0) return { ...field, within: [] };
  return { ...field, within: holders.slice(holders[at]?.entry === undefined ? at + 1 : at) };
}

/** Stores what a reply says in the record of its call. An item that the reply leaves out is unchanged. */
export class CallReply {
  private readonly parts = new Map<string, { parts: Part[]; paths: ReadReply['paths'] }>();

  constructor(
    private readonly http: HttpConfig,
    private readonly fields: readonly CallField[],
    private readonly style: RecordStyle,
  ) {}

  private bind(members: readonly CallField[], value: Value, name: string): Bindings {
    const { bindings, ambiguous } = bindFields(members, shapeOf(value), this.http, name.toUpperCase());
    const [doubt] = ambiguous;
    if (doubt) throw new UserError(reason('reply-name-ambiguous', doubt));
    return bindings;
  }

  /** A reply that is one value, and has no path, is for the one field that the request lacks. */
  private byName(body: Value, open: readonly CallField[]): Part[] {
    const code = pathOfCode(body, this.http);
    if (body.kind === 'object') {
      const properties = new Map([...body.properties].filter(([name]) => code?.length !== 1 || name !== code[0]));
      const bindings = this.bind(open, { kind: 'object', properties }, '');
      const hasCodeItem = open.some(isNamedAsCode);
      return [{ path: [], bindings: hasCodeItem ? this.bind(open, body, '') : bindings }];
    }
    const results = open.filter(({ passed, ignored }) => !passed && !ignored);
    const isOne = results.length === 1 || body.kind === 'list';
    return isOne && code?.length !== 0 ? [{ path: [], bindings: this.bind(results, body, '') }] : [];
  }

  private partsOf(body: Value): Part[] {
    const given = Object.entries(this.http.reply ?? {}).map(([name, text]) => {
      return { name, path: parsePath(text), members: fieldsNamed(this.fields, name) };
    });
    const named = given.flatMap(({ name, path, members }) => {
      const value = valueAt(body, path);
      const inner = members.map((field) => within(field, name));
      return value && members.length > 0 ? [{ path, bindings: this.bind(inner, value, name) }] : [];
    });
    const open = this.fields.filter(
      (field) => !field.overlays && !given.some(({ members }) => members.includes(field)),
    );
    return [...this.byName(body, open), ...named];
  }

  private pairing(body: Value): { parts: Part[]; paths: ReadReply['paths'] } {
    // Which entry of a list is there is no part of its shape.
    const found = Object.values(this.http.reply ?? {}).map((path) => valueAt(body, parsePath(path))?.kind);
    const key = `${keyOfShape(shapeOf(body))} ${found}`;
    const known = this.parts.get(key);
    if (known) return known;
    const parts = this.partsOf(body);
    const paths = parts.flatMap(({ path, bindings }) => [
      ...bindings.lists.flatMap(({ counter, path: own }) =>
        counter ? [[counter.name, showPath([...path, ...own, 'length'])]] : [],
      ),
      ...bindings.fields.flatMap(({ parts: own, path: inner }) =>
        own.map(({ name }) => [name, showPath([...path, ...inner])]),
      ),
    ]);
    const pairing = { parts, paths: Object.fromEntries(paths) };
    this.parts.set(key, pairing);
    return pairing;
  }

  private isIgnored({ offset }: Field): boolean {
    return this.fields.some((field) => field.ignored && field.offset === offset);
  }

  /** `values` are those that the status stands for. They count before the body's. */
  read(body: Value | undefined, values: Readonly<Record<string, string>>, record: Buffer): ReadReply {
    const { parts, paths } = body ? this.pairing(body) : { parts: [], paths: {} };
    const set = Object.entries(values).flatMap(([name, text]) =>
      fieldsNamed(this.fields, name).map((field) => ({ field, text })),
    );
    const misfits = parts.flatMap(({ path, bindings }) => {
      const value = (body && valueAt(body, path)) ?? NULL;
      const isRead = ({ field, path: inner, form }: Binding): boolean => {
        const hasNoNumber = valueAt(value, inner)?.kind === 'null' && holdsNumber(field) && form.type !== 'date';
        return !hasNoNumber && !this.isIgnored(field) && !set.some((one) => one.field.offset === field.offset);
      };
      const found = treeToRecord(value, { ...bindings, fields: bindings.fields.filter(isRead) }, record, this.style);
      return found
        .filter(({ why }) => why.code !== 'misfit-absent')
        .map((one) => ({ ...one, path: [...path, ...one.path] }));
    });
    for (const { field } of misfits) record.fill(UNFIT, field.offset, field.offset + field.size);
    for (const { field, text } of set) {
      const why = writeValue(record, field, {}, { kind: 'text', text }, this.style)?.why;
      if (why) throw new UserError(reason('status-value-unfit', { name: field.name, why }));
    }
    return { misfits, paths: { ...Object.fromEntries(set.map(({ field }) => [field.name, ''])), ...paths } };
  }
}

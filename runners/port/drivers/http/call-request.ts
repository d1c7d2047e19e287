import type { CallField } from '../../../../contracts/endpoint.js';
import { fieldsNamed } from '../../../../contracts/endpoint.js';
import type { Holder } from '../../../../contracts/field.js';
import { withoutSubscripts } from '../../../../contracts/field.js';
import type { HttpConfig } from '../../../../contracts/http-config.js';
import type { Reason } from '../../../../contracts/reason.js';
import { reason } from '../../../../contracts/reason.js';
import type { Binding, Bindings, ListBinding } from '../../../../records/mappings/bind-fields.js';
import { formOf } from '../../../../records/mappings/bind-fields.js';
import { readValue } from '../../../../records/mappings/field-value.js';
import { commonPrefix, nameParts, settingFor } from '../../../../records/mappings/pair-names.js';
import { recordToTree } from '../../../../records/mappings/record-tree.js';
import type { Misfit, Path, Scalar, Value } from '../../../../records/mappings/value.js';
import { showPath, textOf } from '../../../../records/mappings/value.js';
import type { RecordStyle } from '../../../../records/style.js';
import type { HttpRequest } from './http-client.js';
import type { RequestTemplate } from './request-template.js';
import { placeholdersOf, renderRequest, takesDefaultBody, whyNoRequest } from './request-template.js';

/** The name under which the default body is looked up. No item can have it. */
const WHOLE = '*';

function spelt(name: string, naming: HttpConfig['naming'], prefix: number): string {
  const words = nameParts(name).slice(prefix);
  if (naming === 'snake') return words.join('_');
  return words.map((word, at) => (at === 0 ? word : word.charAt(0).toUpperCase() + word.slice(1))).join('');
}

/** Gives the values of one call's fields to the templates of its request. */
export class CallRequest {
  private readonly template: RequestTemplate;
  /** For each placeholder, the place of each field within its value. */
  private readonly bindings = new Map<string, Bindings>();

  constructor(
    private readonly http: HttpConfig,
    private readonly fields: readonly CallField[],
    private readonly style: RecordStyle,
  ) {
    for (const name of placeholdersOf(http))
      this.bindings.set(name, this.bind(fieldsNamed(fields, name), name.toUpperCase()));
    this.template = takesDefaultBody(http) ? { ...http, body: `{${WHOLE}}` } : http;
    const inTemplates = new Set(placeholdersOf(http).flatMap((name) => fieldsNamed(fields, name)));
    const listed = new Set(http.arguments?.flatMap((name) => fieldsNamed(fields, name)));
    const inBody = fields.filter((field) => field.passed && (listed.has(field) || !inTemplates.has(field)));
    this.bindings.set(WHOLE, this.bind(inBody, WHOLE));
  }

  /** By default a body has the names and the texts that `decode` prints. */
  private get isAsDecoded(): boolean {
    return (this.http.naming ?? 'cobol') === 'cobol';
  }

  private stepsFor(name: string, prefix: number): string[] {
    const given = settingFor(this.http.names, { name });
    return given?.split('.') ?? [this.isAsDecoded ? name : spelt(name, this.http.naming, prefix)];
  }

  /** The tables that a field lies in, as far as they are within the item `root`. */
  private tablesOf({ within = [] }: CallField, root: string): Holder[] {
    const start = within.findIndex(({ name }) => name === root);
    return within.slice(Math.max(0, start)).filter(({ entry }) => entry !== undefined);
  }

  /** Groups are left out, and a table is a list. Two fields of one name are told apart by their groups. */
  private bind(members: readonly CallField[], root: string): Bindings {
    const prefix = Math.min(1, commonPrefix(members.map(({ name }) => nameParts(withoutSubscripts(name)))));
    const lists = new Map<string, ListBinding>();
    const pathOf = (field: CallField): Path => {
      if (field.name === root) return [];
      const isTwin = members.some((other) => other !== field && other.name === field.name);
      const group = isTwin ? this.stepsFor(field.within?.at(-1)?.name ?? '', 0) : [];
      if (root === WHOLE && this.isAsDecoded) return [...group, ...this.stepsFor(field.name, 0)];
      const own = withoutSubscripts(field.name);
      const path: (string | number)[] = [];
      for (const { name, entry = 1, counter } of this.tablesOf(field, root)) {
        if (name !== root) path.push(...this.stepsFor(name, sharesPrefix(name, own) ? prefix : 0));
        const counts = this.fields.find((other) => other.name === counter);
        lists.set(showPath(path), { path: [...path], room: entry, counter: counts });
        path.push(entry - 1);
      }
      return field.within?.at(-1)?.name === own ? path : [...path, ...group, ...this.stepsFor(own, prefix)];
    };
    const bound = members.map((field) => ({
      field,
      parts: [field],
      path: pathOf(field),
      form: formOf(field, this.http),
    }));
    return { fields: bound, lists: [...lists.values()] };
  }

  private valueOf(name: string, record: Buffer): Value | undefined {
    const { style } = this;
    const bindings = this.bindings.get(name);
    if (!bindings) return undefined;
    const read = ({ field, form }: Binding): Scalar | Misfit => {
      const value = readValue(record, field, form, style);
      const asText = name === WHOLE && this.isAsDecoded && value.kind === 'decimal';
      return asText ? { kind: 'text', text: textOf(value) } : value;
    };
    const { value, misfits } = recordToTree(record, bindings, style, read);
    return misfits.length > 0 ? undefined : value;
  }

  whyUnfit(record: Buffer): Reason | undefined {
    const used = placeholdersOf(this.template).flatMap((name) => this.bindings.get(name) ?? []);
    const [first] = used.flatMap((bindings) => recordToTree(record, bindings, this.style).misfits);
    if (first) return reason('request-unfit', { name: withoutSubscripts(first.field.name), why: first.why });
    return this.requestOf(record) ? undefined : whyNoRequest(this.http);
  }

  /** Undefined if the call has a value that no request can hold, such as a number with bad digits. */
  requestOf(record: Buffer): HttpRequest | undefined {
    return renderRequest(this.template, (name) => this.valueOf(name, record));
  }
}

function sharesPrefix(table: string, field: string): boolean {
  return commonPrefix([nameParts(table), nameParts(field)]) > 0;
}

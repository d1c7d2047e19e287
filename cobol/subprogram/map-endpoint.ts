import type { ProgramConfig } from '../../contracts/config.js';
import type { CallField, Endpoint } from '../../contracts/endpoint.js';
import { fieldsNamed, isNamedAsCode } from '../../contracts/endpoint.js';
import { withoutSubscripts } from '../../contracts/field.js';
import type { HttpConfig } from '../../contracts/http-config.js';
import { REPLY_CODE } from '../../contracts/http-config.js';
import { asHolder, nestedFields } from '../data/nested-fields.js';
import type { Program } from '../program/program.js';
import type { CallRecord } from './call-record.js';
import { RESULTS } from './call-record.js';
import { ItemUses } from './item-uses.js';
import type { Refuse } from './map-method.js';

type Plain = Omit<CallField, 'passed' | 'ignored'>;

function fieldsOfCall(record: CallRecord): Plain[] {
  const own = record.areas.flatMap((area) => {
    const start = record.fieldOf(area)?.offset ?? 0;
    return nestedFields(area).map(({ name, offset, size, type, within = [] }) => {
      return {
        name,
        offset: start + offset,
        size,
        type,
        within: [...asHolder(area, undefined), ...within],
        overlays: false,
      };
    });
  });
  const isKnown = (name: string): boolean => fieldsNamed(own, name).length > 0;
  const others = record.fields.filter(({ name }) => !isKnown(name)).map((field) => ({ ...field, overlays: true }));
  return [...own.filter(({ name }) => name !== 'FILLER'), ...others];
}

export interface EndpointSettings {
  readonly http: HttpConfig;
  /** Those of the request's templates. */
  readonly placeholders: readonly string[];
  readonly hasDefaultBody: boolean;
  readonly compare: ProgramConfig['compare'];
}

/** The fields of a call, with those that the request has. */
export function mapEndpoint(
  program: Program,
  record: CallRecord,
  settings: EndpointSettings,
  refuse: Refuse,
): Endpoint {
  const { http, placeholders, hasDefaultBody, compare = [] } = settings;
  const fields = fieldsOfCall(record);
  const find = (name: string, at: readonly PropertyKey[]): Plain[] => {
    const found = fieldsNamed(fields, name);
    const known = fields.slice(0, 12).map((field) => field.name);
    if (found.length === 0)
      refuse(at, `${name} is no part of the arguments of ${program.name}. Use one of ${known.join(', ')}`);
    if (found.filter((field) => field.name === name.toUpperCase()).length > 1)
      refuse(at, `${name} stands twice in the arguments. Name the group that holds it`);
    return found;
  };
  const check = (names: object, at: readonly PropertyKey[]): void => {
    for (const name of Object.keys(names)) if (name.toUpperCase() !== REPLY_CODE) find(name, [...at, name]);
  };
  for (const key of ['reply', 'names', 'values', 'dates'] as const) check(http[key] ?? {}, [key]);
  for (const [status, entry] of Object.entries(http.statuses ?? {}))
    if (typeof entry === 'object') check(entry, ['statuses', status]);

  const uses = new ItemUses(program, record);
  // What is done with the first entry of a table counts for all.
  const results = record.entries.filter(({ item, field }) => uses.isOnlySet(record.fieldOf(item) ?? field));
  const onlySet = new Set(results.map(({ field }) => `${field.offset} ${field.size}`));
  const usual = fields.filter((field) => !field.overlays && !onlySet.has(`${field.offset} ${field.size}`));
  const inBody = http.arguments?.flatMap((name, at) => find(name, ['arguments', at])) ?? usual;
  const passed = new Set([...placeholders.flatMap((name) => find(name, [])), ...(hasDefaultBody ? inBody : [])]);
  const ignoring = compare.filter(({ ignore, file = RESULTS }) => ignore && file.toUpperCase() === RESULTS);
  const ignored = new Set(ignoring.flatMap(({ field }) => fields.filter((one) => isOrHolds(field, one))));
  return {
    fields: fields.map((field) => ({ ...field, passed: passed.has(field), ignored: ignored.has(field) })),
    return_code: record.returnCode,
    code_is_item: !uses.isSet(record.returnCode) && fields.some(isNamedAsCode),
  };
}

function isOrHolds(name: string, field: Plain): boolean {
  return withoutSubscripts(field.name) === name.toUpperCase() || fieldsNamed([field], name).length > 0;
}

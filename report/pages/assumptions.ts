// What the search took for granted about data. No case goes against any of it, so no verdict says anything of data that does.

import { withoutSubscripts } from '../../contracts/field.js';
import { OWN_FIELDS } from '../../contracts/online.js';
import type { DataFile, ProgramModel, Slot } from '../../contracts/program-model.js';
import type { ProgramSpec } from '../../contracts/program-spec.js';
import { specOfStep } from '../../jcl/model/step-spec.js';
import { isSetting } from '../../resources/kinds.js';

/**
 * `source` is the program's SELECT or FD, `use` is what its statements do with a field, and `caller` is what a subprogram's
 * caller is relied on for.
 */
export type Basis = 'configuration' | 'jcl' | 'source' | 'use' | 'caller' | 'ddl' | 'design' | 'default';

export type Claim =
  | { readonly kind: 'unique' | 'repeats' | 'digits' | 'numbers' | 'not-null'; readonly fields: readonly string[] }
  | { readonly kind: 'sorted'; readonly keys: readonly { readonly name: string; readonly descending: boolean }[] }
  | { readonly kind: 'rule'; readonly field: string; readonly rule: NonNullable<Slot['rule']> }
  | { readonly kind: 'lengths'; readonly least: number; readonly most: number }
  | { readonly kind: 'forms'; readonly count: number }
  | { readonly kind: 'refers'; readonly fields: readonly string[]; readonly table: string }
  | { readonly kind: 'ordered'; readonly lower: string; readonly higher: string }
  | { readonly kind: 'parm'; readonly values: readonly string[]; readonly step?: string }
  | { readonly kind: 'charset'; readonly names: readonly string[] }
  | { readonly kind: 'signs'; readonly signs: 'any' | 'preferred' };

export type Assumption = Claim & {
  /** The DD name or the table. Absent where it is about all data. */
  readonly file?: string;
  readonly basis: Basis;
  /** The file in which it is said, where that is known. */
  readonly place?: { readonly file: string; readonly line?: number };
};

type Spec = Pick<ProgramSpec, 'inputs' | 'fields' | 'implied_fields' | 'from_jobs'>;

/** An input, and the specs that can speak of it, each with the file as it knows it. */
interface Input {
  readonly file: DataFile;
  readonly views: readonly { readonly spec: Spec; readonly file: DataFile }[];
}

function distinct<T>(items: readonly T[]): T[] {
  return [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
}

function hasName(keys: readonly string[], ...names: string[]): boolean {
  return keys.some((key) => names.some((name) => name.toUpperCase() === key.toUpperCase()));
}

function nameOf({ name }: Pick<Slot, 'name'>): string {
  return withoutSubscripts(name);
}

function slotsOf({ layouts }: DataFile): Slot[] {
  return layouts.flatMap(({ fields }) => fields);
}

function orderBasis({ views }: Input, isOfUtility: boolean): Basis {
  if (views.some(({ spec, file }) => hasName(Object.keys(spec.inputs ?? {}), file.dd))) return 'configuration';
  const [own, inStep] = views;
  if (isOfUtility || inStep?.file.sorted_by.length === 0) return 'jcl';
  const told = own?.spec.from_jobs?.files[own.file.dd.toUpperCase()];
  const isAsTold = own?.file.sorted_by.length === told?.sorted_by.length && own?.file.unique === told?.unique;
  return isAsTold ? 'jcl' : 'design';
}

function ofOrder(input: Input, isOfUtility: boolean): Assumption[] {
  const { sorted_by, unique } = input.file;
  const basis = orderBasis(input, isOfUtility);
  const keys = sorted_by.map(({ name, descending = false }) => ({ name, descending }));
  return [
    ...(keys.length > 0 ? [{ kind: 'sorted', keys, basis } as const] : []),
    ...(unique ? [{ kind: 'unique', fields: keys.map(({ name }) => name), basis } as const] : []),
  ];
}

function ofKeys({ file, views }: Input, isOfUtility: boolean): Assumption[] {
  return file.keys.flatMap(({ name, offset, size, duplicates }): Assumption[] => {
    if (!duplicates) return [{ kind: 'unique', fields: [name], basis: isOfUtility ? 'jcl' : 'source' }];
    const defined = views
      .flatMap(
        ({ spec, file: own }) =>
          spec.from_jobs?.duplicate_keys?.filter(({ dd }) => !dd || dd === own.dd.toUpperCase()) ?? [],
      )
      .find(({ key }) => key.offset === offset && key.size === size);
    return defined
      ? [{ kind: 'repeats', fields: [name], basis: 'jcl', place: { file: defined.file, line: defined.line } }]
      : [];
  });
}

/** The names under `fields` that the user wrote. */
export function configuredFields({ fields = {}, implied_fields = [] }: Spec): string[] {
  return Object.keys(fields).filter((name) => !implied_fields.includes(name));
}

function isConfigured({ views }: Input, slot: Slot): boolean {
  return views.some(({ spec }) => hasName(configuredFields(spec), nameOf(slot), slot.name, ...slot.aliases));
}

function ruleBasis(input: Input, slot: Slot): Basis {
  if (input.views.some(({ spec }) => spec.implied_fields?.includes(nameOf(slot)))) return 'caller';
  return isConfigured(input, slot) ? 'configuration' : 'source';
}

function ofFields(input: Input): Assumption[] {
  const slots = slotsOf(input.file);
  const untested = slots.filter(({ tested_numeric, rule }) => !tested_numeric && !rule);
  const digits = distinct(
    untested.filter(({ type, template }) => type.kind === 'text' && template?.includes('9')).map(nameOf),
  );
  const numbers = distinct(untested.filter(({ type }) => type.kind === 'zoned' || type.kind === 'packed').map(nameOf));
  const ruled = slots.flatMap((slot): Assumption[] => {
    const basis = ruleBasis(input, slot);
    // It lists every key that a terminal has.
    if (slot.name === OWN_FIELDS.aid) return [];
    return slot.rule ? [{ kind: 'rule', field: nameOf(slot), rule: slot.rule, basis }] : [];
  });
  return [
    ...joinedValues(ruled),
    ...(digits.length > 0 ? [{ kind: 'digits', fields: digits, basis: 'use' } as const] : []),
    ...(numbers.length > 0 ? [{ kind: 'numbers', fields: numbers, basis: 'default' } as const] : []),
  ];
}

/** A count of entries has one value for each length of its record. */
function joinedValues(rules: readonly Assumption[]): Assumption[] {
  const byField = new Map<string, Assumption>();
  for (const one of rules) {
    if (one.kind !== 'rule') continue;
    const earlier = byField.get(one.field);
    const before = earlier?.kind === 'rule' ? (earlier.rule.values ?? []) : [];
    const values = one.rule.values && distinct([...before, ...one.rule.values]);
    byField.set(one.field, { ...one, rule: values ? { ...one.rule, values } : one.rule });
  }
  return [...byField.values()];
}

function ofRecords({ file }: Input, isOfUtility: boolean): Assumption[] {
  const sizes = file.layouts.map(({ size }) => size);
  const count = new Set(file.layouts.map(({ form }) => form)).size;
  if (sizes.length === 0) return [];
  return [
    { kind: 'lengths', least: Math.min(...sizes), most: Math.max(...sizes), basis: isOfUtility ? 'jcl' : 'source' },
    ...(count > 1 ? [{ kind: 'forms', count, basis: 'use' } as const] : []),
  ];
}

function ofTable(input: Input, table: NonNullable<DataFile['table']>): Assumption[] {
  const names = (columns: readonly number[]): string[] => columns.map((at) => table.columns[at]?.value.name ?? '');
  const isDocumented = /\.(md|markdown)$/i.test(table.defined_in ?? '');
  const said = {
    basis: isDocumented ? 'design' : 'ddl',
    place: table.defined_in ? { file: table.defined_in } : undefined,
  } as const;
  const required = table.columns.filter(({ null_at }) => null_at === undefined).map(({ value }) => value.name);
  const rules = slotsOf(input.file).flatMap((slot): Assumption[] => {
    const isColumn = table.columns.some(({ value }) => value.name === slot.name);
    if (!slot.rule || !isColumn) return [];
    const rule = { kind: 'rule', field: slot.name, rule: slot.rule } as const;
    return [isConfigured(input, slot) ? { ...rule, basis: 'configuration' } : { ...rule, ...said }];
  });
  const claims: Claim[] = [
    ...table.unique.map((columns) => ({ kind: 'unique', fields: names(columns) }) as const),
    ...table.references.map((key) => ({ kind: 'refers', fields: names(key.columns), table: key.table }) as const),
    ...table.ordered.map(names).map(([lower = '', higher = '']) => ({ kind: 'ordered', lower, higher }) as const),
    ...(required.length > 0 ? [{ kind: 'not-null', fields: required } as const] : []),
  ];
  return [...claims.map((claim) => ({ ...claim, ...said })), ...rules];
}

function ofParms(spec: ProgramSpec, model: ProgramModel): Assumption[] {
  if (model.job?.kind === 'job')
    return model.job.steps.flatMap(({ name, program, parm, part, file, line }): Assumption[] => {
      if (part === undefined || parm === undefined) return [];
      const own = spec.job?.programs[program] as Partial<ProgramSpec> | undefined;
      const said =
        own?.parm === parm ? ({ basis: 'configuration' } as const) : ({ basis: 'jcl', place: { file, line } } as const);
      return [{ kind: 'parm', values: [parm], step: name, ...said }];
    });
  const { parms, gives_parm } = spec.from_jobs ?? {};
  if (spec.parm !== undefined)
    return [{ kind: 'parm', values: [spec.parm], basis: gives_parm ? 'jcl' : 'configuration' }];
  return parms ? [{ kind: 'parm', values: parms, basis: 'jcl' }] : [];
}

function inputsOf(spec: ProgramSpec, model: ProgramModel): { input: Input; isOfUtility: boolean }[] {
  const { job } = model;
  // Every batch has the files of the first.
  const files = job?.kind === 'batches' ? (job.parts[0]?.model.files ?? []) : model.files;
  return files.flatMap((file, index) => {
    if (!file.input || (isSetting(file) && (spec.parm !== undefined || spec.from_jobs?.parms))) return [];
    const reader = job?.kind === 'job' ? job.datasets.find((dataset) => dataset.file === index)?.reader : undefined;
    const own = reader && job?.parts[reader.part]?.model.files[reader.file];
    const step = job?.steps.findIndex(({ part }) => part === reader?.part) ?? -1;
    const views = [{ spec, file }, ...(own ? [{ spec: specOfStep(spec, model, step), file: own }] : [])];
    return [{ input: { file, views }, isOfUtility: job?.kind === 'job' && !own }];
  });
}

/** All that the cases of a program or a job obey, each with what says so. */
export function assumptionsOf(spec: ProgramSpec, model: ProgramModel): Assumption[] {
  const ofFiles = inputsOf(spec, model).flatMap(({ input, isOfUtility }) => {
    const { table, dd } = input.file;
    const all = table
      ? ofTable(input, table)
      : [
          ...ofKeys(input, isOfUtility),
          ...ofOrder(input, isOfUtility),
          ...ofRecords(input, isOfUtility),
          ...ofFields(input),
        ];
    return all.map((one) => ({ ...one, file: dd }));
  });
  return [
    ...ofParms(spec, model),
    ...ofFiles,
    { kind: 'charset', names: model.charset, basis: spec.charset ? 'configuration' : 'default' },
    { kind: 'signs', signs: spec.signs ?? 'preferred', basis: spec.signs ? 'configuration' : 'default' },
  ];
}

import type { DataFile } from '../../contracts/program-model.js';
import { reason } from '../../contracts/reason.js';
import { UserError } from '../../contracts/user-error.js';
import type { DataItem, QualifiedName } from '../data/data-item.js';
import { isAction, operandsAfter, referencesAfter } from '../procedure/operands.js';
import type { Statement } from '../procedure/tree.js';
import type { Application, Member } from '../program/application.js';
import { parmOf } from '../program/calls.js';
import { filesAfter, readsByKey } from '../program/file-statements.js';
import type { Program, ProgramFile } from '../program/program.js';
import type { Shape } from './shape.js';

type Described = 'sorted_by' | 'unique' | 'layouts' | 'written_layouts' | 'views';

/** Gives the forms of a record that has these descriptions. */
export type ShapesOf = (descriptions: readonly DataItem[], size: number) => Shape[];

/** A file, the PARM, SYSIN, a queue or a database, as the programs of an application use it. */
export interface FileUse {
  readonly file: Omit<DataFile, Described>;
  readonly records: readonly DataItem[];
  /** The item in which the program sees the length of a record. */
  readonly lengthItem?: DataItem;
  readonly keyItems: readonly DataItem[];
  /** The bytes before those that `lengthItem` counts. */
  readonly headerSize?: number;
  /** Its records differ in length, but each form has only one. */
  readonly keepsLengths?: boolean;
  /** Each part of a record has its place, whatever its tables hold. */
  readonly hasFixedPlaces?: boolean;
  /** The statements that read a record straight into a work area. */
  readonly receipts?: ReadonlyMap<Statement, DataItem>;
  /** Where a record is more than what `records` describe. */
  shapes?(read: ShapesOf, written: ShapesOf): { forms: Shape[]; written: Shape[]; needsNoViews?: boolean };
}

export const PLAIN = {
  assigned_to_literal: false,
  input: true,
  output: false,
  keyed: false,
  print: false,
  advances_before: false,
  keys: [],
};
const CLOCK_SOURCES =
  /^(DATE|DAY|DAY-OF-WEEK|TIME|ENVIRONMENT.*|COMMAND-LINE|ARGUMENT-.*|EXCEPTION|USER|LINES|COLUMNS)$/;

function itemNamed(program: Program, file: ProgramFile, name: QualifiedName): DataItem {
  const item = program.names.resolve([...name, file.name]).item ?? program.names.resolve(name).item;
  if (item) return item;
  throw new UserError(reason('file-item-undefined', { name: name[0] ?? '', file: file.name }), file.place);
}

function useOf({ program }: Member, file: ProgramFile, members: readonly Member[]): FileUse | undefined {
  const touching = (roles: string[], ...verbs: string[]) =>
    members.flatMap((member) =>
      member.statements.flatMap((statement) =>
        isAction(statement, ...verbs) && filesAfter(member.program, statement, ...roles).includes(file)
          ? [statement]
          : [],
      ),
    );
  const opened = (...modes: string[]): boolean => touching(modes, 'OPEN', 'SORT', 'MERGE').length > 0;
  const changes = touching([''], 'WRITE', 'REWRITE', 'DELETE');
  const input = opened('INPUT', 'I-O', 'EXTEND', 'USING');
  const output = opened('OUTPUT', 'GIVING') || changes.length > 0;
  if (file.sort || (!input && !output)) return undefined;
  const advancing = changes.filter(({ keywords }) => keywords.has('AFTER') || keywords.has('BEFORE'));
  const print = advancing.length > 0 || file.linage || file.report;
  const keys =
    file.organization === 'indexed'
      ? file.keys.map((key) => ({ ...key, item: itemNamed(program, file, key.name) }))
      : [];
  return {
    file: {
      dd: file.assign,
      organization: file.organization,
      assigned_to_literal: file.assignedToLiteral,
      min_length: file.minLength,
      max_length: file.maxLength,
      variable: file.variable,
      input: input && !print,
      output,
      keyed: touching([''], 'READ').some((read) => readsByKey(file, read)),
      print,
      optional: file.optional || undefined,
      extends: (print && opened('EXTEND')) || undefined,
      advances_before: advancing.some(({ keywords }) => keywords.has('BEFORE')),
      keys: keys.map(({ item, duplicates }) => ({ name: item.name, offset: item.offset, size: item.size, duplicates })),
    },
    records: file.records,
    lengthItem: file.lengthItem && itemNamed(program, file, file.lengthItem),
    keyItems: keys.map(({ item }) => item),
  };
}

/** The item that an ACCEPT fills from SYSIN, if that is what it does. */
export function acceptedItem(statement: Statement): DataItem | undefined {
  if (!isAction(statement, 'ACCEPT')) return undefined;
  const [source] = operandsAfter(statement, 'FROM');
  if (source?.kind === 'reference' && CLOCK_SOURCES.test(source.name[0] ?? '')) return undefined;
  return referencesAfter(statement, '')[0]?.item;
}

function sysinUse(application: Application): FileUse[] {
  const records = [...new Set(application.statements.flatMap((statement) => acceptedItem(statement) ?? []))];
  if (records.length === 0) return [];
  const sizes = { min_length: 0, max_length: Math.max(...records.map(({ size }) => size)), variable: true };
  return [{ file: { ...PLAIN, dd: 'SYSIN', organization: 'sysin', ...sizes }, records, keyItems: [] }];
}

/** The most that JCL can pass. */
const MAX_PARM = 100;
/** The most that CEE3PRM gives. */
const ASKED_PARM = 80;

function parmUse({ main, members }: Application, parm: string | undefined): FileUse[] {
  const found = parmOf(main);
  const isAsked = members.some(({ calls }) => calls.some(({ callees }) => callees.includes('CEE3PRM')));
  if (!found && !isAsked && parm === undefined) return [];
  const size = parm?.length ?? Math.min(MAX_PARM, found ? found.area.size - 2 : ASKED_PARM);
  const file = { ...PLAIN, dd: 'PARM', organization: 'parm' as const, min_length: 0, max_length: size, variable: true };
  return [{ file, records: found ? [found.area] : [], lengthItem: found?.length, keyItems: [] }];
}

/** Files that several SELECTs assign to one DD name are one file. */
export function fileUses(application: Application, parm: string | undefined): FileUse[] {
  const uses = new Map<string, FileUse>();
  for (const member of application.members) {
    for (const use of member.program.files.flatMap((file) => useOf(member, file, application.members) ?? [])) {
      const twin = uses.get(use.file.dd);
      if (!twin) {
        uses.set(use.file.dd, use);
        continue;
      }
      const [a, b] = [twin.file, use.file];
      const print = a.print || b.print;
      const file = {
        ...a,
        input: (a.input || b.input) && !print,
        output: a.output || b.output,
        keyed: a.keyed || b.keyed,
        print,
        optional: a.optional && b.optional,
        extends: a.extends || b.extends || (print && (a.input || b.input)) || undefined,
        advances_before: a.advances_before || b.advances_before,
      };
      uses.set(a.dd, { ...twin, file, records: [...twin.records, ...use.records] });
    }
  }
  return [...uses.values(), ...parmUse(application, parm), ...(uses.has('SYSIN') ? [] : sysinUse(application))];
}

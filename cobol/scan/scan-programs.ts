import type { DataItem } from '../data/data-item.js';
import { isAction } from '../procedure/operands.js';
import type { Statement } from '../procedure/tree.js';
import { statementsOf } from '../procedure/walk.js';
import { callsOf, entriesOf } from '../program/calls.js';
import { filesAfter } from '../program/file-statements.js';
import { descendants } from '../program/item-tree.js';
import type { Program, ProgramFile } from '../program/program.js';
import { suppliedName } from '../source/stand-ins.js';
import { javaType, usageOf } from './java-type.js';
import { lostDigits } from './lost-digits.js';
import { Mentions } from './mentions.js';
import { unreachableParagraphs } from './unreachable-paragraphs.js';
import { unusedItems } from './unused-items.js';
import type { Warning } from './warning.js';

interface Entry {
  readonly name: string;
  readonly file: string;
  readonly line: number;
}

export interface FileEntry extends Entry {
  readonly program: string;
  readonly dd: string;
  readonly organization: string;
  readonly min_length: number;
  readonly max_length: number;
  readonly modes: readonly string[];
}

/** `name` is '' where the program works it out at run time. */
export interface CallEntry extends Entry {
  readonly program: string;
  /** Whether a program in the same source answers it. */
  readonly local: boolean;
}

export interface FieldEntry extends Entry {
  readonly record: string;
  readonly picture: string | null;
  readonly usage: string;
  readonly bytes: number;
  readonly java_type: string;
}

export type WarningEntry = Entry & Omit<Warning, 'place'> & { readonly program: string };

/** Copybooks that come with CICS, Db2 and MQ. They hold data only, and refer to none of a program's own. */
const SYSTEM_COPYBOOK = /^(?:DFH|CMQ|SQLCA$|SQLDA$)/i;

function openModes(program: Program, statements: readonly Statement[]): Map<ProgramFile, Set<string>> {
  const modes = new Map(program.files.map((file) => [file, new Set<string>()]));
  for (const statement of statements) {
    if (!isAction(statement, 'OPEN', 'SORT', 'MERGE')) continue;
    for (const role of statement.keywords) {
      const mode = role === 'USING' ? 'INPUT' : role === 'GIVING' ? 'OUTPUT' : role;
      if (!['INPUT', 'OUTPUT', 'I-O', 'EXTEND'].includes(mode)) continue;
      for (const file of filesAfter(program, statement, role)) modes.get(file)?.add(mode.toLowerCase());
    }
  }
  return modes;
}

/** Gathers what `scan` lists from the trees of a portfolio, one source at a time, and keeps no tree. */
export class ProgramScan {
  readonly files: FileEntry[] = [];
  readonly calls: CallEntry[] = [];
  readonly warnings: WarningEntry[] = [];
  readonly fields: FieldEntry[] = [];
  private readonly copied = new Set<string>();

  add(programs: readonly Program[]): void {
    const source = programs[0]?.source;
    if (!source) return;
    const mentions = new Mentions(source);
    const read = programs.map((program) => ({ program, statements: statementsOf(program.procedure) }));
    const local = new Set(read.flatMap(({ program, statements }) => entriesOf(program, statements)));
    // What a missing copybook uses or performs is not known.
    const isWhole = source.missing.every(({ name }) => SYSTEM_COPYBOOK.test(name));
    for (const { program, statements } of read) {
      this.addFiles(program, statements);
      const { files, workingStorage, localStorage, linkage } = program;
      for (const record of [files.flatMap(({ records }) => records), workingStorage, localStorage, linkage].flat())
        this.addFields(record, program.place.file);
      for (const { statement, callees } of callsOf(program, statements)) {
        const { file, line } = statement.place;
        for (const name of callees.length > 0 ? callees : [''])
          this.calls.push({ program: program.name, name, file, line, local: local.has(name) });
      }
      const unneeded = isWhole ? [unusedItems(program, mentions), unreachableParagraphs(program, mentions)] : [];
      for (const { kind, name, place, message } of [...unneeded, lostDigits(statements)].flat())
        this.warnings.push({ kind, program: program.name, name, file: place.file, line: place.line, message });
    }
  }

  private addFiles(program: Program, statements: readonly Statement[]): void {
    for (const [file, modes] of openModes(program, statements)) {
      this.files.push({
        program: program.name,
        name: file.name,
        dd: file.assign,
        organization: file.sort ? 'sort' : file.organization,
        min_length: file.minLength,
        max_length: file.maxLength,
        modes: [...modes],
        file: file.place.file,
        line: file.place.line,
      });
    }
  }

  /** A copybook's field is listed once, unless REPLACING makes it another. */
  private isNew(key: string): boolean {
    return this.copied.size < this.copied.add(key).size;
  }

  private addFields(record: DataItem, own: string): void {
    for (const { name, type, size, picture = null, place } of descendants(record)) {
      if (!type || name === 'FILLER' || place.file === suppliedName(place.file)) continue;
      const { file, line } = place;
      if (file !== own && !this.isNew(`${file}:${line} ${name} ${picture} ${type.kind}`)) continue;
      const [usage, java_type] = [usageOf(type, size), javaType(type, size)];
      this.fields.push({ name, record: record.name, picture, usage, bytes: size, java_type, file, line });
    }
  }
}

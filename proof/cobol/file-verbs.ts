// The statements on files and on sort files. Each gives a file status.
import { type ActionStatement, operandsAfter, referencesAfter } from '../../cobol/procedure/operands.js';
import type { ProcedureRange } from '../../cobol/procedure/tree.js';
import { fileNamed, filesAfter, readsByKey } from '../../cobol/program/file-statements.js';
import type { ProgramFile } from '../../cobol/program/program.js';
import { between } from '../terms/logic.js';
import { decide, small } from '../terms/path.js';
import { unmodelled } from '../terms/stop.js';
import { type Cells, cellsOf, fitted } from '../values/cells.js';
import { orderData } from './conditions.js';
import { soleOperand } from './data-verbs.js';
import { type Datum, datumAt, integer, numberOf, type Place, read, write } from './datum.js';
import { move } from './move.js';
import { type Dataset, OpenFile, type OpenMode, type StoredRecord } from './open-file.js';
import type { Operands } from './operands.js';

/** A file operation has failed, and the program has no way to learn of it. */
export class FileAbend {}

const MODES: readonly OpenMode[] = ['INPUT', 'OUTPUT', 'I-O', 'EXTEND'];
const ADVANCING = { lines: 0x10000, page: 0x20000, after: 0x100000, before: 0x200000 };
const HANDLED_BY: Readonly<Record<string, number>> = { 'AT END': 1, 'INVALID KEY': 2 };
const UNMODELLED_WORDS = [
  'LOCK',
  'PREVIOUS',
  'REVERSED',
  'REEL',
  'UNIT',
  'SHARING',
  'FIRST',
  'LAST',
  'FILE',
  'SEQUENCE',
];

export interface FileWorld {
  datasetOf(file: ProgramFile): Dataset;
  /** Is told of each READ, with the number of the input's record or -1. */
  noteRead(dataset: Dataset, origin: number, isSequential: boolean): void;
}

/** The files of one program. */
export class FileVerbs {
  private readonly open = new Map<ProgramFile, OpenFile>();
  private readonly sorts = new Map<ProgramFile, Cells[]>();

  constructor(
    private readonly operands: Operands,
    private readonly world: FileWorld,
    private readonly perform: (range: ProcedureRange) => void,
  ) {}

  private areaOf(file: ProgramFile): Place {
    const record = file.records[0] ?? unmodelled(file.name);
    return { ...this.operands.instance.addressOf(record), size: file.maxLength };
  }

  private openFile(file: ProgramFile, mode: OpenMode): number {
    if (this.open.has(file)) return 41;
    if (file.linage || file.report || file.organization === 'relative') unmodelled(`FD ${file.name}`);
    const dataset = this.world.datasetOf(file);
    this.open.set(file, new OpenFile(dataset, mode, file.access, this.operands.instance.dialect));
    const status = dataset.isAbsent && mode !== 'OUTPUT' ? 5 : 0;
    dataset.isAbsent &&= mode === 'INPUT';
    return status;
  }

  private closeFile(file: ProgramFile): number {
    this.open.get(file)?.close();
    return this.open.delete(file) ? 0 : 42;
  }

  private moveInto(statement: ActionStatement, file: ProgramFile, size: number): void {
    const [only, second] = file.records;
    const cells = read({ ...this.areaOf(file), size });
    if (only?.type && only.type.kind !== 'text' && !second && statement.keywords.has('INTO')) unmodelled('READ INTO');
    for (const into of operandsAfter(statement, 'INTO')) this.operands.assign({ kind: 'bytes', cells }, into);
  }

  private readRecord(statement: ActionStatement, file: ProgramFile): number {
    const { operands } = this;
    const open = this.open.get(file);
    if (!open) return 47;
    const area = this.areaOf(file);
    const isKeyed = readsByKey(file, statement);
    const key = referencesAfter(statement, 'KEY')[0]?.item ?? open.dataset.file.keys[0];
    const fetched = isKeyed && key ? open.readByKey(key, read(area)) : open.readNext();
    this.world.noteRead(open.dataset, typeof fetched === 'number' ? -1 : (fetched.origin ?? -1), !isKeyed);
    if (typeof fetched === 'number') return fetched;
    const isLine = file.organization === 'line-sequential';
    if (isLine && file.lengthItem) unmodelled('LINE SEQUENTIAL DEPENDING ON');
    const cells = isLine ? fitted(fetched.cells, area.size) : fetched.cells.slice(0, area.size);
    write(area, cells);
    if (file.lengthItem)
      move(integer(BigInt(cells.length)), operands.itemNamed(file.lengthItem), operands.instance.dialect);
    this.moveInto(statement, file, cells.length);
    return 0;
  }

  /** The record that a WRITE, a REWRITE or a RELEASE names, after any FROM. */
  private recordOf(statement: ActionStatement, file: ProgramFile): Cells | undefined {
    const { operands } = this;
    const named = soleOperand(statement, '');
    for (const from of operandsAfter(statement, 'FROM')) operands.assign(operands.datum(from), named);
    const area = this.areaOf(file);
    const isFixed =
      file.sort ||
      (!file.variable && file.organization !== 'line-sequential' && !this.world.datasetOf(file).file.print);
    if (isFixed) return read(area);
    const { size } = operands.place(named);
    if (!file.lengthItem) return read({ ...area, size });
    const { value } = numberOf(datumAt(operands.itemNamed(file.lengthItem)), operands.instance.dialect);
    if (!decide(between(value, BigInt(file.minLength), BigInt(file.maxLength)))) return undefined;
    return read({ ...area, size: Math.min(size, small(value)) });
  }

  private advancingOf(statement: ActionStatement, file: ProgramFile): number {
    const { keywords } = statement;
    const [lines] = operandsAfter(statement, 'AFTER', 'BEFORE');
    if (!keywords.has('AFTER') && !keywords.has('BEFORE'))
      return file.organization === 'line-sequential' ? ADVANCING.before | ADVANCING.lines | 1 : 0;
    const side = keywords.has('AFTER') ? ADVANCING.after : ADVANCING.before;
    if (!lines) return side | ADVANCING.page;
    const count = this.operands.integer(lines);
    return decide(between(count, 0n, 99n)) ? side | ADVANCING.lines | small(count) : unmodelled('ADVANCING');
  }

  private start(statement: ActionStatement, file: ProgramFile): number {
    const open = this.open.get(file);
    const has = (...words: string[]): boolean => words.some((word) => statement.keywords.has(word));
    const isNotLess = has('NOT') && has('LESS', '<') && !has('OR');
    if (!isNotLess && has('NOT', 'LESS', '<', '<=', '<>')) unmodelled('START');
    const isStrict = has('GREATER', '>') && !has('OR');
    const relation = isNotLess || has('>=', 'OR') ? '>=' : '=';
    const key = referencesAfter(statement, 'KEY')[0]?.item ?? open?.dataset.file.keys[0];
    return open && key ? open.start(isStrict ? '>' : relation, key, read(this.areaOf(file))) : 47;
  }

  private statusOf(statement: ActionStatement, file: ProgramFile): number {
    const open = this.open.get(file);
    const sorted = this.sorts.get(file);
    switch (statement.verb) {
      case 'READ':
        return this.readRecord(statement, file);
      case 'START':
        return this.start(statement, file);
      case 'DELETE':
        return open?.change(read(this.areaOf(file)), true) ?? 49;
      case 'RELEASE':
        (sorted ?? unmodelled('RELEASE')).push(this.recordOf(statement, file) ?? []);
        return 0;
      case 'RETURN': {
        const cells = (sorted ?? unmodelled('RETURN')).shift();
        if (!cells) return 10;
        write(this.areaOf(file), cells);
        this.moveInto(statement, file, cells.length);
        return 0;
      }
      default: {
        const cells = this.recordOf(statement, file) ?? unmodelled('RECORD VARYING');
        if (statement.verb === 'REWRITE') return open?.change(cells, false) ?? 49;
        return open?.write({ cells, advancing: this.advancingOf(statement, file) }) ?? 48;
      }
    }
  }

  /** Whether the statement's phrase applies, or undefined if neither it nor its NOT does. */
  private settle(statement: ActionStatement, file: ProgramFile, status: number): boolean | undefined {
    const { operands } = this;
    if (file.status) write(operands.itemNamed(file.status), cellsOf(String(status).padStart(2, '0')));
    if (status < 10) return false;
    const { phrase } = statement;
    if (phrase?.on && HANDLED_BY[phrase.name] === Math.floor(status / 10)) return true;
    if (operands.instance.program.procedure.handlers.length > 0) unmodelled('DECLARATIVES');
    if (!file.status) throw new FileAbend();
    return undefined;
  }

  private sort(statement: ActionStatement, file: ProgramFile): void {
    const { operands } = this;
    const { program, dialect } = operands.instance;
    if (file.variable || this.sorts.has(file)) unmodelled(`SD ${file.name}`);
    const using = filesAfter(program, statement, 'USING');
    const giving = filesAfter(program, statement, 'GIVING');
    const through = (other: ProgramFile, mode: OpenMode, work: (open: OpenFile) => void): void => {
      const open = !other.variable && !other.keys.length && this.openFile(other, mode) === 0 && this.open.get(other);
      work(open || unmodelled(`SORT ${other.name}`));
      this.closeFile(other);
    };
    const records: Cells[] = [];
    this.sorts.set(file, records);
    for (const other of using)
      through(other, 'INPUT', ({ dataset }) => {
        records.push(...dataset.records.map(({ cells }) => fitted(cells, file.maxLength)));
        this.world.noteRead(dataset, -1, true);
      });
    const [input, output] = using.length > 0 ? [undefined, ...statement.procedures] : statement.procedures;
    if (input) this.perform(input);
    const keys = statement.operands.filter(({ role }) => role === 'ASCENDING' || role === 'DESCENDING');
    const order = (a: Cells, b: Cells): number => {
      for (const { role, value } of keys) {
        const { offset, size, type, item } = operands.place(value);
        const keyOf = (cells: Cells): Datum => ({
          kind: 'bytes',
          cells: cells.slice(offset, offset + size),
          type,
          item,
        });
        const sign = orderData(keyOf(a), keyOf(b), dialect);
        if (sign !== 0) return role === 'ASCENDING' ? sign : -sign;
      }
      return 0;
    };
    records.sort(order);
    for (const other of giving) {
      const toRecord = (cells: Cells): StoredRecord => ({ cells: fitted(cells, other.maxLength) });
      through(other, 'OUTPUT', ({ dataset }) => dataset.records.push(...records.map(toRecord)));
    }
    if (output) this.perform(output);
    if (operands.register('SORT-RETURN') !== 0n) unmodelled('SORT-RETURN');
    this.sorts.delete(file);
  }

  run(statement: ActionStatement): boolean | undefined {
    const { verb, keywords } = statement;
    const { program } = this.operands.instance;
    const odd = UNMODELLED_WORDS.find((word) => keywords.has(word));
    if (odd || statement.phrase?.name === 'END-OF-PAGE') unmodelled(`${verb} ${odd ?? 'END-OF-PAGE'}`);
    if (verb === 'OPEN' || verb === 'CLOSE') {
      for (const { role, value } of statement.operands) {
        const file = fileNamed(program, value.kind === 'reference' ? value : undefined) ?? unmodelled(verb);
        const mode = MODES.find((one) => one === role);
        this.settle(statement, file, mode ? this.openFile(file, mode) : this.closeFile(file));
      }
      return false;
    }
    const file = filesAfter(program, statement, '')[0] ?? unmodelled(verb);
    if (verb !== 'SORT' && verb !== 'MERGE') return this.settle(statement, file, this.statusOf(statement, file));
    this.sort(statement, file);
    return false;
  }
}

// The input of one path: so many records for each file, whose bytes are terms and may be anything that is valid.
import type { Case } from '../contracts/case.js';
import type { DataFile } from '../contracts/program-model.js';
import type { ProgramSpec } from '../contracts/program-spec.js';
import { type ByteRange, keyPartsOf, partsOf } from '../records/collation.js';
import { isSetting } from '../resources/kinds.js';
import type { CaseSpace } from '../search/case-space.js';
import { Random } from '../search/random.js';
import { collationOf } from './cobol/collation.js';
import type { SymbolicCase, SymbolicRow } from './cobol/run-cobol.js';
import { type FieldSetting, fieldCells } from './field-values.js';
import { Input } from './terms/input.js';
import { and, equal, greater, less, not } from './terms/logic.js';
import { currentPath, decide, demand, onPath, Path, small } from './terms/path.js';
import { NoSuchInput, unmodelled } from './terms/stop.js';
import { type Bool, type Int, once, soleAtom, variable } from './terms/term.js';
import { areSame, type Cells, cellsOf, comesFirst } from './values/cells.js';
import { withSign } from './values/decimal.js';
import { decodeNumber, holdsNumber, isStoredNumber } from './values/stored-number.js';

/** How many records each of the model's files has. */
export type Shape = readonly number[];

const part = ({ cells }: SymbolicRow, { offset, size }: ByteRange): Cells => cells.slice(offset, offset + size);

export class CaseMaker {
  constructor(
    private readonly space: CaseSpace,
    private readonly spec: Pick<ProgramSpec, 'dialect' | 'signs' | 'text_without'>,
  ) {}

  private get files(): readonly DataFile[] {
    return this.space.model.files;
  }

  /** The shapes whose longest file has this many records. SYSIN always has a card, as an ACCEPT with none is undefined. */
  shapesAt(bound: number): Shape[] {
    const countsOf = (file: DataFile, index: number, most: number): number[] => {
      if (isSetting(file)) return [1];
      const least = Number(file.organization === 'sysin');
      return this.space.inputs.includes(index)
        ? Array.from({ length: Math.max(1, most - least + 1) }, (_, at) => least + at)
        : [0];
    };
    const upTo = (most: number): number[][] =>
      this.files.reduce<number[][]>(
        (shapes, file, index) =>
          shapes.flatMap((shape) => countsOf(file, index, most).map((count) => [...shape, count])),
        [[]],
      );
    const smaller = new Set(bound > 0 ? upTo(bound - 1).map(String) : []);
    return upTo(bound).filter((shape) => !smaller.has(String(shape)));
  }

  private variableMaker(prefix: string): FieldSetting['variable'] {
    return (name, range, usual, given, isText) => {
      const key = `${prefix} ${name}`;
      const term = once(`input ${key}`, () => variable(key, range, usual(new Random(0, key)), isText));
      const atom = soleAtom(term);
      const path = currentPath();
      if (given !== undefined && (given < range.lo || given > range.hi)) throw new NoSuchInput();
      if (given !== undefined && atom?.kind === 'variable') path.witness = path.witness?.with([[atom, given]]);
      return term;
    };
  }

  private choice(name: string, count: number, given: number | undefined): number {
    return small(
      this.variableMaker(name)(
        '',
        { lo: 0n, hi: BigInt(count - 1) },
        () => 0n,
        given === undefined ? given : BigInt(given),
      ),
    );
  }

  private row(file: DataFile, index: number, at: number, given: Case | undefined): SymbolicRow {
    const { spec, space } = this;
    const own = given?.files[index]?.[at];
    const layout = this.choice(`${index} ${at} layout`, file.layouts.length, own?.layout);
    const cells = space.fieldsOf(index, layout).flatMap((domain, field) =>
      fieldCells({
        domain,
        sign: spec.dialect.sign,
        takesAnySign: spec.signs === 'any',
        excluded: isSetting(file) ? '' : (spec.text_without?.replace(/[^!-~]/g, '') ?? ''),
        given: own && domain.of(own.bytes),
        variable: this.variableMaker(`${index} ${at} ${layout} ${field}`),
      }),
    );
    return { cells, layout };
  }

  /** How two records stand by one field of `sorted_by`, as search/row-order.ts has it. */
  private orderBy(
    key: DataFile['sorted_by'][number],
    file: DataFile,
    a: SymbolicRow,
    b: SymbolicRow,
  ): { isSame: Bool; isFirst: Bool } {
    const { dialect } = this.spec;
    const [x = [], y = []] = [a, b].map((row) => part(row, key));
    const { type } = key;
    if (key.ascii || x.length < key.size || y.length < key.size) unmodelled(`sorted_by ${key.name}`);
    if (isStoredNumber(type) && decide(and(holdsNumber(x, type, dialect.sign), holdsNumber(y, type, dialect.sign)))) {
      const [left = 0n, right = 0n] = [x, y].map((cells): Int => withSign(decodeNumber(cells, type, dialect.sign)));
      return { isSame: equal(left, right), isFirst: (key.descending ? greater : less)(left, right) };
    }
    const [parts = [], others] = [a, b].map(({ layout }) =>
      partsOf(file.layouts[layout]?.fields ?? [], dialect).filter(
        ({ offset, size }) => offset < key.offset + key.size && key.offset < offset + size,
      ),
    );
    if (type.kind === 'edited' || JSON.stringify(parts) !== JSON.stringify(others)) unmodelled(`sorted_by ${key.name}`);
    const collation = collationOf(parts, key.offset, dialect);
    return {
      isSame: areSame(x, y),
      isFirst: key.descending ? comesFirst(y, x, collation) : comesFirst(x, y, collation),
    };
  }

  private demandOrder(file: DataFile, index: number, rows: readonly SymbolicRow[]): void {
    const { dialect } = this.spec;
    const [primary] = file.keys;
    for (const [at, b] of rows.entries()) {
      for (const a of rows.slice(0, at)) {
        for (const key of this.space.uniqueKeysOf(index))
          demand(not(and(...key.map((one) => areSame(part(a, one), part(b, one))))));
        if (primary)
          demand(
            comesFirst(
              part(a, primary),
              part(b, primary),
              collationOf(keyPartsOf(file, dialect), primary.offset, dialect),
            ),
          );
      }
      const before = primary ? undefined : rows[at - 1];
      for (const key of before ? file.sorted_by : []) {
        const { isSame, isFirst } = this.orderBy(key, file, before ?? b, b);
        if (decide(isSame)) continue;
        demand(isFirst);
        break;
      }
    }
  }

  /** With `given`, the path's witness becomes that case. */
  make(shape: Shape, given?: Case): SymbolicCase {
    const { space } = this;
    const files = this.files.map((file, index) => {
      if (!space.inputs.includes(index))
        return space.arrange(index, []).map(({ bytes, layout }) => ({ cells: cellsOf(bytes), layout }));
      const rows = Array.from({ length: shape[index] ?? 0 }, (_, at) => this.row(file, index, at, given));
      this.demandOrder(file, index, rows);
      return rows;
    });
    const isAbsent = ({ optional, input, extends: isExtended, dd }: DataFile, index: number): boolean =>
      optional === true &&
      (input || isExtended === true) &&
      !shape[index] &&
      this.choice(`${index} absent`, 2, given && Number(given.absent?.includes(dd) ?? false)) === 1;
    return { files, absent: this.files.filter(isAbsent).map(({ dd }) => dd) };
  }

  /** The values under which a shape's terms are this case. Undefined if there are none, though there should be. */
  inputOf(given: Case): Input | undefined {
    const path = new Path([], new Input());
    try {
      const made = onPath(path, () =>
        this.make(
          given.files.map(({ length }) => length),
          given,
        ),
      );
      const { witness } = path;
      const isSame =
        witness &&
        made.files.every((rows, file) =>
          rows.every(({ cells }, at) => given.files[file]?.[at]?.bytes.equals(witness.bytes(cells))),
        );
      return isSame ? witness : undefined;
    } catch (error) {
      if (error instanceof NoSuchInput) return undefined;
      throw error;
    }
  }
}

export function caseOf({ files, absent }: SymbolicCase, input: Input): Case {
  const rows = files.map((own) => own.map(({ cells, layout }) => ({ bytes: input.bytes(cells), layout })));
  return absent.length > 0 ? { files: rows, absent: [...absent] } : { files: rows };
}

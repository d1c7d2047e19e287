import type { Case, Row } from '../contracts/case.js';
import { withFewOtherAmounts, withOtherAmounts } from './amounts.js';
import { type CaseSpace, MAX_ROWS } from './case-space.js';
import { Typist } from './conversations.js';
import { drawDate } from './dates.js';
import { type Cell, Draft, lastKeyCell } from './draft.js';
import { type Random, weighted } from './random.js';
import { keyLinks } from './seed-cases.js';
import { editText } from './text/edit-text.js';
import { hasGrammar } from './text/tokens.js';

/** Most cases stay this small, since a long one costs more and seldom shows more. */
const USUAL_ROWS = 40;
/** In a program that rounds, this share of the mutations try many amounts at once. */
const AMOUNTS_SHARE = 0.04;

/** At a terminal, this share of the changes are those that its user would make. */
const TYPED_SHARE = 0.4;

type Step = (draft: Draft, file: number, row: number) => void;

/** Changes cases in ways that know about records: keys, groups, order, and values that meet. */
export class Mutator {
  private readonly random: Random;
  private readonly keys: ReadonlySet<number>;
  private readonly steps: [Step, ...Step[]];
  /** Counts that the program mentions: the sizes of its pages and tables are among them. */
  private readonly counts: number[];
  private readonly hasGrammar: boolean[];
  private readonly rounds: boolean;
  readonly typist?: Typist;

  constructor(
    private readonly space: CaseSpace,
    /** Any other case that the search has kept. */
    private readonly donor: () => Case | undefined,
  ) {
    this.random = space.random;
    this.keys = keyLinks(space);
    this.typist = space.model.online?.has_terminal ? new Typist(space) : undefined;
    this.rounds = !space.model.database && space.model.sites.some((site) => site.kind === 'result' && site.rounded);
    this.hasGrammar = space.model.files.map(hasGrammar);
    this.counts = space.model.constants.numbers
      .map(Number)
      .filter((count) => Number.isInteger(count) && count > 4 && count < MAX_ROWS);
    this.steps = weighted<Step>(
      [10, (draft, file, row) => this.redraw(draft, file, row)],
      [5, (draft, file, row) => this.nudge(draft, file, row)],
      [5, (draft, file, row) => this.borrowLinked(draft, file, row)],
      [2, (draft, file, row) => this.borrowNumber(draft, file, row)],
      [2, (draft, file, row) => this.borrowFromNeighbour(draft, file, row)],
      [2, (draft, file, row) => this.borrowFromDonor(draft, file, row)],
      [2, (draft, file, row) => this.joinKeys(draft, file, row)],
      [1, (draft, file, row) => this.renameEverywhere(draft, file, row)],
      [1, (draft, file, row) => this.writeDate(draft, file, row)],
      [3, (draft, file, row) => this.repeat(draft, file, row, this.random.between(1, 3))],
      [1, (draft, file, row) => this.repeat(draft, file, row, this.longRun())],
      [2, (draft, file, row) => this.cloneGroup(draft, file, row)],
      [2, (draft, file, row) => this.insert(draft, file, row, this.freshRow(file))],
      [5, (draft, file, row) => this.insert(draft, file, row, this.random.pick(this.donor()?.files[file] ?? []))],
      [1, (draft) => this.splice(draft)],
      [3, (draft, file, row) => draft.editRows(file).splice(row, this.random.pick([1, 1, 1, 2, 8, MAX_ROWS]))],
      [2, (draft, file, row) => this.move(draft, file, row)],
      [1, (draft, file, row) => this.resize(draft, file, row)],
    );
  }

  mutate(base: Case): Case {
    const { random, space } = this;
    if (this.rounds && random.chance(AMOUNTS_SHARE)) return this.otherAmounts(base);
    const draft = new Draft(space, base);
    for (let count = random.pick([1, 1, 2, 2, 3, 4, 6, 10]); count > 0; count -= 1) {
      const file = random.pick(space.inputs);
      if (file === undefined) break;
      const rows = draft.rows(file).length;
      if (this.typist && random.chance(TYPED_SHARE)) this.typist.change(draft);
      else if (rows === 0) this.insert(draft, file, 0, this.freshRow(file));
      else if (this.hasGrammar[file] && random.chance(0.5)) this.editParts(draft, file, random.below(rows));
      else random.pick(this.steps)(draft, file, random.below(rows));
    }
    const child = draft.finish({ adopts: space.model.database !== undefined && random.chance(0.8) });
    const clocks = space.searchedClocks;
    return clocks.length > 0 && random.chance(0.1) ? { ...child, surroundings: { clock: random.pick(clocks) } } : child;
  }

  otherAmounts(base: Case): Case {
    return withOtherAmounts(this.space, base, this.keys);
  }

  fewOtherAmounts(base: Case): Case {
    return withFewOtherAmounts(this.space, base, this.keys);
  }

  /** The case with a change or two to the text of one record. */
  mutateRecord(base: Case, file: number, row: number): Case {
    const draft = new Draft(this.space, base);
    for (let count = this.random.pick([1, 1, 2]); count > 0; count -= 1) this.editParts(draft, file, row);
    return draft.finish();
  }

  /** A field, most often one that the program decides on. */
  private cellIn(draft: Draft, file: number, row: number): Cell | undefined {
    const fields = this.space.fieldsOf(file, draft.rows(file)[row]?.layout ?? -1);
    let domain = this.random.pick(fields);
    for (let tries = 0; tries < 2 && !domain?.slot.decides; tries += 1) domain = this.random.pick(fields);
    return domain && { file, row, domain };
  }

  private redraw(draft: Draft, file: number, row: number): void {
    const cell = this.cellIn(draft, file, row);
    if (cell) draft.set(cell, this.space.values.varied(cell.domain));
  }

  private nudge(draft: Draft, file: number, row: number): void {
    const cell = this.cellIn(draft, file, row);
    if (cell) draft.set(cell, this.space.values.near(cell.domain, draft.get(cell)));
  }

  /** Changes a part of delimited text. */
  private editParts(draft: Draft, file: number, row: number): void {
    const { random, values } = this.space;
    const cell = random.pick(draft.cellsOf(file, row).filter(({ domain }) => domain.slot.grammar));
    const grammar = cell?.domain.slot.grammar;
    if (!cell || !grammar) {
      this.redraw(draft, file, row);
      return;
    }
    const text = draft.get(cell).toString('latin1').trimEnd();
    const other = random.pick(this.donor()?.files[file] ?? []);
    const donor = other ? cell.domain.of(other.bytes).toString('latin1').trimEnd() : text;
    draft.set(cell, values.fromText(cell.domain, editText(random, values.drawer, grammar, text, donor)));
  }

  /** Takes some neighbouring fields from a record of another case, which may hold what a rare branch needs. */
  private borrowFromDonor(draft: Draft, file: number, row: number): void {
    const { random } = this;
    const other = random.pick(this.donor()?.files[file] ?? []);
    const start = this.cellIn(draft, file, row)?.domain.slot.offset;
    if (!other || start === undefined || other.layout !== draft.rows(file)[row]?.layout) return;
    const fields = this.space.fieldsOf(file, other.layout).filter(({ slot }) => slot.offset >= start);
    const last = fields[random.below(random.pick([1, Math.min(4, fields.length), fields.length]))]?.slot;
    if (last) draft.patch(file, row, start, other.bytes.subarray(start, last.offset + last.size));
  }

  private borrowLinked(draft: Draft, file: number, row: number): void {
    const cell = this.cellIn(draft, file, row);
    const source = cell && this.random.pick(draft.cells(({ slot }) => slot.link === cell.domain.slot.link));
    if (cell && source) draft.copy(source, cell);
  }

  private borrowNumber(draft: Draft, file: number, row: number): void {
    const cell = this.random.pick(draft.cellsOf(file, row).filter(({ domain }) => domain.range));
    const source = cell && this.random.pick(draft.cells(({ range }) => range?.scale === cell.domain.range?.scale));
    if (cell && source && draft.copy(source, cell) && this.random.chance(0.4)) {
      draft.set(cell, this.space.values.near(cell.domain, draft.get(cell)));
    }
  }

  private borrowFromNeighbour(draft: Draft, file: number, row: number): void {
    const cell = this.cellIn(draft, file, row);
    const other = row + this.random.pick([-1, -1, 1, -2]);
    if (cell && draft.rows(file)[other]) draft.copy({ ...cell, row: other }, cell);
  }

  /** Gives a record the keys of another, in its own file or any. */
  private joinKeys(
    draft: Draft,
    file: number,
    row: number,
    otherFile = this.random.pick(this.space.inputs) ?? file,
    otherRow = this.random.below(draft.rows(otherFile).length),
  ): void {
    const sources = draft.cellsOf(otherFile, otherRow);
    for (const cell of draft.cellsOf(file, row)) {
      const { link, offset } = cell.domain.slot;
      const isTwin = ({ domain: { slot } }: Cell): boolean =>
        slot.link === link && (otherFile !== file || slot.offset === offset);
      const source = this.keys.has(link) ? sources.find(isTwin) : undefined;
      if (source) draft.copy(source, cell);
    }
  }

  private twinsOf(draft: Draft, cell: Cell): Cell[] {
    const value = draft.get(cell);
    const number = cell.domain.toNumber(value);
    return draft
      .cells(({ slot }) => slot.link === cell.domain.slot.link)
      .filter((other) =>
        number === undefined ? draft.get(other).equals(value) : other.domain.toNumber(draft.get(other)) === number,
      );
  }

  /** Changes a value in every field that shares it, so that the records still join. */
  private renameEverywhere(draft: Draft, file: number, row: number): void {
    const cell = this.cellIn(draft, file, row);
    const twins = cell ? this.twinsOf(draft, cell) : [];
    if (cell && draft.set(cell, this.space.values.varied(cell.domain)))
      for (const twin of twins) draft.copy(cell, twin);
  }

  /** Copies every record that has one key, in all files, under a new key: a second group that does as the first. */
  private cloneGroup(draft: Draft, file: number, row: number): void {
    const { values } = this.space;
    const cell = this.random.pick(draft.cellsOf(file, row).filter(({ domain }) => this.keys.has(domain.slot.link)));
    const twins = cell ? this.twinsOf(draft, cell) : [];
    if (!cell || twins.length > USUAL_ROWS) return;
    const value = this.random.chance(0.5) ? values.near(cell.domain, draft.get(cell)) : values.typical(cell.domain);
    const originals = twins.map((twin) => draft.rows(twin.file)[twin.row]);
    if (draft.set(cell, value)) for (const twin of twins) draft.copy(cell, twin);
    twins.forEach((twin, index) => {
      const original = originals[index];
      if (!original || (twins[index - 1]?.row === twin.row && twins[index - 1]?.file === twin.file)) return;
      const added = draft.editRows(twin.file).push(original) - 1;
      if (this.random.chance(0.3)) this.redraw(draft, twin.file, added);
    });
  }

  /** Writes a date over fields that lie side by side, as year, month and day often do. */
  private writeDate(draft: Draft, file: number, row: number): void {
    const start = this.random.pick(
      draft
        .cellsOf(file, row)
        .filter(({ domain: { slot } }) => slot.type.kind === 'zoned' && [2, 4, 6].includes(slot.size)),
    );
    if (!start) return;
    const { offset, size } = start.domain.slot;
    draft.patch(file, row, offset, Buffer.from(drawDate(this.random, size === 2 ? 'yymmdd' : 'yyyymmdd', false)));
  }

  private longRun(): number {
    const { random } = this;
    const count = random.chance(0.3) ? random.pick(this.counts) : undefined;
    if (count && (count <= 130 || random.chance(0.1))) return count + random.between(-2, 1);
    return random.chance(0.03) ? random.between(60, 260) : random.between(4, 30);
  }

  /** Repeats a record or a few, as they are or with one field changed in each copy. */
  private repeat(draft: Draft, file: number, row: number, wanted: number): void {
    const { random, space } = this;
    const rows = draft.editRows(file);
    if ((rows.length > USUAL_ROWS && random.chance(0.8)) || rows.length >= space.mostRows(file)) return;
    const times = Math.min(wanted, space.mostRows(file));
    const block = rows.slice(row, row + (times > 30 ? 1 : random.pick([1, 1, 1, 2, 3])));
    const varying = lastKeyCell(draft, file, row) ?? (random.chance(0.6) ? this.cellIn(draft, file, row) : undefined);
    rows.splice(row + block.length, 0, ...Array.from({ length: times }, () => block).flat());
    for (let copy = row + block.length; varying && copy < row + block.length * (times + 1); copy += 1) {
      if (rows[copy]?.layout === block[0]?.layout)
        draft.set({ ...varying, row: copy }, space.values.typical(varying.domain));
    }
  }

  private freshRow(file: number): Row {
    const { random, space } = this;
    const wildness = random.pick([0.1, 0.3, 0.8]);
    return space.makeRow(file, space.pickLayout(file), (domain) =>
      random.chance(wildness) ? space.values.varied(domain) : space.values.typical(domain),
    );
  }

  /** Adds a record, often to the group of its neighbour, so that what the one leaves behind meets the other. */
  private insert(draft: Draft, file: number, row: number, record: Row | undefined): void {
    const { random } = this;
    if (!record || (draft.rows(file).length > USUAL_ROWS && random.chance(0.5))) return;
    const at = Math.min(row + random.below(2), draft.rows(file).length);
    draft.editRows(file).splice(at, 0, record);
    const { keys = [], unique } = this.space.model.files[file] ?? {};
    if (random.chance(0.3)) return;
    if (keys.length > 0 || unique || random.chance(0.3)) this.joinKeys(draft, file, at);
    else this.joinKeys(draft, file, at, file, at === row ? at + 1 : row);
  }

  private splice(draft: Draft): void {
    const other = this.donor();
    const inMiddle = this.random.chance(0.3);
    for (const file of this.space.inputs) {
      const [rows, added] = [draft.editRows(file), other?.files[file] ?? []];
      if (rows.length + added.length <= 2 * USUAL_ROWS)
        rows.splice(inMiddle ? this.random.below(rows.length + 1) : rows.length, 0, ...added);
    }
  }

  private move(draft: Draft, file: number, row: number): void {
    const rows = draft.editRows(file);
    rows.splice(this.random.below(rows.length), 0, ...rows.splice(row, 1));
  }

  private resize(draft: Draft, file: number, row: number): void {
    const { space } = this;
    const record = draft.rows(file)[row];
    const form = record && space.model.files[file]?.layouts[record.layout]?.form;
    if (record && form !== undefined)
      draft.editRows(file)[row] = space.recast(file, record.bytes, space.pickLayout(file, [form]));
  }
}

// A port's total is often wider than the COBOL's. That shows only in a batch that balances after its total has overflowed,
// and such a batch needs several large records and a trailer that agrees with them all.
import type { Case, Row } from '../../contracts/case.js';
import { placeOfRecord, type TraceEvent } from '../../contracts/feedback.js';
import type { ProgramModel, Site } from '../../contracts/program-model.js';
import { absolute, type Decimal, powerOfTen } from '../../records/decimal.js';
import { MAX_ROWS } from '../case-space.js';
import { dialsOfCell, withDialAt } from '../dials.js';
import { Draft } from '../draft.js';
import { type Addition, copiesOf, recordTaking, withAddition } from './additions.js';
import type { GateMeans } from './behind-gate.js';
import { PathMender } from './mend-path.js';
import { measure, type Path } from './path.js';

const PAIR = 2;
/** A total of unique keys falls a little short. */
const MARGIN = 1.02;
/** The rest of the batch must fit beside them. */
const MAX_COPIES = MAX_ROWS - 64;
const TEXT_DIVISORS = [1n, 10n, 100n, 1000n, 10_000n];
const MAX_ENLARGED = 48;
const MAX_MENDED = 2;
const TRIES = 5;
const ENOUGH = 2;

/** A test of whether a total equals another item. */
export interface TotalCheck {
  readonly site: number;
  /** The branch that follows if it does. */
  readonly balanced: number;
  /** The branches that add to the total. */
  readonly summing: readonly number[];
}

export function totalChecks({
  sites,
  branch_places = [],
}: Pick<ProgramModel, 'sites' | 'branch_places'>): TotalCheck[] {
  return sites.flatMap(({ kind, arm, holds = [], sources = [] }, site) => {
    const testsEquality = kind === 'comparison' && holds.includes(1) === holds.includes(-1);
    if (!testsEquality || arm === undefined || sources.includes(null)) return [];
    const otherwise = branch_places.findLastIndex(({ first }) => first === branch_places[arm]?.first);
    const balanced = holds.includes(0) ? arm : otherwise;
    return sources.flatMap((source) => (source?.summed_in ? [{ site, balanced, summing: source.summed_in }] : []));
  });
}

/** How many copies of a record take a result past its picture, if a pair of them gives this value. */
function copiesToOverflow(site: Site | undefined, ofPair: Decimal | undefined): number {
  if (site?.kind !== 'result' || !ofPair || ofPair.value === 0n) return Number.POSITIVE_INFINITY;
  const limit = powerOfTen(Math.max(0, site.integer_digits + ofPair.scale));
  const exact = Number((BigInt(PAIR) * limit) / absolute(ofPair.value));
  return Math.max(PAIR, Math.floor(exact * MARGIN) + 1);
}

/** Copies of a record that adds to a total, and where they go in a batch. */
type Addend = Omit<Addition, 'rows'> & { readonly record: Row };

/** What the program saw in a batch with two copies of a record. */
interface Pair {
  readonly addend: Addend;
  readonly events: readonly TraceEvent[];
}

/** Makes batches that still balance after a total has overflowed. */
export class TotalFiller {
  private readonly mender: PathMender;

  /** `start` is a small case that balances. */
  constructor(
    private readonly means: Omit<GateMeans, 'purpose'>,
    private readonly check: TotalCheck,
    private readonly start: Path,
  ) {
    this.mender = new PathMender(means.space, means.steerer, means.follow);
  }

  /** A record of another case that adds to the total. It goes before the record that checks it. */
  private async findAddend(): Promise<Addend | undefined> {
    const { space, frontier, follow } = this.means;
    const branch = space.random.pick(this.check.summing.filter((one) => frontier.takerOf(one))) ?? -1;
    const taker = frontier.anyTakerOf(branch);
    const [donor] = taker ? await follow([taker]) : [];
    // No test leads to the NOT AT END of a READ, and there any record that gives a result will do.
    const result = space.random.pick(
      donor?.run.events.filter(({ site }) => space.model.sites[site]?.kind === 'result') ?? [],
    );
    const from = donor && (placeOfRecord(recordTaking(donor, branch)) ?? placeOfRecord(result?.record ?? -1));
    const record = from && donor.input.files[from.file]?.[from.row];
    if (!record) return undefined;
    const { file } = from;
    const trailer = placeOfRecord(recordTaking(this.start, this.check.balanced));
    const fromEnd = trailer?.file === file ? (this.start.input.files[file]?.length ?? 0) - trailer.row : 0;
    return { file, record, fromEnd };
  }

  private batchWith({ record, ...place }: Addend, copies: number): Case {
    const { space } = this.means;
    return withAddition(space, this.start.input, { ...place, rows: copiesOf(space, place.file, record, copies) });
  }

  /** The record with each of its numbers as nines, in several lengths. Text does not show how many digits are read. */
  private enlarged(addend: Addend): Addend[] {
    const { space } = this.means;
    const { file } = addend;
    const batch = this.batchWith(addend, 1);
    const row = batch.files[file]?.findIndex(({ bytes }) => bytes.equals(addend.record.bytes)) ?? -1;
    const draft = new Draft(space, batch);
    const dials = draft.cellsOf(file, row).flatMap((cell) => (cell.domain.listed ? [] : dialsOfCell(draft, cell)));
    const records = dials.flatMap((dial) => {
      const sizes = dial.cell.domain.slot.grammar ? TEXT_DIVISORS : [1n];
      return sizes.flatMap((divisor) => withDialAt(space, batch, dial, dial.max / divisor)?.files[file]?.[row] ?? []);
    });
    return space.random.sample(records, MAX_ENLARGED).map((record) => ({ ...addend, record }));
  }

  /** The sites whose result is an operand of the check. One of them adds to the total. */
  private sitesOfTotal({ run }: Path): Set<number> {
    const checked = run.events.findLast(({ site }) => site === this.check.site)?.values ?? [];
    const operands = checked.flatMap((one) => (one.kind === 'number' && one.value !== 0n ? [one.value] : []));
    const isTotal = ({ site, values: [value] }: TraceEvent): boolean =>
      this.means.space.model.sites[site]?.kind === 'result' &&
      value?.kind === 'number' &&
      operands.includes(value.value);
    return new Set(run.events.filter(isTotal).map(({ site }) => site));
  }

  private async balanced(batch: Case): Promise<Path | undefined> {
    const [changed] = await this.means.follow([batch]);
    const path = changed && (await this.mender.rebalance(this.start, changed, this.check.balanced));
    return path?.run.doubt ? undefined : path;
  }

  /** A batch that balances after the result of a site has overflowed, with as few copies of a record as can be. */
  private async overflowAt(site: number, pairs: readonly Pair[]): Promise<Path | undefined> {
    const own = this.means.space.model.sites[site];
    const plans = pairs.map(({ addend, events }) => {
      const last = events.findLast((event) => event.site === site);
      return { addend, copies: copiesToOverflow(own, measure(last)) };
    });
    const possible = plans.filter(({ copies }) => copies <= MAX_COPIES).sort((a, b) => a.copies - b.copies);
    for (const { addend, copies } of possible.slice(0, MAX_MENDED)) {
      const path = await this.balanced(this.batchWith(addend, copies));
      if (path?.run.events.some((event) => event.site === site && event.sign > 0)) return path;
    }
    return undefined;
  }

  private async overflowWith(addend: Addend): Promise<Path[]> {
    const plain = await this.balanced(this.batchWith(addend, PAIR));
    if (!plain) return [];
    if (plain.run.events.some(({ site, wrapped }) => site === this.check.site && wrapped)) return [plain];
    const addends = [addend, ...this.enlarged(addend)];
    const paths = await this.means.follow(addends.map((one) => this.batchWith(one, PAIR)));
    const pairs = addends.flatMap((one, at) => {
      const run = paths[at]?.run;
      return run && !run.doubt ? [{ addend: one, events: run.events }] : [];
    });
    const found: (Path | undefined)[] = [];
    for (const site of this.sitesOfTotal(plain)) found.push(await this.overflowAt(site, pairs));
    return found.filter((path) => path !== undefined);
  }

  async fill(): Promise<Case[]> {
    const cases: Case[] = [];
    for (let tries = 0; tries < TRIES && cases.length < ENOUGH; tries += 1) {
      const addend = await this.findAddend();
      if (addend) cases.push(...(await this.overflowWith(addend)).map(({ input }) => input));
    }
    return cases;
  }
}

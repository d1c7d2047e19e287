// A port's total is often wider than the COBOL's. That shows only in a batch that balances after its total has overflowed,
// and such a batch needs several large records and a trailer that agrees with them all.
import { type Case, type Row, withFiles } from '../../contracts/case.js';
import { placeOfRecord, type TraceEvent } from '../../contracts/feedback.js';
import type { ProgramModel, Site } from '../../contracts/program-model.js';
import { absolute, type Decimal, powerOfTen } from '../../records/decimal.js';
import { dialsOfCell, withDialAt } from '../dials.js';
import { Draft } from '../draft.js';
import type { BalancedGrowth } from '../volume/growth.js';
import { type Addition, addendOf, copiesOf, recordTaking } from './additions.js';
import type { GateMeans } from './behind-gate.js';
import { PathMender } from './mend-path.js';
import { type Follow, measure, type Path } from './path.js';

const PAIR = 2;
const TRIAL_COPIES = 7;
/** A total of unique keys falls a little short. */
const MARGIN = 1.02;
/** The rest of the batch must fit beside the copies. */
const OTHER_ROWS = 64;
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

/** With this many copies of an addend, the result of a site overflows. */
interface Plan {
  readonly site: number;
  readonly addend: Addend;
  readonly copies: number;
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
    const addend = await addendOf(this.means, this.check.summing);
    if (!addend) return undefined;
    const { file, record } = addend;
    const trailer = placeOfRecord(recordTaking(this.start, this.check.balanced));
    const fromEnd = trailer?.file === file ? (this.start.input.files[file]?.length ?? 0) - trailer.row : 0;
    return { file, record, fromEnd };
  }

  private batchWith({ record, file, fromEnd }: Addend, copies: number): Case {
    const { space } = this.means;
    const { input } = this.start;
    const rows = input.files[file] ?? [];
    const at = Math.max(0, rows.length - fromEnd);
    const all = [...rows.slice(0, at), ...copiesOf(space, file, record, copies), ...rows.slice(at)];
    return withFiles(input, space.join(input.files.with(file, space.arrange(file, all)), false));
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

  /** The ways to make the result of a site overflow, that with the fewest copies of a record first. */
  private plansFor(site: number, pairs: readonly Pair[]): Plan[] {
    const own = this.means.space.model.sites[site];
    const plans = pairs.map(({ addend, events }) => {
      const last = events.findLast((event) => event.site === site);
      return { site, addend, copies: copiesToOverflow(own, measure(last)) };
    });
    return plans.filter(({ copies }) => Number.isFinite(copies)).sort((a, b) => a.copies - b.copies);
  }

  /** For each site that adds to the total, its plans. `plain` balances with a pair of the addend. */
  private async plansWith(addend: Addend, plain: Path): Promise<Plan[][]> {
    const addends = [addend, ...this.enlarged(addend)];
    const paths = await this.means.follow(addends.map((one) => this.batchWith(one, PAIR)));
    const pairs = addends.flatMap((one, at) => {
      const run = paths[at]?.run;
      return run && !run.doubt ? [{ addend: one, events: run.events }] : [];
    });
    return [...this.sitesOfTotal(plain)].map((site) => this.plansFor(site, pairs));
  }

  /** A batch that balances after it has overflowed, by the first of these plans that works. */
  private async overflowBy(plans: readonly Plan[]): Promise<Path | undefined> {
    const fits = ({ addend, copies }: Plan): boolean => copies <= this.means.space.mostRows(addend.file) - OTHER_ROWS;
    for (const { site, addend, copies } of plans.filter(fits).slice(0, MAX_MENDED)) {
      const path = await this.balanced(this.batchWith(addend, copies));
      if (path?.run.events.some((event) => event.site === site && event.sign > 0)) return path;
    }
    return undefined;
  }

  private async overflowWith(addend: Addend): Promise<Path[]> {
    const plain = await this.balanced(this.batchWith(addend, PAIR));
    if (!plain) return [];
    if (plain.run.events.some(({ site, wrapped }) => site === this.check.site && wrapped)) return [plain];
    const found: (Path | undefined)[] = [];
    for (const plans of await this.plansWith(addend, plain)) found.push(await this.overflowBy(plans));
    return found.filter((path) => path !== undefined);
  }

  /** Batches of the search's own size. */
  async fill(): Promise<Case[]> {
    const cases: Case[] = [];
    for (let tries = 0; tries < TRIES && cases.length < ENOUGH; tries += 1) {
      const addend = await this.findAddend();
      if (addend) cases.push(...(await this.overflowWith(addend)).map(({ input }) => input));
    }
    return cases;
  }

  private growthOf({ addend, copies: overflowsAt }: Plan, follow: Follow): BalancedGrowth {
    const { space, steerer } = this.means;
    const mender = new PathMender(space, steerer, follow);
    const caseOf = async (copies: number): Promise<Case | undefined> => {
      const [changed] = await follow([this.batchWith(addend, copies)]);
      const path = changed && (await mender.rebalanceLarge(this.start, changed, this.check.balanced));
      return path?.input;
    };
    return { file: addend.file, overflowsAt, caseOf };
  }

  /** How to make larger ones, with the largest amounts that still balance. `followLarge` must not keep its cases. */
  async growths(followLarge: Follow): Promise<BalancedGrowth[]> {
    const found: BalancedGrowth[] = [];
    for (let tries = 0; tries < TRIES && found.length === 0; tries += 1) {
      const addend = await this.findAddend();
      const plain = addend && (await this.balanced(this.batchWith(addend, PAIR)));
      for (const plans of plain ? await this.plansWith(addend, plain) : []) {
        for (const growth of plans.slice(0, MAX_MENDED).map((plan) => this.growthOf(plan, followLarge))) {
          if (!(await growth.caseOf(TRIAL_COPIES))) continue;
          found.push(growth);
          break;
        }
      }
    }
    return found;
  }
}

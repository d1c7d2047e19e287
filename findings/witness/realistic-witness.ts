import type { Case } from '../../contracts/case.js';
import type { Finding } from '../../contracts/evidence.js';
import { withoutSubscripts } from '../../contracts/field.js';
import { absolute, powerOfTen } from '../../records/decimal.js';
import { formatDecimal } from '../../records/number.js';
import type { CaseSpace } from '../../search/case-space.js';
import { drawDate } from '../../search/dates.js';
import type { Domain } from '../../search/domain.js';
import { type Cell, Draft } from '../../search/draft.js';
import { valueFrom } from '../../search/groups/field-value.js';
import { groupBy } from '../../system/group-by.js';
import { costOf } from '../case-size.js';
import type { Shown, TrialBench } from '../trial-bench.js';
import type { OrdinaryValues } from './ordinary-values.js';

/** How many values are tried for one field, and how many cases with all of them drawn anew. */
const TRIES = {
  files: { single: 12, joint: 300 },
  tables: { single: 4, joint: 30 },
  process: { single: 1, joint: 0 },
};
const MAX_FIELDS = 16;
/** Of the cases that have the symptom, so many are checked for having its cause too. */
const MAX_CHECKED = 3;

export interface Sought {
  hasSymptom(shown: Shown): boolean;
  /** Other values can turn a case into one of another defect with the same symptom. */
  hasCause(shown: Shown): Promise<boolean>;
}

export interface Witness {
  readonly shown: Shown;
  /** The bounds within which no case showed it, if it needs a value near the limit of a picture. */
  readonly bounds?: Finding['only_beyond'];
}

const nameOf = ({ domain }: Cell): string => withoutSubscripts(domain.slot.name);

/** Looks for a case of a defect that everyday data could hold. */
export class WitnessFinder {
  constructor(
    private readonly bench: TrialBench,
    private readonly space: CaseSpace,
    private readonly ordinary: OrdinaryValues,
  ) {}

  private triesFor(input: Case): { single: number; joint: number } {
    const hosted = this.space.model.database ? TRIES.tables : TRIES.files;
    const { single, joint } = this.bench.runMode === 'process' ? TRIES.process : hosted;
    return { single: Math.ceil(single / costOf(input)), joint: Math.floor(joint / costOf(input)) };
  }

  private unusualIn({ trial }: Shown): Cell[] {
    const draft = new Draft(this.space, trial.input);
    return draft.cells(() => true).filter((cell) => !this.ordinary.has(cell.domain, draft.get(cell)));
  }

  /** Round numbers come to exactly half a cent far more often than others do. */
  private draw(domain: Domain, isRound = false): Buffer | undefined {
    const { random } = this.space;
    const pattern = this.ordinary.datePattern(domain);
    if (pattern) return valueFrom(domain, drawDate(random, pattern, true));
    const most = this.ordinary.most(domain) ?? domain.range?.max ?? 0n;
    const size = String(most).length;
    const unit = powerOfTen(random.between(Math.min(size - 1, Math.max(0, (domain.range?.scale ?? 0) - 1)), size - 1));
    const round = (BigInt(random.between(1, 99)) * unit) % (most + 1n);
    const any = random.digits(random.between(1, size)) % (most + 1n);
    return domain.fromNumber(isRound ? round : random.pick([most, any, round]));
  }

  /** The same digits, without the last of them or without the first. The latter keeps a half cent. */
  private smaller({ domain }: Cell, bytes: Buffer): (Buffer | undefined)[] {
    const most = this.ordinary.most(domain);
    const value = domain.toNumber(bytes);
    if (most === undefined || value === undefined) return [];
    const kept = String(most + 1n).length - 1;
    const shifted = value / powerOfTen(String(absolute(value)).length - kept);
    const all = [shifted / 100n, shifted, value % powerOfTen(kept), value < 0n ? -most : most];
    return all.map((one) => domain.fromNumber(one));
  }

  private async firstShowing(cases: readonly Case[], sought: Sought): Promise<Shown | undefined> {
    const showing = (await this.bench.tryAll(cases)).filter(sought.hasSymptom);
    for (const shown of showing.slice(0, MAX_CHECKED)) if (await sought.hasCause(shown)) return shown;
    return undefined;
  }

  /** Fields with one value may need to be equal, so they change together. */
  private async lowerEach(start: Shown, sought: Sought): Promise<Shown> {
    let best = start;
    const first = new Draft(this.space, start.trial.input);
    const numberIn = (cell: Cell): string => String(cell.domain.toNumber(first.get(cell)) ?? first.get(cell));
    const groups = [...groupBy(this.unusualIn(start), (cell) => [numberIn(cell)]).values()];
    const singles = groups.filter((cells) => cells.length > 1).flatMap((cells) => cells.map((cell) => [cell]));
    for (const cells of [...groups, ...singles].slice(0, MAX_FIELDS)) {
      const [lead] = cells as [Cell];
      const { input } = best.trial;
      const now = new Draft(this.space, input).get(lead);
      if (this.ordinary.has(lead.domain, now)) continue;
      const { single } = this.triesFor(input);
      const values = [...this.smaller(lead, now), ...Array.from({ length: single }, () => this.draw(lead.domain))];
      const cases = values.slice(0, single).flatMap((value) => {
        const draft = new Draft(this.space, input);
        if (!value || !this.ordinary.has(lead.domain, value) || !draft.set(lead, value)) return [];
        for (const other of cells.slice(1)) draft.copy(lead, other);
        return [draft.finish()];
      });
      best = (await this.firstShowing(cases, sought)) ?? best;
    }
    return best;
  }

  /** Cases in which the `lowered` fields are ordinary, and each other amount is kept or given by `other`. */
  private redrawn({ trial }: Shown, lowered: readonly Cell[], other?: (domain: Domain) => Buffer | undefined): Case[] {
    const { random } = this.space;
    const names = new Set(lowered.map(nameOf));
    return Array.from({ length: this.triesFor(trial.input).joint }).flatMap(() => {
      const draft = new Draft(this.space, trial.input);
      const isRound = !other && random.chance(0.6);
      const amounts = draft.cells((domain) => this.ordinary.most(domain) !== undefined);
      const changes = (cell: Cell): boolean =>
        isRound ? cell.domain.toNumber(draft.get(cell)) !== 0n : random.chance(0.5);
      for (const cell of amounts.filter((one) => !names.has(nameOf(one)) && changes(one)))
        draft.set(cell, other?.(cell.domain) ?? this.draw(cell.domain, isRound));
      for (const cell of lowered) draft.set(cell, this.draw(cell.domain, isRound));
      const [from, to] = random.sample(amounts, 2);
      if (from && to && random.chance(0.3)) draft.copy(from, to);
      const isUnusual = (cell: Cell): boolean => !this.ordinary.has(cell.domain, draft.get(cell));
      return [...lowered, ...(other ? [] : amounts)].some(isUnusual) ? [] : [draft.finish()];
    });
  }

  /** A case that was drawn anew has values that it does not need. */
  private plainest(start: Shown, { hasSymptom }: Sought): Promise<Shown> {
    const most = this.unusualIn(start).length;
    return this.bench.shrink(start, (shown) => hasSymptom(shown) && this.unusualIn(shown).length <= most, 'values too');
  }

  private boundsOf(cells: readonly Cell[]): NonNullable<Witness['bounds']> {
    const byName = new Map(cells.map((cell) => [nameOf(cell), cell.domain]));
    return [...byName].flatMap(([field, domain]) => {
      const most = this.ordinary.most(domain);
      if (most === undefined || !domain.range) return [];
      const { min, scale } = domain.range;
      const least = min < -most ? formatDecimal(-most, scale) : domain.slot.rule?.min;
      return [{ field, min: least, max: formatDecimal(most, scale) }];
    });
  }

  /** Other large values may bring the defect as well, and the bounds must then cover them too. */
  private async bound(start: Shown, nearby: readonly Shown[], sought: Sought): Promise<Witness> {
    const needed = this.unusualIn(start).filter(({ domain }) => this.ordinary.most(domain) !== undefined);
    const large = this.redrawn(start, needed, (domain) => domain.fromNumber(domain.range?.max ?? 0n));
    for (const shown of [...nearby, ...(await this.bench.tryAll(large))].filter(sought.hasSymptom)) {
      const unusual = this.unusualIn(shown).filter(({ domain }) => this.ordinary.most(domain) !== undefined);
      const names = new Set(needed.map(nameOf));
      if (unusual.some((cell) => names.has(nameOf(cell))) || !(await sought.hasCause(shown))) continue;
      if (unusual.length === 0) return { shown: await this.plainest(shown, sought) };
      needed.push(...unusual);
    }
    return { shown: start, bounds: this.boundsOf(needed) };
  }

  /** `mayNeedLimit` is false for a defect that is known not to rest on the size of a number. */
  async find(start: Shown, nearby: readonly Shown[], sought: Sought, mayNeedLimit: boolean): Promise<Witness> {
    const lowered = await this.lowerEach(start, sought);
    const unusual = this.unusualIn(lowered);
    if (unusual.length === 0) return { shown: lowered };
    const cases = this.redrawn(lowered, unusual);
    const realistic = await this.firstShowing(cases, sought);
    if (realistic) return { shown: await this.plainest(realistic, sought) };
    const needsAmount = unusual.some(({ domain }) => this.ordinary.most(domain) !== undefined);
    // With no cases tried, nothing can be said of ordinary values.
    return mayNeedLimit && needsAmount && cases.length > 0 ? this.bound(lowered, nearby, sought) : { shown: lowered };
  }
}

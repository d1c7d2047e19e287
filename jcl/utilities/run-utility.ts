import type { JobStep, StepEnding } from '../../contracts/job.js';
import type { Job } from '../../contracts/program-model.js';
import type { OrderDialect } from '../../records/collation.js';
import { ByteCodes, CodeTables, partAt } from '../bytes/byte-kinds.js';
import { DatasetClaims } from '../bytes/dataset-claims.js';
import { type Describer, describerOf } from '../bytes/describe-bytes.js';
import type { JobRun } from '../job-run.js';
import { openUtility } from './open-utility.js';
import type { SortListener, StepFiles, Utility, UtilityContext } from './utility.js';

type Trial = Pick<UtilityContext, 'codes' | 'reversesTies' | 'note' | 'listener' | 'clock'>;

/** The steps of a job that run a utility. */
export class UtilitySteps {
  private readonly utilities: (Utility | undefined)[];
  private readonly claims: DatasetClaims;
  private readonly describers = new Map<string, Describer>();
  private readonly tables: CodeTables;
  /** Between them, they reverse every order that a character beyond ASCII decides. */
  private readonly otherPages: readonly CodeTables[];

  constructor(
    private readonly job: Job,
    dialect: OrderDialect,
  ) {
    this.utilities = job.steps.map(({ utility, dds }) => {
      const names = dds.map(({ name }) => name);
      return utility && openUtility(utility, names);
    });
    this.claims = new DatasetClaims(job, this.utilities);
    this.tables = new CodeTables(dialect);
    this.otherPages =
      dialect.collation === 'ebcdic' ? [new CodeTables(dialect, 'low'), new CodeTables(dialect, 'high')] : [];
  }

  private describer(step: JobStep, dd: string): Describer {
    const name = `${step.name} ${dd}`;
    const describer = this.describers.get(name) ?? describerOf(this.claims.of(step, dd));
    this.describers.set(name, describer);
    return describer;
  }

  /** A keyed dataset is read and left in the order of its keys, whatever order a port wrote it in. */
  private filesOf(step: JobStep, run: JobRun, { codes, note }: Trial): StepFiles {
    const plain = run.filesOf(step);
    const describe = (dd: string): Describer => this.describer(step, dd);
    const keyOf: StepFiles['keyOf'] = (dd, record) =>
      partAt(describe(dd)(record), plain.format(dd).key ?? { offset: 0, size: 0 }, 0x20);
    const inOrder = (dd: string, records: readonly Buffer[]): readonly Buffer[] => {
      if (!plain.format(dd).key || records.length < 2) return records;
      if (this.tables.dialect.collation === 'ebcdic') note('utility-order');
      const keyed = records.map((record) => ({ record, key: codes.ordered(keyOf(dd, record)) }));
      return keyed.sort((a, b) => Buffer.compare(a.key, b.key)).map(({ record }) => record);
    };
    return {
      ...plain,
      describe,
      keyOf,
      read: (dd) => inOrder(dd, plain.read(dd)),
      write: (dd, records) => plain.write(dd, inOrder(dd, records)),
    };
  }

  private attempt(index: number, step: JobStep, run: JobRun, trial: Trial): StepEnding {
    const { whole, steps } = this.job;
    const isCodeUsed = whole || steps.slice(index + 1).some(({ when }) => when.conditions.length > 0);
    const context = { ...trial, whole, isCodeUsed };
    return this.utilities[index]?.run(this.filesOf(step, run, trial), context) ?? { outcome: 'normal', code: 0 };
  }

  /** What is not known is guessed. The step is then run on the contrary guess too, and is in doubt if that matters. */
  run(index: number, step: JobStep, run: JobRun, clock: string, listener?: SortListener): StepEnding {
    const before = run.copy();
    const codes = new ByteCodes(this.tables);
    const noted = new Set<string>();
    const ending = this.attempt(index, step, run, {
      codes,
      clock,
      listener,
      reversesTies: false,
      note: (id) => noted.add(id),
    });
    const matters = (contrary: ByteCodes, reversesTies = false): boolean => {
      const other = before.copy();
      const trial = { codes: contrary, clock, reversesTies, note: () => {} };
      const { outcome, code } = this.attempt(index, step, other, trial);
      return outcome !== ending.outcome || code !== ending.code || !other.holdsSameAs(run);
    };
    if (codes.hasGuessed && matters(new ByteCodes(this.tables, true))) noted.add('unknown-layout');
    if (codes.hasLeftAscii && this.otherPages.some((tables) => matters(new ByteCodes(tables))))
      noted.add('order-beyond-ascii');
    // Step by step, both sides are handed one order, and it is one that DFSORT may give.
    if (this.job.whole && this.utilities[index]?.mayReorderTies && matters(new ByteCodes(this.tables), true))
      noted.add('sort-noequals');
    for (const id of noted) run.note(id);
    return ending;
  }
}

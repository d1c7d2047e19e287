import type { Case, Row } from '../contracts/case.js';
import type { ProbedRun } from '../contracts/feedback.js';
import { AIDS, OWN_FIELDS, REPLIES, REQUESTS } from '../contracts/online.js';
import type { CaseRunner } from './case-runner.js';
import type { CaseSpace } from './case-space.js';
import type { Domain } from './domain.js';
import { everyPrefix, typedValues } from './typed-values.js';

const WALKS_A_FIELD = 3;
const TRIES_A_FIELD = 3;
/** A walk of this many fields has found a form whose checks hide one another. */
const LONG_WALK = 3;
const OUTPUTS = { outputs: true } as const;

/**
 * Fills in a form as its user would. A program puts the cursor on the first field that it refuses, so that field is typed
 * again until the cursor moves on. Chance alone seldom gets dozens of fields right at once.
 */
export class FormFiller {
  private readonly requests: number;
  private readonly replies: number;
  private readonly fields: readonly Domain[];
  private readonly walks = new Map<Domain, number>();

  constructor(private readonly space: CaseSpace) {
    this.requests = space.model.files.findIndex(({ dd }) => dd === REQUESTS);
    this.replies = space.model.files.findIndex(({ dd }) => dd === REPLIES);
    this.fields = space.fieldsOf(this.requests, 0).filter(({ slot }) => slot.typed);
  }

  private cursorOf(run: ProbedRun | undefined): Domain | undefined {
    const layout = this.space.model.files[this.replies]?.written_layouts[0];
    const { offset = 0, size = 0 } = layout?.fields.find(({ name }) => name === OWN_FIELDS.cursor) ?? {};
    const reply = run?.files[this.replies]?.records.at(-1);
    const name = reply?.toString('latin1', offset, offset + size).trimEnd();
    return this.fields.find(({ slot }) => slot.name === name);
  }

  /** The conversation with each of these values in a field of its last request. */
  private retyped(input: Case, domain: Domain, values = typedValues(this.space, domain)): Case[] {
    const rows = input.files[this.requests] ?? [];
    return values.map((value) => {
      const bytes = Buffer.from(rows.at(-1)?.bytes ?? '');
      value.copy(bytes, domain.slot.offset);
      return this.having(input, [...rows.slice(0, -1), { layout: 0, bytes }]);
    });
  }

  private having(input: Case, rows: Row[]): Case {
    return { ...input, files: input.files.with(this.requests, rows) };
  }

  /** A case in which the cursor has gone on to a field where it has not been, if typing into this one gives any. */
  private async step(
    runner: CaseRunner,
    input: Case,
    field: Domain,
    visited: ReadonlySet<Domain>,
  ): Promise<[Case, Domain] | Case> {
    let wentBack = input;
    const ways = Array.from({ length: TRIES_A_FIELD }, () => () => this.retyped(input, field));
    // The last two fields may each pass their own check, and fail one that they share.
    const pair = visited.size > 1 ? [...visited].slice(-2).reverse() : [];
    ways.push(...pair.map((one) => () => this.retyped(input, one, everyPrefix(this.space, one))));
    for (const way of ways) {
      if (runner.isLate()) break;
      const { valid } = await runner.attempt(way(), OUTPUTS);
      const moved = valid.filter(({ run }) => run.ending === 'normal' && this.cursorOf(run) !== field);
      for (const { input: next, run } of moved.sort(
        (a, b) => Number(Boolean(a.run.doubt)) - Number(Boolean(b.run.doubt)),
      )) {
        const cursor = this.cursorOf(run);
        if (cursor && !visited.has(cursor)) return [next, cursor];
        wentBack = next;
      }
    }
    return wentBack;
  }

  /** Goes on from a conversation with ENTER, if few walks have started where its cursor is. */
  async fill(runner: CaseRunner, start: Case): Promise<void> {
    const blank = this.space.makeRow(this.requests, 0, (domain) => this.space.values.plain(domain));
    const enter = { ...blank, bytes: Buffer.concat([Buffer.from(AIDS.get('ENTER') ?? ''), blank.bytes.subarray(1)]) };
    const rows = start.files[this.requests] ?? [];
    // A program may check only a form in which something has been changed.
    const starts = [start, this.having(start, [...rows, enter])];
    const runs = await runner.execute(starts, OUTPUTS);
    for (const [at, first] of starts.entries()) {
      const field = this.cursorOf(runs[at]);
      const walks = (field && this.walks.get(field)) ?? 0;
      if (!field || walks >= WALKS_A_FIELD) continue;
      this.walks.set(field, walks + 1);
      await this.walk(runner, first, field);
    }
  }

  private async walk(runner: CaseRunner, start: Case, first: Domain): Promise<void> {
    const visited = new Set<Domain>();
    let reached: [Case, Domain] | Case = [start, first];
    while (Array.isArray(reached)) {
      const [input, field]: [Case, Domain] = reached;
      visited.add(field);
      reached = await this.step(runner, input, field, visited);
    }
    if (visited.size < LONG_WALK) return;
    // These fields have had their turn. With all the others right, each now shows its own refusals.
    for (const field of visited) this.walks.set(field, (this.walks.get(field) ?? 0) + 1);
    for (const field of this.fields) await runner.attempt(this.retyped(reached, field));
  }
}

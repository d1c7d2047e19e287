import type { Case, Row } from '../contracts/case.js';
import { REQUESTS } from '../contracts/online.js';
import type { CaseRunner } from './case-runner.js';
import type { CaseSpace } from './case-space.js';
import type { Domain } from './domain.js';
import type { Draft } from './draft.js';
import { FormFiller } from './form-filler.js';
import { typedValues } from './typed-values.js';

/** A conversation that is longer seldom shows more. */
const MOST_REQUESTS = 24;
const TYPICAL_SHARE = 0.3;

/** Changes a conversation at a terminal as its user might: most often by going on with it. */
export class Typist {
  private readonly file: number;
  private readonly filler: FormFiller;
  /** For each map, the fields that can be typed into. */
  private readonly screens: Domain[][];

  constructor(private readonly space: CaseSpace) {
    const { files, online } = space.model;
    this.file = files.findIndex(({ dd }) => dd === REQUESTS);
    this.filler = new FormFiller(space);
    const fields = space.fieldsOf(this.file, 0);
    this.screens = (online?.maps ?? []).map((map) =>
      fields.filter(({ slot }) => map.fields.some(({ name }) => name === slot.name)),
    );
  }

  /** A key with nothing typed. */
  private key(): Row {
    const { space, file } = this;
    return space.makeRow(file, 0, (domain) =>
      domain.listed ? space.values.typical(domain) : space.values.plain(domain),
    );
  }

  /** What a field is given: a value that it meets elsewhere in the case, such as a key, or one of its own. */
  private type(draft: Draft, row: number, domain: Domain): void {
    const { random, values } = this.space;
    const cell = { file: this.file, row, domain };
    const twins = draft.cells(({ slot }) => slot.link === domain.slot.link).filter(({ file }) => file !== this.file);
    const twin = random.chance(0.7) ? random.pick(twins) : undefined;
    if (twin && draft.copy(twin, cell)) return;
    if (random.chance(TYPICAL_SHARE) && draft.set(cell, random.pick(typedValues(this.space, domain)))) return;
    draft.set(cell, (random.chance(0.5) && random.pick(domain.constants)) || values.varied(domain));
  }

  private typeSome(draft: Draft, row: number): void {
    const { random } = this.space;
    const fields = random.pick(this.screens) ?? [];
    for (const domain of random.sample(fields, random.pick([1, 1, 1, 2, 3, fields.length])))
      this.type(draft, row, domain);
  }

  /** The keys that the program names, which are listed more than once. */
  private get namedKeys(): Buffer[] {
    const listed = this.space.fieldsOf(this.file, 0)[0]?.listed ?? [];
    return listed.filter((key, at) => listed[at + 1]?.equals(key) && !listed[at - 1]?.equals(key));
  }

  /** Cuts each conversation that took a new branch after that request, and goes on from there with every such key. */
  async continueNew(runner: CaseRunner): Promise<void> {
    for (const [input, fresh] of [...runner.toContinue]) {
      runner.toContinue.delete(input);
      const all = (input.files[this.file] ?? []).slice(0, MOST_REQUESTS);
      const having = (rows: readonly Row[]): Case => ({ ...input, files: input.files.with(this.file, [...rows]) });
      const runs = await runner.execute(
        all.map((_, at) => having(all.slice(0, at + 1))),
        { features: false },
      );
      const end = runs.findLastIndex(({ branches }) => fresh.some((branch) => !branches.includes(branch))) + 2;
      const rows = all.slice(0, end);
      const typed = [this.key(), ...rows.slice(-1)];
      const next = this.namedKeys.flatMap((key) =>
        typed.map((row) => ({ ...row, bytes: Buffer.concat([key, row.bytes.subarray(1)]) })),
      );
      await runner.attempt([having(rows), ...next.map((row) => having([...rows, row]))]);
      await this.filler.fill(runner, having(rows));
    }
  }

  change(draft: Draft): void {
    const { random, values } = this.space;
    const rows = draft.editRows(this.file);
    const last = rows.at(-1);
    const way = random.below(rows.length >= MOST_REQUESTS || !last ? 3 : 10);
    if (!last) rows.push(this.key(), this.key());
    else if (way === 0) rows.splice(random.below(rows.length), 1);
    else if (way === 1) this.typeSome(draft, rows.length - 1);
    else if (way === 2) {
      const row = random.chance(0.7) ? rows.length - 1 : random.below(rows.length);
      for (const cell of draft.cellsOf(this.file, row))
        if (cell.domain.slot.typed && random.chance(0.7)) draft.set(cell, values.plain(cell.domain));
    } else if (way < 6) rows.push(...Array<Row>(random.pick([1, 1, 1, 2, 3])).fill(this.key()));
    else if (way < 9) this.typeSome(draft, rows.push(this.key()) - 1);
    // The same again, with another key: screens often ask to confirm.
    else rows.push({ ...last, bytes: Buffer.concat([this.key().bytes.subarray(0, 1), last.bytes.subarray(1)]) });
  }
}

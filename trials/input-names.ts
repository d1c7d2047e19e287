// The names in a port's input may be guessed, and a port that is given a wrong name differs wherever that field matters.
// So before a difference counts, each such field is changed, to see whether the port reacts to it as the COBOL does.

import type { GuessedInput } from '../compare/mappings/partner-log.js';
import { isSameRun } from '../compare/same-run.js';
import type { Case, Row } from '../contracts/case.js';
import { recordCount } from '../contracts/case.js';
import { withoutSubscripts } from '../contracts/field.js';
import { hasEnded, type PortRun } from '../contracts/observation.js';
import type { DataFile, ProgramModel, Slot } from '../contracts/program-model.js';
import { reason } from '../contracts/reason.js';
import { UserError } from '../contracts/user-error.js';
import { holdersOf, namedFields } from '../records/mappings/bind-fields.js';
import { bytesOf } from '../records/mappings/plain-value.js';
import type { Legacy, Port } from '../runners/sides.js';

const MAX_CASES = 40;
const MAX_RECORDS = 50;
/** How many other values a field is given in each case. */
const OTHER_VALUES = 3;
const MAX_NAMED = 12;

/** On how many changes the port must stay the same before it is taken not to read a field. */
const TRIES = { hosted: 12, process: 4 };

export interface NameTrial {
  readonly model: Pick<ProgramModel, 'files'>;
  readonly legacy: Pick<Legacy, 'probed'>;
  readonly port: Pick<Port, 'run' | 'runMode'>;
  /** Valid cases, those that tell most first. */
  readonly cases: readonly Case[];
  /** The case without what the port's mappings do not carry. */
  readonly blanked: (input: Case) => Case;
}

/** `untold` if no change makes the COBOL do anything else. */
type Reaction = 'reacts' | 'ignores' | 'untold';

function isSamePortRun(a: PortRun, b: PortRun): boolean {
  const hasSameFiles = a.files.every((file, at) => (file ? b.files[at]?.equals(file) : !b.files[at]));
  return a.ending === b.ending && a.status === b.status && a.stdout.equals(b.stdout) && hasSameFiles;
}

/** Changes fields of one input to values that they have in other records. */
class FieldChanger {
  private readonly rows: readonly Row[];
  private readonly cases: readonly Case[];

  constructor(
    private readonly trial: NameTrial,
    private readonly file: DataFile,
    private readonly index: number,
  ) {
    const isUsable = (input: Case): boolean =>
      Boolean(input.files[index]?.length) && !input.stale && recordCount(input) <= MAX_RECORDS;
    this.cases = trial.cases.filter(isUsable).slice(0, MAX_CASES).map(trial.blanked);
    this.rows = trial.cases.flatMap((input) => input.files[index]?.slice(0, MAX_RECORDS) ?? []);
  }

  /** The same case several times, each with other values in the first record of one layout. */
  private changed(input: Case, isChanged: (field: Slot) => boolean, turn: number): Case[] {
    return this.file.layouts.flatMap((layout, number) => {
      const fields = namedFields(layout.fields).filter(isChanged);
      const own = input.files[this.index] ?? [];
      const first = own.find((row) => row.layout === number);
      if (!first || fields.length === 0) return [];
      const valuesIn = ({ bytes }: Row): string => fields.map((field) => bytesOf(bytes, field).toString('hex')).join();
      const others = new Map(this.rows.filter((row) => row.layout === number).map((row) => [valuesIn(row), row]));
      others.delete(valuesIn(first));
      const all = [...others.values()];
      const start = (turn * OTHER_VALUES) % Math.max(1, all.length);
      return [...all.slice(start), ...all.slice(0, start)].slice(0, OTHER_VALUES).map((source) => {
        const rows = own.map((row) => (row === first ? withFieldsOf(source, fields, row) : row));
        return { ...input, files: input.files.with(this.index, rows) };
      });
    });
  }

  async reactionTo(isChanged: (field: Slot) => boolean): Promise<Reaction> {
    const { legacy, port } = this.trial;
    let ignored = 0;
    for (const [turn, input] of this.cases.entries()) {
      const others = this.changed(input, isChanged, turn);
      const [before, ...after] = others.length > 0 ? await legacy.probed([input, ...others], { outputs: true }) : [];
      const other = others.find((_, at) => {
        const run = after[at];
        return before && run && !run.refused && hasEnded(run) && !isSameRun(before, run);
      });
      const [a, b] = other ? await port.run([input, other]) : [];
      if (!a || !b) continue;
      if (!isSamePortRun(a, b)) return 'reacts';
      ignored += 1;
      if (ignored >= TRIES[port.runMode]) break;
    }
    return ignored > 0 ? 'ignores' : 'untold';
  }
}

function withFieldsOf(source: Row, fields: readonly Slot[], row: Row): Row {
  const bytes = Buffer.from(row.bytes);
  for (const field of fields) if (field.offset < bytes.length) bytesOf(source.bytes, field).copy(bytes, field.offset);
  return { ...row, bytes };
}

function isNamed(field: Slot, name: string): boolean {
  return withoutSubscripts(field.name) === name || holdersOf(field).some((holder) => holder.name === name);
}

/** The guessed fields that the port may not have found. */
async function unreadFields(trial: NameTrial, guess: GuessedInput): Promise<readonly string[]> {
  const { file, fields, alwaysDiffers, mayGoByOrder } = guess;
  const index = trial.model.files.indexOf(file);
  // The input of a job's step is not the case's own, so it cannot be changed.
  if (index < 0) return alwaysDiffers && !mayGoByOrder ? fields : [];
  const changer = new FieldChanger(trial, file, index);
  // One wrong name may make a port refuse every record.
  if ((alwaysDiffers || mayGoByOrder) && (await changer.reactionTo(() => true)) === 'ignores') return fields;
  const unread: string[] = [];
  for (const name of mayGoByOrder ? [] : fields)
    if ((await changer.reactionTo((field) => isNamed(field, name))) === 'ignores') unread.push(name);
  return unread;
}

/** For a port that differs. Throws if it does not react to a field that the COBOL uses, and whose name is a guess. */
export async function checkInputNames(trial: NameTrial, guesses: readonly GuessedInput[]): Promise<void> {
  for (const guess of guesses) {
    const fields = (await unreadFields(trial, guess)).slice(0, MAX_NAMED);
    if (fields.length > 0) throw new UserError(reason('mapping-names-guessed', { dd: guess.file.dd, fields }));
  }
}

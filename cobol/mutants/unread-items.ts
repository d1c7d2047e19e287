import type { DataItem } from '../data/data-item.js';
import { ARITHMETIC_VERBS, isCorresponding } from '../procedure/arithmetic.js';
import { isAction, receiversOf } from '../procedure/operands.js';
import type { Reference, Statement } from '../procedure/tree.js';
import { expressionsOf, partsOf, referencesIn, statementsOf } from '../procedure/walk.js';
import { descendants, recordsOf, storageOf } from '../program/item-tree.js';
import type { Program } from '../program/program.js';
import { mayOverlap, storageOfItem } from '../semantics/storage.js';

/** The run time reads these registers, and CICS the symbolic maps, without a word of the program naming them. */
const REGISTER = /^(?:XML|JSON|SORT)-/;
const CICS = /^EXEC\s+CICS\b/i;

/** The receivers of a statement that stores into them without looking at what they held. */
export function overwrittenBy(statement: Statement): Reference[] {
  if (!isAction(statement, 'MOVE', ...ARITHMETIC_VERBS) || isCorresponding(statement)) return [];
  const isPure = ['MOVE', 'COMPUTE'].includes(statement.verb) || statement.keywords.has('GIVING');
  return isPure ? receiversOf(statement) : [];
}

/** The records whose addresses leave the program, so that any of their bytes may be read. */
function exposedBy(statement: Statement): DataItem[] {
  const parts = expressionsOf(statement).flatMap(partsOf);
  const passed = parts.filter(
    (part) => statement.verb === 'CALL' || (part.kind === 'function' && (part.name === 'ADDRESS OF' || part.user)),
  );
  return passed.flatMap(referencesIn).flatMap(({ item }) => (item ? [storageOf(item)] : []));
}

/** Knows the items of working storage that are only ever stored into. It goes by the words, so it misses no clause. */
export class UnreadItems {
  /** By word, how often it stands anywhere but as the receiver of a plain store. */
  private readonly mentions = new Map<string, number>();
  private readonly exposed: ReadonlySet<DataItem>;
  private readonly hasCics: boolean;
  private readonly known = new Map<DataItem, boolean>();

  constructor(private readonly program: Program) {
    const statements = statementsOf(program.procedure);
    const stores = new Set(statements.flatMap(overwrittenBy).map(({ from }) => from));
    for (const [at, { kind, text }] of program.source.tokens.entries()) {
      const isCounted = (kind === 'word' && !stores.has(at)) || kind === 'exec';
      for (const word of isCounted ? text.toUpperCase().split(/-?[\s:.,()'"=<>+*/|;]+/) : [])
        this.mentions.set(word, (this.mentions.get(word) ?? 0) + 1);
    }
    this.hasCics = program.source.tokens.some(({ kind, text }) => kind === 'exec' && CICS.test(text));
    this.exposed = new Set(statements.flatMap(exposedBy));
  }

  private isUnmentioned(item: DataItem): boolean {
    const { program } = this;
    const storage = storageOf(item);
    const records = recordsOf(program).filter((record) => storageOf(record) === storage);
    const isPrivate = records.every(({ external, global }) => !external && !global) && !this.exposed.has(storage);
    if (!isPrivate || ![...program.workingStorage, ...program.localStorage].includes(storage)) return false;
    const items = records.flatMap((record) => [...descendants(record), ...record.renamings]);
    if (items.some(({ occurs }) => occurs?.dependingOn)) return false;
    const names = items
      .filter((other) => mayOverlap(program, storageOfItem(other), storageOfItem(item)))
      .flatMap((other) => [other, ...other.conditions].map(({ name }) => name));
    // The one mention is its own entry.
    return names.every((name) => name === 'FILLER' || (this.mentions.get(name) ?? 0) <= 1);
  }

  has({ item }: Reference): boolean {
    if (!item || this.hasCics || REGISTER.test(item.name)) return false;
    if (!this.known.has(item)) this.known.set(item, this.isUnmentioned(item));
    return this.known.get(item) === true;
  }
}

import type { ConditionName, DataItem, Literal, QualifiedName } from '../data/data-item.js';
import type { UserFunction } from '../procedure/tree.js';
import { descendants } from './item-tree.js';

interface Entry {
  readonly item?: DataItem;
  readonly condition?: ConditionName;
  readonly file?: string;
}

/** The user-defined words of one program, and the global ones of the programs around it. */
export class Names {
  readonly classes = new Set<string>();
  readonly switches = new Set<string>();
  /** Functions that REPOSITORY lets the program name without the word FUNCTION. */
  readonly functions = new Set<string>();
  readonly userFunctions = new Map<string, UserFunction>();
  /** Each index name, with its table. */
  readonly indexes = new Map<string, DataItem>();
  private readonly entries = new Map<string, Entry[]>();

  constructor(
    private readonly outer?: Names,
    private readonly constants: ReadonlyMap<string, Literal> = new Map(),
  ) {}

  /** The value of a level-78 name or a symbolic character. */
  constant(word: string): Literal | undefined {
    const value = this.constants.get(word);
    return value && !this.defines(word) && !this.isIndex(word) ? value : undefined;
  }

  /** Adds a record, whose items may be qualified by the name of its file. */
  add(record: DataItem, file?: string): void {
    const enter = (name: string, entry: Entry): void => {
      const known = this.entries.get(name);
      if (known) known.push(entry);
      else if (name !== 'FILLER') this.entries.set(name, [entry]);
    };
    for (const item of [...descendants(record), ...record.renamings]) {
      enter(item.name, { item, condition: undefined, file });
      for (const condition of item.conditions) enter(condition.name, { item: undefined, condition, file });
      for (const index of item.occurs?.indexes ?? []) this.indexes.set(index, item);
    }
  }

  resolve(name: QualifiedName): { readonly item?: DataItem; readonly condition?: ConditionName } {
    const entries = this.entries.get(name[0] ?? '');
    if (name.length === 1 && entries?.[0]) return entries[0];
    const found = entries?.find((entry) => {
      let matched = 1;
      for (let at = entry.condition?.parent ?? entry.item?.parent; at && matched < name.length; at = at.parent) {
        if (at.name === name[matched]) matched += 1;
      }
      return matched === name.length || (matched === name.length - 1 && entry.file === name[matched]);
    });
    return found ?? this.outer?.resolve(name) ?? {};
  }

  defines(word: string): boolean {
    return this.entries.has(word) || (this.outer?.defines(word) ?? false);
  }

  isIndex(word: string): boolean {
    return this.indexes.has(word) || (this.outer?.isIndex(word) ?? false);
  }

  isClass(word: string): boolean {
    return this.classes.has(word) || (this.outer?.isClass(word) ?? false);
  }

  isFunction(word: string): boolean {
    const isListed = this.functions.has(word) || (this.outer?.isFunction(word) ?? false);
    return isListed && !this.defines(word) && !this.isIndex(word) && !this.constants.has(word);
  }

  userFunction(word: string): UserFunction | undefined {
    return this.userFunctions.get(word) ?? this.outer?.userFunction(word);
  }

  isCondition(word: string): boolean {
    const entries = this.entries.get(word);
    if (entries) return entries.every((entry) => entry.condition);
    return this.switches.has(word) || (this.outer?.isCondition(word) ?? false);
  }
}

// The shape of the objects that a port is given, where no schema says it.
import type { FileSettings } from '../../../contracts/config.js';
import { type Holder, withoutSubscripts } from '../../../contracts/field.js';
import { holdersOf, type NestedField } from '../bind-fields.js';
import type { CobolName } from '../pair-names.js';
import { ANY_SCALAR, mergeShapes, type PortShape } from '../port-shape.js';
import { type FoundName, findNames, isCertain, type PortWords } from './find-names.js';

const ENTRY = '[]';

/** From names such as `address.city` and `items[].price`. */
export function shapeOfPaths(paths: readonly string[]): PortShape {
  const around = (inner: PortShape, step: string): PortShape =>
    step === ENTRY ? { kind: 'list', of: inner } : { kind: 'object', properties: new Map([[step, inner]]) };
  const shapes = paths.map((path) => path.replaceAll(ENTRY, `.${ENTRY}`).split('.').reduceRight(around, ANY_SCALAR));
  return shapes.reduce(mergeShapes, { kind: 'object', properties: new Map() });
}

export interface NamedShape {
  readonly shape: PortShape;
  readonly names: Record<string, string>;
  readonly guessed: string[];
}

const bareName = ({ name }: NestedField): string => withoutSubscripts(name);

/** Works out an object for a layout. A table is a list, and a group is left out unless the port has its name. */
class ShapeFinder {
  readonly used = new Map<string, FoundName>();
  private readonly found = new Map<string, FoundName>();

  constructor(
    private readonly fields: readonly NestedField[],
    settings: FileSettings,
    words: PortWords,
  ) {
    const groups = new Set(fields.flatMap(holdersOf).map(({ name }) => name));
    const leaves = new Map<string, CobolName>();
    for (const field of fields)
      leaves.set(bareName(field), { name: bareName(field), aliases: field.aliases?.filter((one) => !groups.has(one)) });
    const holders = [...groups].filter((name) => !leaves.has(name)).map((name) => ({ name }));
    for (const [{ name }, own] of findNames([...leaves.values()], settings.names, words)) this.found.set(name, own);
    const taken = new Set([...this.found.values()].map(({ name }) => name));
    const isFree = (word: string): boolean => !taken.has(word);
    const rest = { literals: words.literals.filter(isFree), identifiers: words.identifiers.filter(isFree) };
    for (const [{ name }, own] of findNames(holders, settings.names, rest)) this.found.set(name, own);
  }

  private isKnown = (name: string): boolean => this.found.get(name)?.basis !== 'spelt';

  private membersOf(group: string): NestedField[] {
    return this.fields.filter((field) => holdersOf(field).some(({ name }) => name === group));
  }

  private use(name: string, as = name): string {
    const own = this.found.get(as) ?? { name, basis: 'spelt' };
    this.used.set(name, own);
    return own.name;
  }

  private hasNamesake(field: NestedField): boolean {
    return this.fields.some((other) => other !== field && other.name === field.name);
  }

  /** Whether a group holds only the table after it, so that the two are one list. */
  private wraps(group: Holder | undefined, table: Holder | undefined): boolean {
    if (!group || group.entry !== undefined || table?.entry === undefined) return false;
    return this.membersOf(group.name).length === this.membersOf(table.name).length;
  }

  /** Undefined for the counter of a table, if the port goes by the list's length. */
  pathOf(field: NestedField): string | undefined {
    const name = bareName(field);
    const own = this.found.get(name);
    const counts = this.fields.some((other) => holdersOf(other).some(({ counter }) => counter === name));
    if (own?.name.endsWith('.length') || (counts && !this.isKnown(name))) return undefined;
    const holders = holdersOf(field);
    const steps: string[] = [];
    for (const [depth, holder] of holders.entries()) {
      const members = this.membersOf(holder.name).map(bareName);
      const isOneValue = !members.some(this.isKnown);
      if (holder.entry !== undefined) {
        const outer = holders[depth - 1];
        const goesByOuter = !this.isKnown(holder.name) && this.wraps(outer, holder) && this.isKnown(outer?.name ?? '');
        steps.push(this.use(holder.name, goesByOuter ? outer?.name : holder.name) + ENTRY);
        const isLast = depth === holders.length - 1;
        if (isLast && (holder.name === name || (isOneValue && new Set(members).size === 1))) return steps.join('.');
      } else if (this.hasNamesake(field) || (this.isKnown(holder.name) && !this.wraps(holder, holders[depth + 1]))) {
        steps.push(this.use(holder.name));
        if (isOneValue && this.isWhole(holder)) return steps.join('.');
      }
    }
    const leaf = this.use(name);
    const start = steps.map((step) => `${step.replace(ENTRY, '')}.`).join('');
    return [...steps, leaf.startsWith(start) ? leaf.slice(start.length) : leaf].join('.');
  }

  /** Whether the port has the group's name, and can have one text for it. */
  private isWhole({ name }: Holder): boolean {
    return (
      this.isKnown(name) && this.membersOf(name).every(({ type }) => type.kind === 'text' || type.kind === 'zoned')
    );
  }
}

export function findShape(fields: readonly NestedField[], settings: FileSettings, words: PortWords): NamedShape {
  const finder = new ShapeFinder(fields, settings, words);
  const firstEntries = fields.filter((field) => holdersOf(field).every(({ entry = 1 }) => entry === 1));
  const paths = firstEntries.flatMap((field) => finder.pathOf(field) ?? []);
  const used = [...finder.used];
  return {
    shape: shapeOfPaths(paths),
    names: { ...Object.fromEntries(used.map(([cobol, { name }]) => [cobol, name])), ...settings.names },
    guessed: used.filter(([, name]) => !isCertain(name)).map(([cobol]) => cobol),
  };
}

import { groupBy } from '../../system/group-by.js';
import { stem } from '../name-words.js';

/** A COBOL item. `aliases` are the other names that it goes by. */
export interface CobolName {
  readonly name: string;
  readonly aliases?: readonly string[];
}

export interface PairedNames<Item> {
  /** The port's name for each item that has one. */
  readonly pairs: ReadonlyMap<Item, string>;
  /** The items with no partner. Those of `ambiguous` are among them. */
  readonly unpaired: readonly Item[];
  /** The port's names that no item has. */
  readonly unused: readonly string[];
  /** Items that are as like one name as another, or as like a name as another item is. */
  readonly ambiguous: readonly { readonly item: Item; readonly candidates: readonly string[] }[];
}

/** The words and numbers of a name in any style, in lower case. */
export function nameParts(name: string): string[] {
  const parts = name.match(/\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})|[\p{Lo}\p{Lm}]+|\d+/gu) ?? [];
  return parts.map((part) => part.toLowerCase().replace(/^0+(?=\d)/, ''));
}

/** The entry of a setting for an item, by its name or else an alias, in any letter case. */
export function settingFor<T>(settings: Readonly<Record<string, T>> | undefined, item: CobolName): T | undefined {
  const entries = Object.entries(settings ?? {});
  for (const name of entries.length > 0 ? [item.name, ...(item.aliases ?? [])] : []) {
    const entry = entries.find(([key]) => key.toUpperCase() === name.toUpperCase());
    if (entry) return entry[1];
  }
  return undefined;
}

/** How many words all the names begin with. Each keeps at least its last. */
export function commonPrefix(names: readonly (readonly string[])[]): number {
  const [first = []] = names;
  const shares = (at: number): boolean => names.every((words) => at < words.length - 1 && words[at] === first[at]);
  let length = 0;
  while (names.length > 0 && shares(length)) length += 1;
  return length;
}

type Words = readonly string[];

/** Two numbers in a row stay apart, so that `A-1-12` is not `A-11-2`. */
const spelt = (words: Words): string => words.join(' ').replace(/(?<!\d) | (?!\d)/g, '');
const stemmed = (words: Words): string => spelt(words.map(stem));

/** The name with its first word left off, then its first two, up to `most`. What is left starts with a letter. */
function endings(words: Words, most: number): Words[] {
  const all = words.slice(1, most + 1).map((_, at) => words.slice(at + 1));
  return all.filter(([first = '']) => !/^\d/.test(first));
}

/** One way in which names can be alike: the forms of each side's, and how they are spelt to be compared. */
interface Likeness {
  cobol(own: Words, aliases: readonly Words[]): readonly Words[];
  port(name: string): readonly Words[];
  spell(words: Words): string;
}

/** The closest first. */
function likenesses(prefix: number, portPrefix: number): Likeness[] {
  const whole = (name: string): Words[] => [nameParts(name)];
  const shortened = (name: string): Words[] => [
    nameParts(name),
    nameParts(name.replace(/.*\./, '')),
    ...endings(nameParts(name), portPrefix),
  ];
  const forms: Pick<Likeness, 'cobol' | 'port'>[] = [
    { cobol: (own) => [own], port: whole },
    { cobol: (own) => endings(own, prefix), port: whole },
    { cobol: (_, aliases) => aliases, port: whole },
    { cobol: (own, aliases) => [own, ...aliases].flatMap((words) => endings(words, 1)), port: whole },
    {
      cobol: (own, aliases) => [own, ...aliases, ...endings(own, Math.max(prefix, 1))],
      port: shortened,
    },
  ];
  return [spelt, stemmed].flatMap((spell) => forms.map((form) => ({ ...form, spell })));
}

/**
 * Pairs COBOL items with the port's names: by `names`, then where they are alike (`ACCT-ID`, `acct_id`, `acctId`), then
 * with a prefix left off, and last with short words written out. An item that `names` gives a name which the port lacks
 * has no partner.
 */
export function pairNames<Item extends CobolName>(
  items: readonly Item[],
  portNames: readonly string[],
  names: Readonly<Record<string, string>> = {},
): PairedNames<Item> {
  const pairs = new Map<Item, string>();
  const free = new Set(portNames);
  const open = new Set(items);
  const ambiguous: { item: Item; candidates: string[] }[] = [];

  const settle = (seekers: readonly Item[], candidatesOf: (item: Item) => string[]): void => {
    const found = new Map(seekers.map((item) => [item, [...new Set(candidatesOf(item))]]));
    const rivals = groupBy(seekers, (item) => found.get(item) ?? []);
    for (const [item, candidates] of found) {
      const [only] = candidates;
      if (only === undefined) continue;
      open.delete(item);
      if (candidates.length > 1 || rivals.get(only)?.length !== 1) ambiguous.push({ item, candidates });
      else if (free.delete(only)) pairs.set(item, only);
    }
  };

  const given = items.filter((item) => settingFor(names, item) !== undefined);
  settle(given, (item) => {
    const name = settingFor(names, item) ?? '';
    return free.has(name) ? [name] : portNames.filter((other) => other.toLowerCase() === name.toLowerCase());
  });
  for (const item of given) open.delete(item);

  const prefix = commonPrefix(items.map(({ name }) => nameParts(name)));
  const portPrefix = portNames.length > 1 ? commonPrefix(portNames.map(nameParts)) : 0;
  for (const { cobol, port, spell } of likenesses(prefix, portPrefix)) {
    if (open.size === 0 || free.size === 0) break;
    const byForm = groupBy([...free], (name) => port(name).map(spell));
    byForm.delete('');
    settle([...open], ({ name, aliases = [] }) =>
      cobol(nameParts(name), aliases.map(nameParts)).flatMap((words) => byForm.get(spell(words)) ?? []),
    );
  }
  return { pairs, unpaired: items.filter((item) => !pairs.has(item)), unused: [...free], ambiguous };
}

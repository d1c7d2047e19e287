import type { Case } from '../../contracts/case.js';
import { legacyEncoding, padded } from '../../records/charset.js';
import { codePage } from '../../records/code-page.js';
import { atScale, parseDecimal } from '../../records/decimal.js';
import type { CaseSpace } from '../../search/case-space.js';
import type { Domain } from '../../search/domain.js';
import { type Cell, carried, Draft, isInKey } from '../../search/draft.js';
import type { Random } from '../../search/random.js';

function isText({ range, slot }: Domain): boolean {
  return !range && slot.type.kind === 'text';
}

/** A text alone, in capitals, and as the first, a middle and the last of several words. */
function textsFor(constant: string, domain: Domain, encoding: string): Buffer[] {
  if (!isText(domain)) return [];
  const { size } = domain.slot;
  const fitting = (texts: string[]): Buffer[] =>
    texts.flatMap((text) => codePage(encoding).encode(text) ?? []).filter(({ length }) => length <= size);
  const capitals = constant.toUpperCase();
  const amongWords = parseDecimal(constant) ? [] : [`${constant} AB`, `AB ${constant} CD`, `AB ${capitals}`];
  return [
    ...fitting([constant, capitals, ...amongWords]).map((text) => padded(text, size)),
    ...fitting([constant]).map((text) => padded(text, size, 0x30)),
  ];
}

/** A field's text with another word in place of one of its own, so that a delimited line keeps its shape. */
export function withWord(old: Buffer, word: string, random: Random): Buffer | undefined {
  const text = old.toString('latin1');
  const words = /^[ -~]*$/.test(text + word) ? [...text.matchAll(/[A-Za-z\d]+/g)] : [];
  const replaced = words.length > 1 ? random.pick(words) : undefined;
  if (!replaced) return undefined;
  const changed = text.slice(0, replaced.index) + word + text.slice(replaced.index + replaced[0].length);
  return Buffer.from(changed.padEnd(old.length).slice(0, old.length), 'latin1');
}

/** Bytes for the whole field, or a word for a part of it. */
type Planted = Buffer | string;

/** The values by which a field may meet a constant of the port: the constant itself, and a number's neighbours. */
function valuesFor(constant: string, domain: Domain, encoding: string): Buffer[] {
  const { range } = domain;
  const number = parseDecimal(constant);
  // A port may hold an amount in its smallest unit.
  const stored = number && range ? [atScale(number, range.scale), number.value] : number ? [number.value] : [];
  const numbers = [...new Set(stored)].flatMap((value) => (range ? [value, value + 1n, value - 1n] : [value]));
  const texts = textsFor(constant, domain, encoding);
  const values = [...numbers.map((value) => domain.fromNumber(value)), ...texts].filter((value) => value !== undefined);
  return values.filter((value, at) => domain.accepts(value) && values.findIndex((other) => other.equals(value)) === at);
}

/** Makes valid cases that carry a port's constants in their fields. */
export class ConstantPlanter {
  private readonly encoding: string;

  constructor(private readonly space: CaseSpace) {
    this.encoding = legacyEncoding(space.model.charset);
  }

  /** A key is changed wherever it stands, so that the records that it joined stay joined. */
  private plantIn(draft: Draft, cell: Cell, wanted: Planted): boolean {
    const { domain } = cell;
    const old = Buffer.from(draft.get(cell));
    const value = typeof wanted === 'string' ? withWord(old, wanted, this.space.random) : wanted;
    if (!value) return false;
    for (const other of draft.cells(({ slot }) => slot.link === domain.slot.link)) {
      if (other.file !== cell.file && carried(old, domain, other.domain)?.equals(draft.get(other)))
        draft.set(other, carried(value, domain, other.domain));
    }
    return draft.set(cell, value);
  }

  /** Perhaps only one record gets as far as the port's test, so a value may go into all that can share it. */
  private planted(base: Case, domain: Domain, wanted: Planted, inEveryRecord: boolean): Case[] {
    const draft = new Draft(this.space, base);
    const all = draft.cells((other) => other === domain);
    const isShared = inEveryRecord && !all.some((cell) => isInKey(this.space, cell));
    const cells = isShared ? all : this.space.random.sample(all, 1);
    return cells.filter((cell) => this.plantIn(draft, cell, wanted)).length > 0 ? [draft.finish()] : [];
  }

  /** At most `count` cases. Each constant gets its turn in each field before any gets a second one. */
  plant(constants: readonly string[], bases: readonly Case[], count: number): Case[] {
    const { random } = this.space;
    const holders = new Map<Domain, Case[]>();
    for (const base of bases) {
      for (const domain of new Set(new Draft(this.space, base).cells(() => true).map((cell) => cell.domain)))
        if (!holders.get(domain)?.push(base)) holders.set(domain, [base]);
    }
    const choices = random.sample(constants, count).map((constant) => {
      const all = [...holders.keys()].flatMap((domain) => {
        const hasRoom = isText(domain) && 2 * constant.length < domain.slot.size;
        const values = [...valuesFor(constant, domain, this.encoding), ...(hasRoom ? [constant] : [])];
        return values.map((value) => ({ domain, value }));
      });
      return random.sample(all, count);
    });
    const cases: Case[] = [];
    const turns = Math.min(count, Math.min(bases.length, 8) * Math.max(0, ...choices.map(({ length }) => length)));
    for (let turn = 0; turn < turns && cases.length < count; turn += 1) {
      for (const own of choices.filter(({ length }) => turn < 8 * length)) {
        const choice = own[turn % own.length];
        const base = choice && random.pick(holders.get(choice.domain) ?? []);
        const isFirstTry = turn < own.length;
        if (choice && base) cases.push(...this.planted(base, choice.domain, choice.value, isFirstTry));
      }
    }
    return cases.slice(0, count);
  }
}

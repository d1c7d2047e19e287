import type { ProgramModel } from '../contracts/program-model.js';
import { reason } from '../contracts/reason.js';
import { UserError } from '../contracts/user-error.js';
import { padded, withoutTrailingSpaces } from '../records/charset.js';
import { atScale, type Decimal, parseDecimal, powerOfTen } from '../records/decimal.js';
import { fitText } from '../records/text.js';
import { drawDate, USUAL_PATTERNS } from './dates.js';
import type { Domain, Range } from './domain.js';
import { type Random, weighted } from './random.js';
import { TextDrawer } from './text/draw-text.js';

const UPPER = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';
const LOWER = UPPER.toLowerCase();
const DIGITS = '0123456789';
const PUNCTUATION = '!"#$%&\'()*+,-./:;<=>?@[\\]^_`{|}~';
/** Kanji and kana whose second byte in Shift_JIS is a backslash or a bar, half-width kana, and a wide space. */
const WIDE = '表能ソ十山田花子東京ポアイウあいうＡ１　ｱｲｳｶﾞﾊﾟéüß';
const DATE_NAMES = /DATE|(^|-)(DT|YMD|TS)($|-)|YYMM|YMD|STAMP|日付|年月/;
const ATTEMPTS = 60;

type Draw<T> = (values: Values, domain: Domain, range: Range) => T;

const NUMBERS = weighted<Draw<bigint>>(
  [6, ({ random }, _, { digits }) => random.digits(random.between(1, digits))],
  [2, ({ random }, _, { digits }) => random.digits(digits)],
  [
    3,
    ({ random }, _, { digits }) =>
      random.digits(random.between(1, 2)) * powerOfTen(random.below(Math.max(1, digits - 1))),
  ],
  [1, ({ random }, _, { digits }) => (random.digits(random.below(digits)) * 10n + 5n) * powerOfTen(random.below(2))],
  [2, () => 0n],
  [2, ({ random }) => BigInt(random.between(1, 12))],
  [1, ({ random }, _, { scale }) => atScale({ value: BigInt(random.between(1, 31)), scale: 0 }, scale)],
  [2, ({ random }, _, { max }) => max - BigInt(random.pick([0, 0, 1, random.below(100)]))],
  [1, ({ random }, _, { min }) => min + BigInt(random.pick([0, 0, 1]))],
  [1, ({ random }, _, { digits }) => powerOfTen(random.below(digits)) - BigInt(random.below(2))],
  [1, ({ random }) => 2n ** BigInt(random.pick([7, 8, 15, 16, 31, 32, 53])) - BigInt(random.below(2))],
  [
    2,
    ({ random, numbers }, _, { scale }) =>
      atScale(random.pick(numbers) ?? { value: 1n, scale: 0 }, scale) + BigInt(random.between(-1, 1)),
  ],
  [1, ({ random }, _, { min, max }) => min + ((max - min) * BigInt(random.below(1001))) / 1000n],
);

const TEXTS = weighted<(values: Values, size: number, domain: Domain) => string>(
  [4, ({ random }, size) => random.text(UPPER + DIGITS, size)],
  [3, (values, size) => values.words(UPPER, size)],
  [2, (values, size) => values.words(UPPER + LOWER + LOWER, size)],
  [3, ({ random }, size) => random.text(DIGITS, size)],
  [1, ({ random }, size) => random.text(DIGITS, random.between(1, size))],
  [2, () => ''],
  [1, ({ random }, size) => ' '.repeat(random.between(1, size)).slice(0, size - 1) + random.text(UPPER + DIGITS, size)],
  [1, ({ random }, size) => random.text(`${UPPER}${LOWER}${DIGITS}${PUNCTUATION}    `, random.between(1, size))],
  [1, ({ random }, size) => random.text('0 9Zz', 1).repeat(size)],
  [
    1,
    ({ random }, size) =>
      `${random.pick(['', '-', '+', ' '])}${random.digits(random.between(1, Math.min(size, 9)))}${random.pick(['', '.5', '.25', '-'])}`,
  ],
  [2, ({ random, texts }, size) => (random.pick(texts) ?? '') + random.text(random.pick([DIGITS, UPPER, ' ']), size)],
  [3, (values, size, domain) => values.delimited(size, domain)],
);

/** Draws valid values for fields. */
export class Values {
  readonly numbers: readonly Decimal[];
  readonly texts: readonly string[];
  readonly drawer: TextDrawer;
  private readonly plainValues = new Map<Domain, Buffer>();
  private readonly delimiters: readonly string[];

  constructor(
    private readonly model: Pick<ProgramModel, 'constants' | 'links'>,
    readonly random: Random,
  ) {
    this.numbers = model.constants.numbers.flatMap((text) => parseDecimal(text) ?? []);
    this.texts = model.constants.texts.filter((text) => text.trim() !== '');
    this.drawer = new TextDrawer(random, model.constants.numbers);
    this.delimiters = this.texts.filter((text) => /^[^\w]{1,2}$/.test(text));
  }

  words(alphabet: string, size: number): string {
    const { random } = this;
    const length = random.chance(0.3) ? size : random.between(1, Math.min(size, 40));
    let text = random.text(alphabet, random.between(1, 8));
    while (text.length < length) text += ` ${random.text(alphabet, random.between(1, 8))}`;
    return text.slice(0, length);
  }

  /** Parts between delimiters, some of them empty, at the start and the end too. */
  delimited(size: number, domain: Domain): string {
    const { random } = this;
    const own = (this.model.links[domain.slot.link]?.texts ?? []).filter((text) => /^[^\w]{1,2}$/.test(text));
    const delimiter = random.pick(own) ?? random.pick(this.delimiters) ?? random.text(',/-.', 1);
    const count = random.between(2, size > 40 ? 9 : 4);
    const part = (): string => {
      const length = random.between(1, Math.ceil(size / count));
      return random.pick([
        '',
        random.text(UPPER, length),
        random.text(LOWER, length),
        random.text(DIGITS, length),
        random.pick(this.texts) ?? ' ',
      ]);
    };
    const text = Array.from({ length: count }, part).join(delimiter);
    return random.chance(0.2) ? text.padEnd(size, 'X').slice(0, size - delimiter.length) + delimiter : text;
  }

  fromText(domain: Domain, text: string): Buffer {
    const { size, type, template } = domain.slot;
    if (type.kind === 'national' || type.kind === 'dbcs') {
      if (domain.doubleByte)
        return fitText(
          this.random.text(WIDE.slice(0, 19), text.trim().length).padEnd(size, '　'),
          size,
          domain.doubleByte,
        );
      return Buffer.from(text.padEnd(size / 2).slice(0, size / 2), 'utf16le').swap16();
    }
    const filled =
      template && !domain.slot.tested_numeric
        ? [...template]
            .map((kind, at) =>
              kind === '9' && !/\d/.test(text[at] ?? '') ? this.random.text(DIGITS, 1) : (text[at] ?? ' '),
            )
            .join('')
        : text;
    const most = (type.kind === 'text' && type.characters) || size;
    return padded(Buffer.from(filled.slice(0, most), 'latin1'), size);
  }

  private date(domain: Domain, real: boolean): Buffer | undefined {
    const { rule, size } = domain.slot;
    const patterns = USUAL_PATTERNS[domain.range?.digits ?? size];
    const pattern = rule?.format ?? (patterns && this.random.pick(patterns));
    if (!pattern || (domain.range?.scale ?? 0) !== 0) return undefined;
    const text = drawDate(this.random, pattern, real || rule?.format !== undefined);
    return domain.range ? domain.fromNumber(BigInt(text.replace(/\D/g, ''))) : this.fromText(domain, text);
  }

  private looksLikeDate({ slot }: Domain): boolean {
    return slot.template !== undefined || [slot.name, ...slot.aliases].some((name) => DATE_NAMES.test(name));
  }

  private first(domain: Domain, draw: () => Buffer | undefined): Buffer {
    for (let attempt = 0; attempt < ATTEMPTS; attempt += 1) {
      const bytes = domain.listed
        ? this.random.pick(domain.listed)
        : domain.slot.rule?.format
          ? this.date(domain, true)
          : draw();
      if (bytes && domain.accepts(bytes)) return bytes;
    }
    return this.plain(domain);
  }

  /** The dullest valid value: spaces, zero, or the nearest that the rules allow. */
  plain(domain: Domain): Buffer {
    const known = this.plainValues.get(domain) ?? this.findPlain(domain);
    this.plainValues.set(domain, known);
    return known;
  }

  private findPlain(domain: Domain): Buffer {
    const { range, listed, slot } = domain;
    const candidates = [
      listed?.[0],
      range && domain.fromNumber(0n),
      range && domain.fromNumber(range.min > 0n ? range.min : range.max),
      this.fromText(domain, ''),
      Buffer.alloc(slot.size),
    ];
    if (slot.rule?.format)
      for (
        let attempt = 0;
        attempt < 50 * ATTEMPTS && !candidates.some((bytes) => bytes && domain.accepts(bytes));
        attempt += 1
      )
        candidates[0] = this.date(domain, true);
    const found = candidates.find((bytes) => bytes && domain.accepts(bytes));
    if (found) return found;
    throw new UserError(reason('field-entry-unsatisfiable', { name: slot.name }));
  }

  /** A value as everyday data has it: not zero, not extreme, and unlike its neighbours. */
  typical(domain: Domain): Buffer {
    const { random } = this;
    const { range, slot, constants } = domain;
    return this.first(domain, () => {
      if (slot.name === 'FILLER' && !range) return this.fromText(domain, '');
      if (slot.typed && random.chance(0.5)) return this.fromText(domain, '');
      if (slot.typed === 'digits') return this.fromText(domain, random.text(DIGITS, slot.size));
      if (slot.grammar && random.chance(0.85)) return this.fromText(domain, this.drawer.text(slot.grammar, 0.05));
      if (!range && constants.length > 0 && slot.size <= 4 && random.chance(0.8)) return random.pick(constants);
      const date = this.looksLikeDate(domain) ? this.date(domain, true) : undefined;
      if (date) return date;
      if (slot.type.kind === 'float') return domain.fromDecimal({ value: random.digits(5), scale: 2 }, false);
      if (!range)
        return this.fromText(
          domain,
          slot.size <= 16
            ? random.text(slot.tested_numeric ? DIGITS : UPPER + DIGITS, slot.size)
            : this.words(UPPER, slot.size),
        );
      const value = random.digits(
        range.scale > 0
          ? random.between(Math.min(range.digits, range.scale + 1), Math.min(range.digits, range.scale + 4))
          : random.pick([range.digits, random.between(1, range.digits)]),
      );
      return domain.fromNumber(value) ?? domain.fromNumber(range.min + (value % (range.max - range.min + 1n)));
    });
  }

  private junk({ slot }: Domain, value: Buffer): Buffer {
    const { random } = this;
    const bytes = Buffer.from(value);
    if (random.chance(0.3) || slot.type.kind === 'packed') return bytes.fill(' ');
    bytes.write(random.text(' X-.+', 1), random.pick([0, random.below(slot.size)]), 'latin1');
    return bytes;
  }

  /** Any valid value, with the awkward ones far more often than chance would bring them. */
  varied(domain: Domain): Buffer {
    const { random } = this;
    const { range, slot, constants, wide } = domain;
    return this.first(domain, () => {
      if (slot.grammar && random.chance(0.6)) return this.fromText(domain, this.drawer.text(slot.grammar, 0.3));
      const constant = random.chance(range ? 0.2 : 0.5) ? random.pick(constants) : undefined;
      if (constant) return random.chance(range ? 0.5 : 0.85) ? constant : this.near(domain, constant);
      if (slot.tested_numeric && random.chance(0.15)) return this.junk(domain, this.typical(domain));
      if (domain.takesLowValues && random.chance(0.1)) return Buffer.alloc(slot.size);
      const date = random.chance(this.looksLikeDate(domain) ? 0.7 : 0.05) ? this.date(domain, false) : undefined;
      if (date) return date;
      if (slot.type.kind === 'float')
        return domain.fromDecimal(
          { value: random.digits(random.below(8)) * random.pick([1n, 1n, -1n]), scale: random.below(5) },
          false,
        );
      if (range)
        return domain.fromNumber(
          random.pick(NUMBERS)(this, domain, range) * (range.min < 0n && random.chance(0.3) ? -1n : 1n),
        );
      if (wide && slot.type.kind === 'text' && slot.size > 1 && random.chance(0.2)) {
        const characters = [...random.text(`${WIDE}AB1 `, random.between(1, slot.size))].filter((character) =>
          wide.encode(character),
        );
        return fitText(characters.join(''), slot.size, wide);
      }
      return this.fromText(domain, random.pick(TEXTS)(this, slot.size, domain));
    });
  }

  /** A value next to this one: a unit away, of the other sign, in the other letter case, or one character apart. */
  near(domain: Domain, value: Buffer): Buffer {
    const { random } = this;
    return this.first(domain, () => {
      const number = domain.toNumber(value);
      if (number !== undefined) {
        const step = random.chance(0.6)
          ? 1n
          : powerOfTen(random.below(domain.range?.digits ?? value.length)) * BigInt(random.between(1, 5));
        return domain.fromNumber(
          random.pick([number + step, number + step, number - step, number - step, -number, number * 10n, number / 2n]),
        );
      }
      const text = value.toString('latin1');
      const length = withoutTrailingSpaces(value).length;
      const at = random.pick([
        Math.max(0, length - 1),
        Math.min(length, value.length - 1),
        value.length - 1,
        0,
        random.below(value.length),
      ]);
      const character = random.pick([
        String.fromCharCode(text.charCodeAt(at) + random.pick([1, -1])),
        random.text(`${UPPER}${DIGITS} `, 1),
        random.pick(this.delimiters) ?? ' ',
      ]);
      const changed = text.slice(0, at) + character + text.slice(at + 1);
      return padded(
        Buffer.from(random.pick([changed, changed, changed, text.toLowerCase(), ` ${text}`, text.slice(1)]), 'latin1'),
        value.length,
      ).subarray(0, value.length);
    });
  }
}

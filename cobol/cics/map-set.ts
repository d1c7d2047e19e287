// A BMS source, as the screens that it makes and the fields of their symbolic maps.
import { ATTRIBUTE_BITS, type MapField, type ScreenMap } from '../../contracts/online.js';
import { reason } from '../../contracts/reason.js';
import { UserError } from '../../contracts/user-error.js';
import { type Macro, readMacros } from './read-macros.js';

/** One DFHMDF that has a name. */
export interface SymbolicField {
  readonly name: string;
  readonly length: number;
  readonly occurs?: number;
  readonly picture: { readonly input?: string; readonly output?: string };
  /** Its GRPNAME. Only the first of a group has a length and attributes before it. */
  readonly group?: string;
  readonly line: number;
}

export interface DefinedMap extends ScreenMap {
  /** The bytes before the first field. */
  readonly prefix: number;
  /** The letter of each extended attribute that a field has. */
  readonly suffixes: readonly string[];
  readonly symbolic: readonly SymbolicField[];
  readonly line: number;
}

export interface MapSet {
  readonly name: string;
  /** Whether each map has storage of its own. Otherwise all describe the same. */
  readonly isSeparate: boolean;
  readonly maps: readonly DefinedMap[];
}

const SUFFIXES = { COLOR: 'C', PS: 'P', HILIGHT: 'H', VALIDN: 'V', OUTLINE: 'U', SOSI: 'M', TRANSP: 'T' };
const USUAL_ATTRIBUTES = ['COLOR', 'PS', 'HILIGHT', 'VALIDN'];
const TERMINAL_PREFIX = 12;
/** A halfword length and an attribute. */
export const FIELD_PREFIX = 3;
const SCREEN_WIDTH = 80;
const LONGEST_FIELD = 256;
const MOST_OCCURS = 2000;
const { protected: PROTECTED, numeric: NUMERIC, dark: DARK, bright: BRIGHT, modified: MODIFIED } = ATTRIBUTE_BITS;
const BITS: Readonly<Record<string, number>> = {
  ASKIP: PROTECTED | NUMERIC,
  PROT: PROTECTED,
  NUM: NUMERIC,
  BRT: BRIGHT,
  DRK: DARK,
  FSET: MODIFIED,
};

export function isMapSet(lines: readonly string[]): boolean {
  return lines.some((line) => /^(?![*/])[\w@#$]*\s+DFHMSD\s/i.test(line));
}

class MapReader {
  private readonly fields: MapField[] = [];
  private readonly symbolic: SymbolicField[] = [];
  private readonly prefix: number;
  private readonly suffixes: string[];
  private readonly width: number;
  private size: number;

  constructor(
    private readonly set: Macro,
    private readonly map: Macro,
    private readonly file: string,
  ) {
    const hasPrefix = this.setting('TIOAPFX')?.[0] === 'YES' || this.setting('STORAGE')?.[0] === 'AUTO';
    const attributes = this.setting('DSATTS') ?? (this.setting('EXTATT')?.[0] === 'YES' ? USUAL_ATTRIBUTES : []);
    this.prefix = hasPrefix ? TERMINAL_PREFIX : 0;
    this.size = this.prefix;
    this.suffixes = Object.entries(SUFFIXES).flatMap(([name, letter]) => (attributes.includes(name) ? [letter] : []));
    this.width = Math.max(SCREEN_WIDTH, Number(map.operands.get('SIZE')?.[1] ?? 0));
  }

  /** A map has what its set has, unless it says otherwise. */
  private setting(key: string): readonly string[] | undefined {
    return this.map.operands.get(key) ?? this.set.operands.get(key);
  }

  private number({ operands, line }: Macro, key: string, most: number, otherwise?: number, at = 0): number {
    const number = Number(operands.get(key)?.[at] ?? otherwise);
    if (Number.isInteger(number) && number >= 0 && number <= most) return number;
    throw new UserError(reason('map-operand-unreadable', { key, most }), { file: this.file, line });
  }

  private positionOf(macro: Macro): number {
    const own = Number(this.map.operands.get('SIZE')?.[1] ?? this.width);
    const part = (at: number): number => this.number(macro, 'POS', 9999, undefined, at);
    const isPair = macro.operands.get('POS')?.length === 2;
    const row = isPair ? part(0) - 1 : Math.floor(part(0) / own);
    const column = isPair ? part(1) - 1 : part(0) % own;
    // NEXT and SAME count as 1.
    const start = (key: string): number => (Number(this.map.operands.get(key)?.[0]) || 1) - 1;
    return Math.max(0, (row + start('LINE')) * this.width + column + start('COLUMN'));
  }

  private fieldOf(macro: Macro): Omit<MapField, 'name' | 'length_at' | 'data_at'> {
    const { operands } = macro;
    const words = operands.get('ATTRB') ?? ['ASKIP'];
    const justify = operands.get('JUSTIFY') ?? (words.includes('NUM') ? ['RIGHT'] : ['LEFT']);
    const [initial = ''] = operands.get('INITIAL') ?? [];
    const is_right = justify.includes('RIGHT') || (justify.includes('ZERO') && !justify.includes('LEFT'));
    return {
      position: this.positionOf(macro),
      length: this.number(macro, 'LENGTH', LONGEST_FIELD * 8, initial.length),
      attribute: words.reduce((bits, word) => bits | (BITS[word] ?? 0), 0),
      has_cursor: words.includes('IC'),
      is_right,
      is_zero_filled: justify.includes('ZERO') || (is_right && !justify.includes('BLANK')),
      initial,
    };
  }

  add(macro: Macro): void {
    const { label: name, operands, line } = macro;
    const field = this.fieldOf(macro);
    if (!name) {
      this.fields.push({ ...field, length_at: 0, data_at: 0 });
      return;
    }
    const occurs = operands.has('OCCURS') ? this.number(macro, 'OCCURS', MOST_OCCURS) : undefined;
    const [group] = operands.get('GRPNAME') ?? [];
    const joined = group !== undefined && this.symbolic.at(-1)?.group === group ? this.fields.at(-1) : undefined;
    const picture = { input: operands.get('PICIN')?.[0], output: operands.get('PICOUT')?.[0] };
    this.symbolic.push({ name, length: field.length, occurs, picture, group, line });
    if (joined) {
      joined.initial = field.initial === '' ? joined.initial : joined.initial.padEnd(joined.length) + field.initial;
      joined.length += field.length;
      this.size += field.length;
      return;
    }
    for (let entry = 0; entry < (occurs ?? 1); entry += 1) {
      const data_at = this.size + FIELD_PREFIX + this.suffixes.length;
      const position = field.position + entry * (field.length + 1);
      const own = occurs ? `${name}(${entry + 1})` : (group ?? name);
      this.fields.push({ ...field, name: own, position, length_at: this.size, data_at });
      this.size = data_at + field.length;
    }
  }

  get defined(): DefinedMap {
    const { fields, symbolic, prefix, suffixes, width, map, set } = this;
    const resets_tags = this.setting('CTRL')?.includes('FRSET') ?? false;
    const names = { name: map.label ?? '', mapset: set.label ?? '' };
    return { ...names, width, resets_tags, fields, prefix, suffixes, symbolic, line: map.line };
  }
}

/** `file` is how messages call the source. */
export function readMapSet(lines: readonly string[], file: string): MapSet {
  const readers: MapReader[] = [];
  const macros = readMacros(lines);
  const set = macros.find(({ operation }) => operation === 'DFHMSD');
  if (!set) return { name: '', isSeparate: false, maps: [] };
  for (const macro of macros) {
    if (macro.operation === 'DFHMDI') readers.push(new MapReader(set, macro, file));
    if (macro.operation === 'DFHMDF') readers.at(-1)?.add(macro);
  }
  const isSeparate = set.operands.get('STORAGE')?.[0] === 'AUTO';
  return { name: set.label ?? '', isSeparate, maps: readers.map(({ defined }) => defined) };
}

import type { SegmentType } from '../../contracts/middleware.js';
import type { DataItem } from '../data/data-item.js';
import { itemIn, type Range, rangeOf } from '../middleware/byte-range.js';
import type { ReadOperand, TracedCall } from '../middleware/operand-tracer.js';
import { isPlain, type Marks, meant, type Texts, UNKNOWN } from '../middleware/texts.js';
import type { Store } from '../middleware/watched-storage.js';
import type { ActionStatement } from '../procedure/operands.js';
import type { Expression } from '../procedure/tree.js';
import { dliOperands } from './program-entry.js';
import { COMMAND_OPERANDS } from './routines.js';

/** A qualification, with the bytes that hold its value and what they may hold. */
export interface Qualification {
  readonly field: string;
  readonly isEqual: boolean;
  readonly value: Range | undefined;
  readonly texts: Texts;
}

/** One SSA, or one SEGMENT option. */
export interface Level {
  /** Empty if its name is not known. */
  readonly segments: readonly SegmentType[];
  readonly mayBeQualified: boolean;
  readonly qualifications: readonly Qualification[];
  /** Whether its segment goes through an area, though it is not the last. */
  readonly isInPath: boolean;
  readonly area?: DataItem;
}

/** What a call or a command may ask for. A list that is empty could not be told from the source. */
export interface Request {
  readonly functions: readonly string[];
  /** Places among the PCBs that the program is given, counting from 1, or the names that an AIB gives. */
  readonly pcbs: readonly (number | string)[];
  readonly levels: readonly Level[];
  /** The one area of a call, or that of a command with no segment. */
  readonly area?: DataItem;
}

const NAME_SIZE = 8;
/** Where an AIB has the name of its PCB. */
const AIB_NAME = [20, NAME_SIZE] as const;
const MAX_ARGUMENT = 600;

function plainNames(texts: Texts): string[] {
  const names = meant(texts);
  return names.every(isPlain) ? [...new Set(names.map((name) => name.trimEnd()))] : [];
}

export function mayBe({ functions }: Request, pattern: RegExp): boolean {
  return functions.length === 0 || functions.some((name) => pattern.test(name));
}

/** One call of DL/I, or one command, as the source has it. */
export class DliCall implements TracedCall {
  readonly operands: Expression[];
  /** The words of a command, each with its operands. */
  private readonly words: { word: string; operands: Expression[] }[] = [];

  constructor(
    readonly statement: ActionStatement,
    readonly form: 'call' | 'block' | 'command',
    private readonly types: readonly SegmentType[],
    private readonly marks: Marks,
  ) {
    this.operands = dliOperands(statement);
    const [, plan, ...rest] = this.operands;
    const text =
      form === 'command' && plan?.kind === 'literal' && plan.literal.kind === 'string' ? plan.literal.bytes : '';
    for (const word of text.split(' '))
      this.words.push({ word, operands: rest.splice(0, COMMAND_OPERANDS[word] ?? 0) });
  }

  operandsOf(word: string): Expression[] {
    return this.words.filter((one) => one.word === word).flatMap(({ operands }) => operands);
  }

  get wanted(): (Range | undefined)[] {
    if (this.form === 'command')
      return ['PCB', 'SEGMENT', 'WHERE'].flatMap((word) => this.operandsOf(word).map((one) => rangeOf(one)));
    const [name, pcb, , ...rest] = this.operands;
    const which = this.form === 'block' ? rangeOf(pcb, ...AIB_NAME) : rangeOf(pcb, 0, 1);
    return [rangeOf(name, 0, 4), which, ...rest.map((argument) => rangeOf(argument, 0, MAX_ARGUMENT))];
  }

  private segmentsNamed(texts: Texts): SegmentType[] {
    const names = plainNames(texts.map((text) => text.slice(0, NAME_SIZE)));
    return this.types.filter(({ name }) => names.includes(name));
  }

  /** Reads the qualifications of an SSA for as long as their fields are known. */
  private qualificationsIn(text: string, argument: Expression, segments: readonly SegmentType[]): Qualification[] {
    const found: Qualification[] = [];
    for (let at = text.indexOf('(', NAME_SIZE) + 1; at > 0 && text[at - 1] !== ')'; ) {
      const name = text.slice(at, at + NAME_SIZE).trimEnd();
      const field = segments.flatMap(({ fields }) => fields).find((one) => one.name === name);
      if (!field) break;
      const start = at + NAME_SIZE + 2;
      const isEqual = ['EQ', '='].includes(text.slice(at + NAME_SIZE, start).trim());
      const texts = [text.slice(start, start + field.size)];
      found.push({ field: name, isEqual, value: rangeOf(argument, start, field.size), texts });
      at = start + field.size + 1;
    }
    return found;
  }

  private levelOf(argument: Expression, read: ReadOperand): Level {
    const texts = meant(read(argument, 0, MAX_ARGUMENT));
    const segments = this.segmentsNamed(texts);
    const qualified = texts.filter((text) => !/^(\*[A-TW-Z-]*)?( |$)/.test(text.slice(NAME_SIZE)));
    return {
      segments,
      mayBeQualified: qualified.length > 0 || texts.length === 0,
      qualifications: qualified.flatMap((text) => this.qualificationsIn(text, argument, segments)),
      isInPath: texts.some((text) => /^\*[A-Z-]*D/.test(text.slice(NAME_SIZE))),
    };
  }

  private commandRequest(read: ReadOperand): Request {
    const levels: Level[] = [];
    let area: DataItem | undefined;
    for (const { word, operands } of this.words) {
      const [first, relation, value] = operands;
      if (word === 'SEGMENT')
        levels.push({
          segments: this.segmentsNamed(read(first)),
          mayBeQualified: false,
          qualifications: [],
          isInPath: false,
        });
      const level = levels.pop();
      if (!level && word === 'AREA') area = itemIn(first);
      if (!level) continue;
      const [field = ''] = read(first);
      const own =
        word === 'WHERE'
          ? [{ field, isEqual: read(relation)[0] === 'EQ', value: rangeOf(value), texts: read(value) }]
          : [];
      levels.push({
        ...level,
        ...(word === 'AREA' && { isInPath: true, area: itemIn(first) }),
        mayBeQualified: level.mayBeQualified || ['WHERE', 'KEYS', 'CURRENT'].includes(word),
        qualifications: [...level.qualifications, ...own],
      });
    }
    const numbers = this.operandsOf('PCB').flatMap((pcb) => meant(read(pcb)));
    const pcbs = numbers.map((text) => Number(this.marks.valueIn('number', text) ?? text));
    return { functions: [this.words[0]?.word ?? ''], pcbs: pcbs.every(Number.isInteger) ? pcbs : [], levels, area };
  }

  request(read: ReadOperand): Request {
    if (this.form === 'command') return this.commandRequest(read);
    const [name, pcb, area, ...rest] = this.operands;
    const functions = plainNames(read(name, 0, 4));
    const pcbs =
      this.form === 'block'
        ? plainNames(read(pcb, ...AIB_NAME))
        : this.marks.valuesIn('pcb', read(pcb, 0, 1)).map(Number);
    return { functions, pcbs, levels: rest.map((argument) => this.levelOf(argument, read)), area: itemIn(area) };
  }

  /** A get fills its areas. The key of a root that it brings is marked, since a search for that key will find it. */
  stores(read: ReadOperand): Store[] {
    const request = this.request(read);
    if (!mayBe(request, /^G/)) return [];
    const areas = this.form === 'command' ? this.operandsOf('AREA') : this.operands.slice(2, 3);
    const filled = areas.flatMap((area) => rangeOf(area) ?? []).map((to) => ({ to, texts: [UNKNOWN] }));
    const [level, deeper] = request.levels;
    const [root, other] = level?.segments ?? [];
    const to =
      root?.key && root.parent < 0 && !other && !deeper ? rangeOf(areas[0], root.key.offset, root.key.size) : undefined;
    return to && root ? [...filled, { to, texts: [this.marks.of('key', root.name)] }] : filled;
  }
}

// The texts that a program is likely to prepare, from its VALUE clauses, MOVEs and STRINGs. They give the search its
// tables and links. What runs is always the text that the program has made by then.

import { formatDecimal } from '../../records/number.js';
import type { DataItem, Literal } from '../data/data-item.js';
import type { ActionStatement } from '../procedure/operands.js';
import { operandsAfter, receiversOf, referencesAfter } from '../procedure/operands.js';
import type { Expression } from '../procedure/tree.js';
import type { Member } from '../program/application.js';
import { descendants, lineage } from '../program/item-tree.js';
import { hostName } from './embedded.js';

export interface LikelyText {
  /** One character for each byte. Where the program puts in an item's value, the item stands as a host variable. */
  readonly text: string;
  /** Whether it is a constant, and so is the very text that is prepared. */
  readonly isExact: boolean;
}

const MAX_MOVES = 3;
const FIGURATIVES: Readonly<Record<string, string>> = { SPACE: ' ', QUOTE: "'", ZERO: '0' };
const STARTS_STATEMENT = /^\s*(SELECT|WITH|INSERT|UPDATE|DELETE|MERGE)\s/i;

function spelt(literal: Literal): string {
  if (literal.kind === 'string') return literal.bytes;
  return literal.kind === 'number' ? formatDecimal(literal.value, literal.scale) : (FIGURATIVES[literal.name] ?? '');
}

function sharesBytes(a: DataItem | undefined, b: DataItem): boolean {
  return a !== undefined && (lineage(a).includes(b) || lineage(b).includes(a));
}

/** In a draft, the name of an item between two zero bytes stands for its value. */
const HOLE = /\0([^\0]*)\0/g;

function holeFor(item: DataItem): string {
  return `\0${hostName(item)}\0`;
}

function finished(draft: string): LikelyText {
  const text = draft.replace(/'(\0[^\0]*\0)'/g, '$1').replace(HOLE, ' :$1 ');
  return { text, isExact: text === draft };
}

export class LikelyTexts {
  private readonly stores: ActionStatement[];

  constructor(private readonly member: Member) {
    this.stores = member.statements.filter((statement) => statement.kind === 'action');
  }

  private storesInto(item: DataItem): ActionStatement[] {
    return this.stores.filter((store) => receiversOf(store).some((to) => sharesBytes(to.item, item)));
  }

  /** What an item holds as long as only its VALUE clauses have set it. */
  private image(item: DataItem): string {
    if (item.value) return spelt(item.value).padEnd(item.size);
    if (item.type) return item.name === 'FILLER' ? ' ' : holeFor(item);
    const parts = item.children.filter(({ redefines }) => !redefines);
    return parts.map((part) => this.piece(part)).join('');
  }

  private piece(item: DataItem): string {
    const isSet = this.storesInto(item).length > 0;
    return isSet && item.type ? holeFor(item) : this.image(item);
  }

  private operand(operand: Expression): string {
    if (operand.kind === 'literal') return spelt(operand.literal);
    if (operand.kind === 'reference') return operand.item ? this.piece(operand.item) : '';
    return operand.parts[0] ? this.operand(operand.parts[0]) : '';
  }

  private strung(store: ActionStatement): string {
    const { tokens } = this.member.program.source;
    const isDelimiter = ({ from }: Expression): boolean => /^(DELIMITED|BY)$/.test(tokens[from - 1]?.text ?? '');
    const sources = operandsAfter(store, '').filter((operand) => !isDelimiter(operand));
    return sources.map((operand) => this.operand(operand)).join('');
  }

  private drafts(stores: readonly ActionStatement[], moves: number): string[] {
    const drafts: string[] = [];
    for (const store of stores) {
      const [source] = operandsAfter(store, '');
      if (store.verb === 'STRING') {
        const text = this.strung(store);
        const goesOn = referencesAfter(store, 'POINTER').length > 0 && !STARTS_STATEMENT.test(text);
        drafts.push(`${goesOn ? (drafts.pop() ?? '') : ''}${text}`);
      } else if (store.verb === 'MOVE' && source?.kind === 'literal') drafts.push(spelt(source.literal));
      else if (store.verb === 'MOVE' && source?.kind === 'reference' && source.item && moves > 0) {
        const whole = this.storesInto(source.item).filter((one) =>
          receiversOf(one).some(({ item }) => item === source.item),
        );
        drafts.push(this.image(source.item), ...this.drafts(whole, moves - 1));
      }
    }
    return drafts;
  }

  /** Those of `item` at a statement. Stores that stand between it and the last such statement, `after`, come first. */
  of(item: DataItem, at: number, after: number): LikelyText[] {
    const stores = this.storesInto(item);
    const statementsIn = (drafts: readonly string[]): string[] => drafts.filter((one) => STARTS_STATEMENT.test(one));
    const isNear = ({ from }: ActionStatement): boolean => from > after && from < at;
    const near = statementsIn(this.drafts(stores.filter(isNear), MAX_MOVES));
    const drafts = near.length > 0 ? near : statementsIn([this.image(item), ...this.drafts(stores, MAX_MOVES)]);
    const isStrung = stores.some(({ verb }) => verb === 'STRING');
    // A STRING may be given only the start of a statement.
    return [...new Set(drafts)].map(finished).map((one) => ({ ...one, isExact: one.isExact && !isStrung }));
  }

  /** The words of all the text that the program could make a statement of. */
  get words(): Set<string> {
    const { workingStorage, localStorage } = this.member.program;
    const values = [...workingStorage, ...localStorage].flatMap((record) => descendants(record));
    const moved = this.stores
      .filter(({ verb }) => verb === 'MOVE' || verb === 'STRING')
      .flatMap((store) => operandsAfter(store, ''));
    const literals = [
      ...values.flatMap(({ value }) => value ?? []),
      ...moved.flatMap((operand) => (operand.kind === 'literal' ? operand.literal : [])),
    ];
    return new Set(
      literals.flatMap((literal) =>
        spelt(literal)
          .toUpperCase()
          .split(/[^\w$#@]+/),
      ),
    );
  }
}

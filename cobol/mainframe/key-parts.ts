// Which bytes of an operand are not text. A group says so itself. A PIC X item may hold a copy of such a group, or lie
// over one.
import type { Field } from '../../contracts/field.js';
import { type ByteRange, type KeyPart, overlaps, partOf } from '../../records/collation.js';
import type { DataItem } from '../data/data-item.js';
import type { Expression, Relation } from '../procedure/tree.js';
import { recordOf, storageOf } from '../program/item-tree.js';
import type { Program } from '../program/program.js';
import { type Copy, copiesOf, type Stretch, stretchOf } from './byte-copies.js';

/** Copies are followed to this many places. The host puts in doubt what it finds beyond them. */
const MAX_PLACES = 64;
const MAX_PARTS = 300;

interface Leaf extends Omit<Field, 'name'> {
  /** Whether the bytes have another description, and whether this one is the later. */
  readonly isShared: boolean;
  readonly redefines: boolean;
}

function leavesIn(item: DataItem, range: ByteRange, shift = 0, view = { isShared: false, redefines: false }): Leaf[] {
  const { size, type, children } = item;
  const offset = item.offset + shift;
  if (!overlaps({ offset, size }, range)) return [];
  if (type) return [{ offset, size, type, ...view }];
  const redefined = new Set(children.map(({ redefines }) => redefines));
  return children.flatMap((child) => {
    const redefines = view.redefines || child.redefines !== undefined;
    const own = { isShared: view.isShared || redefines || redefined.has(child), redefines };
    const entries = Array.from({ length: Math.min(child.occurs?.max ?? 1, MAX_PARTS) }, (_, entry) => entry);
    return entries.flatMap((entry) => leavesIn(child, range, shift + entry * child.size, own));
  });
}

function contains(outer: ByteRange, inner: ByteRange): boolean {
  return inner.offset >= outer.offset && inner.offset + inner.size <= outer.offset + outer.size;
}

function shifted(parts: readonly KeyPart[], by: number): KeyPart[] {
  return parts.map((part) => ({ ...part, offset: part.offset + by }));
}

/** Of parts that overlap, the first that is sure, or else the first. */
function withoutOverlaps(parts: readonly KeyPart[]): KeyPart[] {
  const kept: KeyPart[] = [];
  for (const part of parts.toSorted((a, b) => Number(a.mayBeText ?? false) - Number(b.mayBeText ?? false))) {
    if (kept.length < MAX_PARTS && !kept.some((other) => overlaps(other, part))) kept.push(part);
  }
  return kept.sort((a, b) => a.offset - b.offset);
}

export class KeyParts {
  private readonly copies: readonly Copy[];
  private readonly known = new Map<DataItem, Map<string, KeyPart[]>>();

  constructor(private readonly program: Program) {
    this.copies = copiesOf(program);
  }

  /** The records that describe the same storage as an item's. */
  private viewsOf(item: DataItem): readonly DataItem[] {
    const { files, workingStorage, localStorage, linkage } = this.program;
    const file = files.find(({ records }) => records.includes(recordOf(item)));
    const isShared = (record: DataItem): boolean => storageOf(record) === storageOf(item);
    return file?.records ?? [...workingStorage, ...localStorage, ...linkage].filter(isShared);
  }

  private declared(stretch: Stretch): KeyPart[] {
    return leavesIn(stretch.item, stretch).flatMap((leaf) => {
      const part = partOf(leaf, this.program.dialect);
      if (!part || (part.kind === 'sign' && leaf.redefines)) return [];
      const offset = Math.max(part.offset, stretch.offset);
      const size = Math.min(part.offset + part.size, stretch.offset + stretch.size) - offset;
      const kind = part.kind === 'packed' && size < part.size ? 'binary' : part.kind;
      return size > 0 ? [{ kind, offset, size, mayBeText: leaf.isShared }] : [];
    });
  }

  /** A description bears on some bytes only if it starts and ends an item where they do. */
  private describedBy(item: DataItem, range: ByteRange): KeyPart[] {
    const leaves = leavesIn(item, range).filter((leaf) => leaf.size <= range.size || !contains(leaf, range));
    return leaves.every((leaf) => contains(range, leaf)) ? this.declared({ ...range, item }) : [];
  }

  /** The records of a file are most often of different kinds, and only a packed number can be told from text. */
  private redefining(stretch: Stretch): KeyPart[] {
    return this.viewsOf(stretch.item).flatMap((record) => {
      const isOtherKind = storageOf(record) !== storageOf(stretch.item);
      const parts = this.describedBy(record, stretch);
      return parts.filter(({ kind }) => kind === 'packed' || (kind !== 'sign' && !isOtherKind));
    });
  }

  /** What describes the places that the bytes come from, or go to. */
  private copied(start: Stretch, near: keyof Copy, far: keyof Copy): KeyPart[] {
    const places = [{ stretch: start, shift: 0 }];
    const parts: KeyPart[] = [];
    for (const { stretch, shift } of places) {
      const views = this.viewsOf(stretch.item);
      for (const copy of this.copies) {
        if (places.length >= MAX_PLACES || !views.includes(recordOf(copy[near].item))) continue;
        const distance = copy[far].offset - copy[near].offset;
        const offset = Math.max(stretch.offset, copy[near].offset);
        const end = Math.min(stretch.offset + stretch.size, copy[near].offset + Math.min(copy.from.size, copy.to.size));
        const next = { item: copy[far].item, offset: offset + distance, size: end - offset };
        const isSeen = places.some((one) => one.stretch.item === next.item && contains(one.stretch, next));
        if (next.size <= 0 || isSeen) continue;
        places.push({ stretch: next, shift: shift - distance });
        parts.push(...shifted([...this.describedBy(next.item, next), ...this.redefining(next)], shift - distance));
      }
    }
    return parts;
  }

  /** With offsets from the start of the record. */
  inStretch(stretch: Stretch): KeyPart[] {
    const known = this.known.get(stretch.item) ?? new Map<string, KeyPart[]>();
    this.known.set(stretch.item, known);
    const key = `${stretch.offset} ${stretch.size}`;
    let parts = known.get(key);
    if (!parts) {
      const leaves = leavesIn(stretch.item, stretch);
      const isInText = (part: KeyPart): boolean =>
        leaves.every((leaf) => leaf.type.kind === 'text' || !overlaps(leaf, part));
      const inferred = [
        ...this.copied(stretch, 'to', 'from'),
        ...this.redefining(stretch),
        ...this.copied(stretch, 'from', 'to'),
      ];
      const likely = inferred.filter(isInText).map((part) => ({ ...part, mayBeText: true }));
      parts = withoutOverlaps([...this.declared(stretch), ...likely]);
      known.set(key, parts);
    }
    return parts;
  }

  /** Whether any of the bytes may be of a packed or binary number, or of a part of one. */
  mayHoldNumber(stretch: Stretch): boolean {
    const views = this.viewsOf(stretch.item).filter((record) => storageOf(record) === storageOf(stretch.item));
    const parts = [...this.inStretch(stretch), ...views.flatMap((item) => this.declared({ ...stretch, item }))];
    return parts.some(({ kind }) => kind === 'packed' || kind === 'binary');
  }

  /** With offsets from `origin`. */
  inKeys(keys: readonly Stretch[], origin: number): KeyPart[] {
    return withoutOverlaps(keys.flatMap((key) => shifted(this.inStretch(key), -origin)));
  }

  /** Of operands that are compared with one another as text, with offsets from the start of each. */
  inOperands(operands: readonly Expression[]): KeyPart[] {
    const stretches = operands.flatMap((operand) => (isText(operand) ? (stretchOf(operand) ?? []) : []));
    return withoutOverlaps(stretches.flatMap((stretch) => shifted(this.inStretch(stretch), -stretch.offset)));
  }
}

const TEXT_FUNCTIONS =
  /^(CHAR|CONCAT(ENATE)?|CURRENT-DATE|DISPLAY-OF|FORMATTED-.*|(BIT|HEX)-(OF|TO-CHAR)|(LOWER|UPPER)-CASE|REVERSE|SUBSTITUTE.*|TRIM|USUBSTR|WHEN-COMPILED)$/;

/** Whether it makes a comparison one of characters. ZERO does not, as it suits a number too. */
export function isText(expression: Expression): boolean {
  switch (expression.kind) {
    case 'reference': {
      const { item, slice } = expression;
      return item !== undefined && (slice !== undefined || /^(text|edited|dbcs)$/.test(item.type?.kind ?? 'text'));
    }
    case 'literal': {
      const { literal } = expression;
      return literal.kind === 'string' || (literal.kind === 'figurative' && !/^(ZERO|NULL)$/.test(literal.name));
    }
    case 'function':
      if (expression.user) return /^(text|edited|dbcs)$/.test(expression.user.signature?.result.type?.kind ?? 'text');
      return /^(MAX|MIN)$/.test(expression.name) ? expression.parts.some(isText) : TEXT_FUNCTIONS.test(expression.name);
    default:
      return false;
  }
}

const made = new WeakMap<Program, KeyParts>();

export function keyPartsIn(program: Program): KeyParts {
  const parts = made.get(program) ?? new KeyParts(program);
  made.set(program, parts);
  return parts;
}

/** Whether a comparison orders bytes that are not text, so that analysis cannot go by their characters. */
export function isMixed(program: Program, left: Expression, operator: Relation, right: Expression): boolean {
  return operator !== '=' && operator !== '<>' && keyPartsIn(program).inOperands([left, right]).length > 0;
}

// The text that goes between 31-bit addresses and cobc's own pointers. See runners/legacy/cobol-host/addresses.c.
import type { DataItem } from '../data/data-item.js';
import { printName } from '../probes/print-tokens.js';
import type { Print, Rewrites } from '../probes/rewrites.js';
import type { Expression, Reference } from '../procedure/tree.js';
import { descendants, itemsOf, recordOf } from '../program/item-tree.js';
import type { Program } from '../program/program.js';
import { hostCall, hostFunction } from './host-calls.js';

type Pieces = readonly string[];

/** The item of `ADDRESS OF item`. */
export function addressed(operand: Expression | undefined): Reference | undefined {
  const part = operand?.kind === 'function' && operand.name === 'ADDRESS OF' ? operand.parts[0] : undefined;
  return part?.kind === 'reference' && part.item ? part : undefined;
}

/** cobc reads the counter of such a record wherever it is an operand, though the record may have no storage. */
export function hasVaryingLength({ item }: Reference): boolean {
  return item !== undefined && descendants(recordOf(item)).some(({ occurs }) => occurs?.dependingOn);
}

/** Making one declares its work items. */
export class AddressText {
  readonly address: string;
  readonly size: string;
  private readonly pointer: string;

  constructor(
    private readonly program: Program,
    private readonly rewrites: Rewrites,
  ) {
    this.address = this.fullword('ADDRESS');
    this.size = this.fullword('SIZE');
    this.pointer = this.native('POINTER');
  }

  /** A work item that holds an address or a size. */
  fullword(purpose: string): string {
    this.rewrites.storage.add(`01 LOCKSTEP-${purpose} PIC 9(9) COMP-N.`);
    return `LOCKSTEP-${purpose}`;
  }

  /** A work item that is a pointer of cobc's. */
  native(purpose: string): string {
    this.rewrites.storage.add(`01 LOCKSTEP-${purpose} POINTER.`);
    return `LOCKSTEP-${purpose}`;
  }

  private hasOwnName(record: DataItem): boolean {
    return record.name !== 'FILLER' && itemsOf(this.program).filter(({ name }) => name === record.name).length === 1;
  }

  /** An operand that is the address of an item. */
  operand(reference: Reference, print: Print): string[] {
    const record = reference.item && recordOf(reference.item);
    const isNamed = record && !hasVaryingLength(reference) && this.hasOwnName(record);
    return hostFunction('address', [], print(reference), ...(isNamed ? [[printName(record.name)]] : []));
  }

  /** Statements that put the address of an item into a fullword. */
  take(reference: Reference, print: Print, to: string): string[] {
    if (!hasVaryingLength(reference)) return ['MOVE', ...this.operand(reference, print), 'TO', to];
    const { pointer, size } = this;
    return [
      `SET ${pointer} TO ADDRESS OF`,
      ...print(reference),
      `MOVE ${reference.item?.size} TO ${size}`,
      ...hostCall('ADDRESS', [pointer], [size], [to]),
    ];
  }

  /** A statement that sets a pointer of cobc's to the storage at an address. */
  locate(address: Pieces, pointer: string): string[] {
    return hostCall('STORAGE', address, [pointer]);
  }

  /** Statements that put a record at an address. One of varying length is no control block, so 0 leaves it none. */
  point(record: Reference, print: Print, address: string): string[] {
    const { pointer } = this;
    const emptied = hasVaryingLength(record) ? [`IF ${address} = 0 SET ${pointer} TO NULL END-IF`] : [];
    return [...this.locate([address], pointer), ...emptied, 'SET ADDRESS OF', ...print(record), 'TO', pointer];
  }
}

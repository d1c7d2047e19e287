import type { Place } from '../../contracts/user-error.js';
import type { ConditionName, DataItem, Literal, Occurs, QualifiedName } from './data-item.js';
import type { Usage } from './usage.js';

/** A data description entry as it is written, before it is laid out. */
export interface Entry {
  readonly level: number;
  readonly name: string;
  readonly place: Place;
  readonly children: Entry[];
  readonly conditions: Omit<ConditionName, 'parent'>[];
  readonly renamings: Entry[];
  span?: DataItem['span'];
  picture?: string;
  byteLength?: number;
  lengthLimit?: number;
  usage?: Usage;
  sign?: { readonly leading: boolean; readonly separate: boolean };
  occurs?: Occurs;
  redefines?: string;
  renames?: { readonly from: QualifiedName; readonly thru?: QualifiedName };
  value?: Literal;
  nationalGroup?: boolean;
  synchronized?: boolean;
  justified?: boolean;
  blankWhenZero?: boolean;
  external?: boolean;
  global?: boolean;
}

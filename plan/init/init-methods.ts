import type { DataItem } from '../../cobol/data/data-item.js';
import type { Program } from '../../cobol/program/program.js';
import { CallRecord } from '../../cobol/subprogram/call-record.js';
import { ItemUses } from '../../cobol/subprogram/item-uses.js';
import { mapMethod } from '../../cobol/subprogram/map-method.js';
import { methodSchema } from '../../contracts/method-config.js';
import type { MethodDeclaration, Variable } from '../../java/java-declarations.js';
import { pairNames } from '../../records/mappings/pair-names.js';
import type { JavaClass } from './init-java.js';
import type { PortTypes } from './init-types.js';
import type { Proposal } from './proposal.js';

type Items = string | string[];

const NOT_A_PORT = /^(?:main|toString|equals|hashCode|compareTo)$/;
const CHANGEABLE = /\[\]$|^(?:List|ArrayList|Map|StringBuilder)\b/;

const namesOf = (items: readonly DataItem[]): string[] => items.map(({ name }) => name);

/** The items that a name can stand for: all that are named, down to the tables. */
function nameable(item: DataItem): DataItem[] {
  const inner = item.occurs ? [] : item.children.filter(({ redefines }) => !redefines).flatMap(nameable);
  return item.name === 'FILLER' ? inner : [item, ...inner];
}

/** Pairs the parameters and the result of one class's methods with a subprogram's items. */
export class MethodMatcher {
  private readonly record: CallRecord;
  private readonly uses: ItemUses;
  private readonly items: DataItem[];

  constructor(
    private readonly program: Program,
    private readonly holder: JavaClass,
    private readonly types: PortTypes,
  ) {
    this.record = new CallRecord(program);
    this.uses = new ItemUses(program, this.record);
    this.items = this.record.areas.flatMap(nameable);
  }

  private is(use: 'isRead' | 'isSet', item: DataItem): boolean {
    const field = this.record.fieldOf(item);
    return field !== undefined && this.uses[use](field);
  }

  /** For each name, the item that is alike to it. */
  itemsNamed(names: readonly string[], among = this.items): Map<string, DataItem> {
    return new Map([...pairNames(among, names).pairs].map(([item, name]) => [name, item]));
  }

  /** The items of an object's fields. They are their group if they are all of it. */
  private itemsOfObject(type: string, among: DataItem[]): Items | undefined {
    const declared = this.types.named(type, this.holder);
    const fields = declared ? this.types.fieldsOf(declared, this.holder) : [];
    const found = [
      ...this.itemsNamed(
        fields.map(({ name }) => name),
        among,
      ).values(),
    ];
    const [first] = found;
    if (!first || 2 * found.length <= fields.length) return undefined;
    const group = found.every(({ parent }) => parent === first.parent) ? first.parent : undefined;
    const isAll = group?.children.every((item) => item.name === 'FILLER' || found.includes(item));
    return group && group.name !== 'FILLER' && isAll ? group.name : namesOf(found);
  }

  private argumentsOf(parameters: readonly Variable[]): { list: Items[]; byPlace: boolean } | undefined {
    const byName = this.itemsNamed(parameters.map(({ name }) => name));
    const list = parameters.map(({ name, type }) => byName.get(name)?.name ?? this.itemsOfObject(type, this.items));
    if (list.every((items) => items !== undefined)) return { list, byPlace: false };
    const { areas } = this.record;
    const inPlace = [areas.filter((area) => this.is('isRead', area)), areas].find(
      ({ length }) => length === list.length,
    );
    return inPlace && { list: namesOf(inPlace), byPlace: parameters.length > 1 };
  }

  private returnsOf({ type }: MethodDeclaration, passed: readonly string[]): Items | undefined {
    if (type === 'void') return undefined;
    const set = this.items.filter((item) => this.is('isSet', item));
    const ofObject = this.itemsOfObject(type, set);
    if (ofObject) return ofObject;
    const leaves = set.filter(({ children, occurs }) => children.length === 0 || occurs);
    const fresh = leaves.filter(({ name }) => !passed.includes(name));
    const [only, other] = fresh.length > 0 ? fresh : leaves;
    if (!only) return this.uses.isSet(this.record.returnCode) ? 'RETURN-CODE' : undefined;
    const area = this.record.areas.find((one) => fresh.every((item) => nameable(one).includes(item)));
    return other ? area?.name : only.name;
  }

  /** What `verify` would refuse in it. */
  private faultIn(value: object): string | undefined {
    try {
      mapMethod(this.program, this.record, methodSchema.parse(value), [], (_, message) => {
        throw new RangeError(message);
      });
      return undefined;
    } catch (error) {
      if (error instanceof RangeError) return error.message;
      throw error;
    }
  }

  private proposalFor(method: MethodDeclaration): Proposal | undefined {
    const passed = this.argumentsOf(method.parameters);
    const isInPlace = method.parameters.some(
      ({ type }) => CHANGEABLE.test(type) || this.types.named(type, this.holder),
    );
    if (!passed || passed.list.length === 0 || (method.type === 'void' && !isInPlace)) return undefined;
    const name = `${this.holder.name}.${method.name}`;
    const value = { name, arguments: passed.list, returns: this.returnsOf(method, passed.list.flat()) };
    const doubt = this.faultIn(value) ?? (passed.byPlace ? 'its parameters were paired by their order' : undefined);
    return { key: ['method'], value, doubt };
  }

  /** The method that is the port, or as comments all that may be. */
  propose(): Proposal[] {
    const methods = this.holder.types[0]?.methods.filter(({ name, isPrivate }) => !isPrivate && !NOT_A_PORT.test(name));
    const found = (methods ?? []).flatMap((method) => this.proposalFor(method) ?? []);
    const sure = found.filter(({ doubt }) => !doubt);
    if (sure.length === 1) return sure;
    return found.map((one) => ({ ...one, doubt: one.doubt ?? 'another method fits as well' }));
  }
}

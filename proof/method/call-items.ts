// The items of a call, from the arguments that runners/port/drivers/method writes for its driver.
import { unmodelled } from '../terms/stop.js';
import type { NumberType } from '../values/stored-number.js';

export class Item {
  readonly facts: URLSearchParams;
  readonly name: string;
  readonly aliases: string[];
  readonly offset: number;
  /** Of one entry. */
  readonly size: number;
  readonly counter?: Item;
  members: Item[] = [];
  /** 0 if it is no table. */
  occurs: number;

  constructor(private readonly description: string) {
    this.facts = new URLSearchParams(description);
    this.name = this.facts.get('name') ?? '';
    this.aliases = this.facts.getAll('alias');
    this.offset = this.number('offset');
    this.size = this.number('size');
    this.occurs = this.number('occurs');
    const counter = this.facts.get('counter');
    this.counter = counter === null ? undefined : new Item(counter);
  }

  number(name: string): number {
    return Number(this.facts.get(name) ?? 0);
  }

  get entry(): Item {
    return Object.assign(new Item(this.description), { members: this.members, occurs: 0 });
  }

  get isGroup(): boolean {
    return this.facts.get('kind') === 'group';
  }

  get extent(): number {
    return this.size * Math.max(1, this.occurs);
  }

  /** Undefined if its bytes are characters that do not stand for a number. */
  get type(): NumberType | undefined {
    const { facts } = this;
    const kind = facts.get('kind');
    if (kind === 'float' || (facts.get('charset') ?? 'ISO-8859-1') !== 'ISO-8859-1') unmodelled(this.name);
    const decimal = { digits: this.number('digits'), scale: this.number('scale'), signed: facts.has('signed') };
    if (this.occurs > 0) return undefined;
    if (kind === 'packed') return { kind, ...decimal, signless: facts.has('signless') };
    if (kind === 'binary') return { kind, ...decimal, native: facts.has('native'), big_endian: true };
    return kind === 'zoned'
      ? { kind, ...decimal, sign_leading: facts.has('leading'), sign_separate: facts.has('separate') }
      : undefined;
  }

  /** Those that hold data of their own: not those that redefine another, or only count a table's entries. */
  get ownMembers(): Item[] {
    const counters = this.members.map(({ counter }) => counter?.offset);
    return this.members.filter((one) => !one.facts.has('redefines') && (one.isGroup || !counters.includes(one.offset)));
  }
}

export interface CallPlan {
  readonly text: string;
  readonly method: string;
  readonly size: number;
  readonly passed: readonly Item[];
  readonly returned: readonly Item[];
}

export function readCallPlan([text = '', settings = '', ...rest]: readonly string[]): CallPlan {
  const descriptions = rest.flatMap((argument) => argument.split(' '));
  const next = (): Item => {
    const item = new Item(descriptions.shift() ?? '');
    item.members = Array.from({ length: item.number('members') }, next);
    return item;
  };
  const items: Item[] = [];
  while (descriptions.length > 0) items.push(next());
  const inRole = (role: string): Item[] => items.filter(({ facts }) => facts.getAll('role').includes(role));
  const own = new URLSearchParams(settings);
  return {
    text,
    method: own.get('method') ?? '',
    size: Number(own.get('size')),
    passed: inRole('passed'),
    returned: inRole('returned'),
  };
}

import type { Field } from '../../contracts/field.js';
import type { DataFile, Layout, Slot } from '../../contracts/program-model.js';
import { overlaps } from '../../records/collation.js';
import { isShared } from '../../resources/kinds.js';
import type { Copy } from '../sort/reformat.js';
import { moved, reversed } from '../utilities/sort-flow.js';
import type { LinkTable } from './link-table.js';
import type { Use, Wired, Wiring } from './wire-steps.js';

/** A field that some step looks for in a dataset. */
interface Demand {
  readonly slot: Slot;
  /** A program stands in between, and may check the value or drop its record. */
  readonly indirect: boolean;
  readonly by: 'program' | 'utility' | 'filter';
  /** It has the format BI, which is used for text too. */
  readonly mayBeText?: boolean;
}

export function plainSlot(field: Field, link: number): Slot {
  const { name, offset, size, type } = field;
  return {
    name,
    offset,
    size,
    type,
    aliases: [],
    link,
    decides: false,
    tested_numeric: false,
    tested_low_values: false,
  };
}

/** Text that no step has a use for so far. */
function isFree({ type, decides, rule, template, tested_numeric }: Slot): boolean {
  return type.kind === 'text' && !decides && !rule && !template && !tested_numeric;
}

/** Format BI makes no number of bytes that a program describes. */
function asProgramsSay(demand: Demand, described: readonly Slot[]): Demand {
  const isDescribed =
    demand.mayBeText && described.some((slot) => slot.name !== 'FILLER' && overlaps(slot, demand.slot));
  return isDescribed ? { ...demand, slot: { ...demand.slot, type: { kind: 'text' } } } : demand;
}

/** The fields of a file whose records have one form, or forms that differ only in where their fields come from. */
function fieldsOf(layouts: readonly Layout[]): Slot[] {
  const places = new Set(layouts.map(({ fields }) => fields.map(({ name, size }) => `${name} ${size}`).join()));
  const hasOneForm = places.size === 1 || layouts.every(({ form }) => form === 0);
  return hasOneForm ? (layouts.toSorted((a, b) => b.size - a.size)[0]?.fields ?? []) : [];
}

/** The fields that a program moves from an input to an output. */
function passedOn(input: DataFile, output: DataFile): Copy[] {
  return fieldsOf(output.written_layouts).flatMap((to) => {
    const linked = fieldsOf(input.layouts).filter(
      ({ link, size, name }) => link === to.link && size === to.size && name !== 'FILLER',
    );
    const from =
      linked.length === 1 ? linked[0] : linked.find(({ name }) => name === to.name || to.aliases.includes(name));
    return from ? [{ from: from.offset, to: to.offset, size: to.size }] : [];
  });
}

/**
 * Gives an input of a job the fields of all the steps that its bytes reach. A sort sees no names, and the first program
 * may only pass a record on, so the step that knows that a field is an amount or a key is often a later one.
 */
export class InputLayouts {
  private readonly known = new Map<Use, Demand[]>();
  /** The link of each key by which a step pairs records. */
  private readonly paired = new Map<string, number>();

  constructor(
    private readonly wiring: Wiring,
    private readonly table: LinkTable,
    /** The number of each part's first link. */
    private readonly firstLinks: readonly number[],
  ) {}

  newLink(): number {
    return this.table.add([{ numbers: [], texts: [] }]);
  }

  private after({ uses }: Wired, step: number, copies: readonly Copy[]): Demand[] {
    const back = reversed(copies);
    // ICETOOL may read what it has written in the same step.
    const written = uses.findIndex((use) => use.step === step && !use.program && use.kind === 'write');
    return uses
      .filter((use, at) => use.step > step || (written >= 0 && at > written))
      .flatMap((use) => this.demandsOf(use))
      .flatMap((demand) => {
        const slot = moved(demand.slot, back);
        return slot ? [{ ...demand, slot }] : [];
      });
  }

  private ofProgram({ step }: Use, { part, file }: NonNullable<Use['program']>): Demand[] {
    const own = fieldsOf(file.layouts)
      .filter(({ name }) => name !== 'FILLER')
      .map(
        (slot): Demand => ({
          slot: { ...slot, link: slot.link + (this.firstLinks[part] ?? 0) },
          indirect: false,
          by: 'program',
        }),
      );
    const later = this.wiring.datasets.flatMap((wired) =>
      wired.uses.flatMap((use) =>
        use.step === step && use.program?.file.output ? this.after(wired, step, passedOn(file, use.program.file)) : [],
      ),
    );
    return [...own, ...later.map((demand) => ({ ...demand, indirect: true }))];
  }

  private pair(key: string, link: number): void {
    const first = this.paired.get(key) ?? link;
    this.paired.set(key, first);
    this.table.join(first, link);
  }

  private ofUtility(use: Use): Demand[] {
    const links = this.wiring.links.filter(({ step, from }) => step === use.step && from.uses.includes(use));
    return links.flatMap(({ step, from, to, flow }) => {
      const { copies, fields } = flow(from.dataset);
      const own = fields.map((field): Demand => {
        const { texts, numbers, testedNumeric } = field;
        const link = this.table.add([{ texts: [...texts], numbers: [...numbers] }]);
        if (field.pairedAs) this.pair(`${step} ${field.pairedAs}`, link);
        const slot = { ...plainSlot(field, link), decides: true, tested_numeric: testedNumeric };
        const by = texts.length + numbers.length > 0 || testedNumeric ? 'filter' : 'utility';
        return { slot, indirect: false, by, mayBeText: field.holds === 'likely-binary' };
      });
      // The programs' fields come first, since they have names and pictures.
      return [...this.after(to, step, copies), ...own];
    });
  }

  private demandsOf(use: Use): Demand[] {
    if (use.kind !== 'read' && use.kind !== 'update') return [];
    const known = this.known.get(use);
    if (known) return known;
    // The copies of one step may lead back to where they started.
    this.known.set(use, []);
    const all = use.program ? this.ofProgram(use, use.program) : this.ofUtility(use);
    const seen = new Set<string>();
    const demands = all.filter(
      ({ slot, indirect }) => seen.size < seen.add(`${slot.offset} ${slot.size} ${slot.link} ${indirect}`).size,
    );
    this.known.set(use, demands);
    return demands;
  }

  private merged(base: Slot, { slot, indirect, by }: Demand): Slot {
    this.table.join(base.link, slot.link);
    const names = [base.name, ...base.aliases, ...(by === 'program' ? [slot.name, ...slot.aliases] : [])];
    const isTaken =
      isFree(base) && (base.name === 'FILLER' || by === 'program' || !['text', 'zoned'].includes(slot.type.kind));
    const kept = isTaken ? { ...slot, name: base.name === 'FILLER' ? slot.name : base.name, link: base.link } : base;
    const merged = {
      ...kept,
      decides: base.decides || slot.decides,
      aliases: [...new Set(names)].filter((name) => name !== kept.name && name !== 'FILLER'),
    };
    if (indirect) return merged;
    // What a later program is never given, a filter before it must still be tried on.
    if (by === 'filter')
      return {
        ...merged,
        rule: merged.rule?.charset && { charset: merged.rule.charset },
        tested_numeric: merged.tested_numeric || slot.tested_numeric,
      };
    const holdsDigits =
      merged.type.kind === 'text' && slot.type.kind === 'zoned' && !merged.tested_numeric && !slot.tested_numeric;
    const rule = merged.rule ?? (merged.type.kind === slot.type.kind ? slot.rule : undefined);
    return { ...merged, rule, template: holdsDigits && !rule ? '9'.repeat(slot.size) : merged.template };
  }

  private overlaid(fields: readonly Slot[], demand: Demand): Slot[] {
    const { offset, size } = demand.slot;
    return fields.flatMap((base) => {
      const [before, after] = [offset - base.offset, base.offset + base.size - offset - size];
      if (before === 0 && after === 0) return [this.merged(base, demand)];
      if (before < 0 || after < 0 || !isFree(base)) return [base];
      const rest = (at: number, length: number): Slot[] =>
        length > 0 ? [{ ...base, name: 'FILLER', offset: at, size: length }] : [];
      const own = {
        ...plainSlot({ ...base, name: 'FILLER', offset, size }, this.newLink()),
        aliases: [base.name, ...base.aliases],
      };
      return [...rest(base.offset, before), this.merged(own, demand), ...rest(offset + size, after)];
    });
  }

  /** `base` are the layouts of the first program that reads the whole of its records, or else one of filler. */
  layoutsOf(wired: Wired, base: readonly Layout[]): Layout[] {
    // The columns of a table are what its DDL says, whatever becomes of their values.
    const isStored = wired.uses.some(({ program }) => isShared(program?.file));
    const all = wired.uses.flatMap((use) => this.demandsOf(use)).filter(({ indirect }) => !indirect || !isStored);
    const named = [
      ...base.flatMap(({ fields }) => fields),
      ...all.flatMap(({ by, slot }) => (by === 'program' ? slot : [])),
    ];
    const demands = all.map((demand) => asProgramsSay(demand, named));
    const isText = ({ slot }: Demand): number => Number(slot.type.kind === 'text');
    // Small fields and numbers go first, or a copy of their bytes would take their place.
    const ordered = [
      ...demands.filter(({ by }) => by === 'program'),
      ...demands
        .filter(({ by }) => by !== 'program')
        .sort((a, b) => a.slot.size - b.slot.size || isText(a) - isText(b)),
    ];
    return base.map((layout) => ({
      ...layout,
      fields: ordered.reduce((fields, demand) => this.overlaid(fields, demand), layout.fields),
    }));
  }
}

import type { Dataset, SortKey } from '../../contracts/job.js';
import { type DataFile, type Layout, MAX_WRITTEN_FORMS, type Slot } from '../../contracts/program-model.js';
import { isCards } from '../../resources/kinds.js';
import type { Copy } from '../sort/reformat.js';
import { WHOLE } from '../sort/reformat.js';
import { moved } from '../utilities/sort-flow.js';
import { InputLayouts, plainSlot } from './input-layouts.js';
import { type LinkTable, relinked } from './link-table.js';
import { writes } from './settle-datasets.js';
import type { Link, Use, Wired, Wiring } from './wire-steps.js';

type Reader = NonNullable<Use['program']> & { readonly inOrder: boolean };

function isWhole({ from, to, flow }: Link): boolean {
  const { copies, length } = flow(from.dataset);
  return (
    length === from.dataset.length &&
    to.dataset.length === length &&
    copies.some((copy) => copy.from === 0 && copy.to === 0 && copy.size >= length)
  );
}

/** Makes the files of a job's model: one for each dataset that a case gives or that the job leaves. */
export class DatasetFiles {
  readonly files: DataFile[] = [];
  private readonly inputs: InputLayouts;

  constructor(
    private readonly wiring: Wiring,
    table: LinkTable,
    private readonly firstLinks: readonly number[],
  ) {
    this.inputs = new InputLayouts(wiring, table, firstLinks);
    for (const wired of wiring.datasets) {
      const { role } = wired.dataset;
      const isFile = role === 'input' || role === 'updated' || (role === 'result' && wired.uses.some(writes));
      if (isFile) wired.dataset.file = this.files.push(this.fileOf(wired)) - 1;
    }
    for (const [index, step] of wiring.steps.entries())
      for (const dd of step.dds)
        dd.source = dd.reads ? this.sourceOf(wiring.datasets[dd.uses[0]?.dataset ?? -1], index) : undefined;
  }

  private sourceOf(wired: Wired | undefined, before: number): number | undefined {
    if (wired?.dataset.role === 'input' || wired?.dataset.role === 'updated') return wired.dataset.file;
    const link = this.wiring.links.findLast((one) => one.to === wired && one.step < before && isWhole(one));
    return link && this.sourceOf(link.from, link.step);
  }

  /** The programs that read a dataset's records whole, the nearest first. */
  private readersOf(wired: Wired, after: number): Reader[] {
    const isRewritten = (before: number): boolean =>
      wired.uses.some((use) => use.step > after && use.step < before && writes(use));
    const own = wired.uses.flatMap(({ step, program }) =>
      step > after && program?.file.input ? [{ ...program, inOrder: !isRewritten(step) }] : [],
    );
    const copied = this.wiring.links.filter((link) => link.from === wired && link.step > after && isWhole(link));
    const later = copied.flatMap(({ to, step, flow }) =>
      this.readersOf(to, step).map((reader) => ({ ...reader, inOrder: reader.inOrder && !flow(wired.dataset).order })),
    );
    return [...own, ...later];
  }

  private linked(layouts: readonly Layout[], part: number): Layout[] {
    return relinked(layouts, (link) => link + (this.firstLinks[part] ?? 0));
  }

  /** The fields that a copy keeps, with filler between them. */
  private copied(fields: readonly Slot[], copies: readonly Copy[], size: number, form = 0): Layout {
    const kept = copies.flatMap((copy) => fields.flatMap((slot) => moved(slot, [copy]) ?? []));
    const all: Slot[] = [];
    let end = 0;
    const fillTo = (offset: number): void => {
      if (offset > end)
        all.push(
          plainSlot({ name: 'FILLER', offset: end, size: offset - end, type: { kind: 'text' } }, this.inputs.newLink()),
        );
    };
    for (const slot of kept.sort((a, b) => a.offset - b.offset)) {
      if (slot.offset < end || slot.offset + slot.size > size) continue;
      fillTo(slot.offset);
      all.push(slot);
      end = slot.offset + slot.size;
    }
    fillTo(size);
    return { size, form, fields: all };
  }

  /** The fields that a join takes from the first form of each of its files. */
  private joinedLayout(links: readonly Link[], size: number): Layout {
    const fields = links.flatMap(({ from, step, flow }) => {
      const [{ fields: given = [] } = {}] = this.writtenLayouts(from, step);
      return flow(from.dataset).copies.flatMap((copy) => given.flatMap((slot) => moved(slot, [copy]) ?? []));
    });
    return this.copied(fields, WHOLE, size);
  }

  /** The forms of what a dataset holds when a step is reached. */
  private writtenLayouts(wired: Wired, before: number): Layout[] {
    const writers = wired.uses.filter((use) => use.step < before && writes(use));
    const written = writers.flatMap(({ step, program }) => {
      if (program) return this.linked(program.file.written_layouts, program.part);
      const links = this.wiring.links.filter((one) => one.to === wired && one.step === step);
      const joined = links.filter(({ from, flow }) => flow(from.dataset).isJoined);
      if (joined.length > 0) return [this.joinedLayout(joined, wired.dataset.length)];
      const [link] = links;
      const copies = link?.flow(link.from.dataset).copies ?? [];
      const given = link ? this.writtenLayouts(link.from, step) : [];
      return link && isWhole(link)
        ? given
        : given.map(({ fields, form }) => this.copied(fields, copies, wired.dataset.length, form));
    });
    return [...written, ...(this.files[wired.dataset.file ?? -1]?.layouts ?? [])].slice(0, 2 * MAX_WRITTEN_FORMS);
  }

  private orderOf(wired: Wired, readers: readonly Reader[]): Pick<DataFile, 'sorted_by' | 'unique'> {
    const needed = this.wiring.links
      .filter(({ from }) => from === wired)
      .map((link) => {
        const [{ needs = [], order }, { key }] = [link.flow(wired.dataset), link.to.dataset];
        // A keyed dataset is loaded in the order of its key.
        const loaded: SortKey | undefined =
          key && !order && isWhole(link) ? { name: 'KEY', ...key, type: { kind: 'text' } } : undefined;
        return loaded ? { sorted_by: [loaded], unique: true } : { sorted_by: [...needs], unique: false };
      });
    const orders = [...needed, ...readers.filter(({ inOrder }) => inOrder).map(({ file }) => file)];
    const { sorted_by = [], unique = false } = orders.find((order) => order.sorted_by.length > 0 || order.unique) ?? {};
    return { sorted_by, unique };
  }

  /** A file goes by the DD name under which the job first reads it or last writes it, and by its step's too if need be. */
  private nameOf({ uses, dataset }: Wired): string {
    const coded = uses.filter(({ dd, kind }) => !dd.startsWith('(') && kind !== 'allocate');
    const use = dataset.role === 'result' ? coded.findLast(writes) : coded[0];
    const plain = use?.dd ?? dataset.name.replace(/\W+/g, '_').replace(/_$/, '');
    const step = this.wiring.steps[use?.step ?? -1]?.name.replace(/\W/g, '_');
    const isFree = (name: string): boolean => this.files.every(({ dd }) => dd !== name);
    return [plain, `${step}_${plain}`].find(isFree) ?? `${step}_${plain}_${this.files.length + 1}`;
  }

  private shapeOf({
    uses,
    dataset,
  }: Wired): Omit<
    DataFile,
    'dd' | 'input' | 'output' | 'layouts' | 'written_layouts' | 'views' | 'sorted_by' | 'unique'
  > {
    const programs = uses.flatMap(({ program }) => program?.file ?? []);
    const own = programs.find(({ keys }) => keys.length > 0) ?? programs[0];
    const writers = uses.filter(writes);
    const print = dataset.role === 'result' && writers.every(({ program }) => program?.file.print);
    const { length, variable, key }: Dataset = dataset;
    const keyed = programs.some((file) => file.keyed);
    if (own && (print || !own.print))
      return {
        ...own,
        print,
        keyed,
        // z/OS stops a job whose dataset is not there, and only a program has probes.
        optional: undefined,
        labelling: undefined,
        organization: isCards(own) ? 'line-sequential' : own.organization,
      };
    return {
      organization: key ? 'indexed' : 'sequential',
      assigned_to_literal: false,
      min_length: variable ? 1 : length,
      max_length: length,
      variable,
      keyed,
      print,
      advances_before: false,
      keys: key ? [{ name: 'KEY', ...key, duplicates: false }] : [],
    };
  }

  private fileOf(wired: Wired): DataFile {
    const { dataset } = wired;
    const [input, output] = [dataset.role !== 'result', dataset.role !== 'input'];
    const readers = input ? this.readersOf(wired, -1) : [];
    const [reader] = readers;
    const shape = this.shapeOf(wired);
    const base = reader ? this.linked(reader.file.layouts, reader.part) : [this.copied([], [], shape.max_length)];
    dataset.reader = reader && { part: reader.part, file: reader.index };
    const order = shape.keys.length > 0 ? { sorted_by: [], unique: false } : this.orderOf(wired, readers);
    return {
      ...shape,
      ...order,
      dd: this.nameOf(wired),
      input,
      output,
      views: reader?.file.views ?? [],
      layouts: input ? this.inputs.layoutsOf(wired, base) : [],
      written_layouts: output ? this.writtenLayouts(wired, Infinity) : [],
    };
  }
}

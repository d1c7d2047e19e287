import type { FieldRule, ProgramConfig } from '../../contracts/config.js';
import type { Field } from '../../contracts/field.js';
import type { DataFile, Layout, Link, Slot } from '../../contracts/program-model.js';
import { reason } from '../../contracts/reason.js';
import { UserError } from '../../contracts/user-error.js';
import { isSetting } from '../../resources/kinds.js';
import type { DataItem, Literal } from '../data/data-item.js';
import type { FileUse, ShapesOf } from './file-uses.js';
import { holdersOfPiece } from './piece-holders.js';
import { lengthsOf } from './record-lengths.js';
import { RecordShapes, type ShapeContext } from './record-shapes.js';
import { fit, type Piece, type Shape } from './shape.js';
import { Stores } from './stores.js';
import type { TextGrammars } from './text-grammars.js';
import { constantsOf, type ValueLinks } from './value-links.js';
import { WrittenShapes } from './written-shapes.js';

/** A file with the forms of its records, still tied to the program's items. */
export interface ShapedFile extends FileUse {
  readonly forms: readonly Shape[];
  readonly written: readonly Shape[];
  readonly stores: Stores;
  readonly needsNoViews?: boolean;
}

function numericCount(shape: Shape): number {
  return shape.filter(({ type }) => type.kind !== 'text').length;
}

export function shapeFiles(uses: readonly FileUse[], context: ShapeContext): ShapedFile[] {
  const stores = new Stores(context.moves);
  const inputs = new RecordShapes(context, 'input');
  const outputs = new WrittenShapes(context, stores);
  // Until the program shows how it takes a record, the strictest form is the safest.
  const read: ShapesOf = (items, size) => inputs.of(items, size).sort((a, b) => numericCount(b) - numericCount(a));
  return uses.map((use) => {
    if (use.shapes) return { ...use, stores, ...use.shapes(read, (items, size) => outputs.of(items, size)) };
    const { max_length: size, input, output } = use.file;
    const skip = isSetting(use.file) ? 2 : 0;
    const forms = (input ? read(use.records, size + skip) : []).map((shape) =>
      shape.filter(({ offset }) => offset >= skip).map((piece) => ({ ...piece, offset: piece.offset - skip })),
    );
    return {
      ...use,
      stores,
      forms: input && forms.length === 0 ? [fit([], size)] : forms,
      written: output ? outputs.of(use.records, size) : [],
    };
  });
}

/** Turns shapes into the layouts of the model, and numbers the links between their fields. */
export class LayoutWriter {
  readonly links: Link[] = [];
  private readonly numbers = new Map<DataItem | undefined, number>();
  private readonly literals: Map<DataItem, Literal[]>;

  constructor(
    private readonly values: ValueLinks,
    private readonly rules: ReadonlyMap<string, FieldRule>,
    private readonly grammars: TextGrammars,
  ) {
    this.literals = values.literalsByLeader();
  }

  linkOf(item: DataItem | undefined): number {
    const leader = item && this.values.leader(item);
    const number =
      this.numbers.get(leader) ?? this.links.push(constantsOf((leader && this.literals.get(leader)) ?? [])) - 1;
    this.numbers.set(leader, number);
    return number;
  }

  private otherTexts({ type, items, size }: Piece): string[] | undefined {
    const numbers = items.filter((item) => item.type?.kind === 'zoned');
    const [first] = numbers;
    if (type.kind !== 'zoned' || !first || numbers.some((item) => this.values.read.has(item))) return undefined;
    const leader = this.values.leader(first);
    const literals = this.values.equalled.flatMap(([item, literal]) =>
      this.values.leader(item) === leader ? [literal] : [],
    );
    // Spaces in a saved key often mean only that no record has come yet.
    const mayBeBlank = numbers.some(({ redefines }) => redefines?.type?.kind === 'text');
    const texts = constantsOf(literals).texts.filter(
      (text) => text.length <= size && /^[ -~]*$/.test(text) && (mayBeBlank || text.trim() !== ''),
    );
    const others = texts.map((text) => text.padEnd(size)).filter((text) => /\D/.test(text));
    return others.length > 0 ? others : undefined;
  }

  /** Only an input has `keyItems`. */
  private slot(piece: Piece, keyItems: readonly DataItem[] | undefined): Slot {
    const isInput = keyItems !== undefined;
    const { name, offset, size, type, template, constant } = piece;
    const all = [...piece.items, ...piece.holders];
    const near = [...piece.items, ...piece.holders.filter((holder) => holder.size <= 32)];
    return {
      name,
      offset,
      size,
      type,
      aliases: [...new Set(all.map((item) => item.name))].filter((alias) => alias !== 'FILLER' && alias !== name),
      within: holdersOfPiece(piece),
      link: this.linkOf(piece.items[0]),
      decides: near.some((item) => this.values.deciding.has(item)) || all.some((item) => keyItems?.includes(item)),
      tested_numeric: all.some((item) => this.values.testedNumeric.has(item)),
      tested_low_values: type.kind === 'text' && piece.items.some((item) => this.values.testedLowValues.has(item)),
      template,
      grammar: isInput && type.kind === 'text' && !template ? this.grammars.of(piece.items, size) : undefined,
      other_texts: isInput ? this.otherTexts(piece) : undefined,
      constant,
      rule: piece.values
        ? { values: piece.values }
        : piece.items.map((item) => this.rules.get(item.name)).find((rule) => rule !== undefined),
      ...piece.traits,
    };
  }

  layout(shape: Shape, form: number, keyItems?: readonly DataItem[]): Layout {
    const fields = shape.map((piece) => this.slot(piece, keyItems));
    return { size: fields.reduce((size, field) => size + field.size, 0), form, fields };
  }

  private inputLayouts(shaped: ShapedFile): Layout[] {
    const { lengthItem, keyItems, headerSize = 0 } = shaped;
    const seesLength = lengthItem && this.values.read.has(lengthItem) ? lengthItem : undefined;
    const tested =
      (seesLength && this.values.tested.has(seesLength) ? this.links[this.linkOf(seesLength)]?.numbers : []) ?? [];
    const lengths = tested.map((length) => headerSize + Number(length)).filter(Number.isInteger);
    return shaped.forms.flatMap((form, number) =>
      lengthsOf(form, { ...shaped, lengthItem: seesLength }, lengths).flatMap(({ shape, count }, index) => {
        const layout = this.layout(shape, number, keyItems);
        if (!count) return [layout];
        const rule = { values: [String(count.value)] };
        const counted = {
          ...layout,
          fields: layout.fields.map((field) => (field.offset === count.piece.offset ? { ...field, rule } : field)),
        };
        const allowed = layout.fields.find((field) => field.offset === count.piece.offset)?.rule;
        if (allowed && !allows(allowed, count.value)) return [];
        // A count that belies the length is the program's to handle only if it looks for one.
        const checksCount = tested.length > 0 && count.piece.items.some((item) => this.values.tested.has(item));
        return checksCount && index === 1 ? [counted, layout] : [counted];
      }),
    );
  }

  file(shaped: ShapedFile, config: ProgramConfig['inputs'], watched: Pick<DataFile, 'views' | 'labelling'>): DataFile {
    const layouts = this.inputLayouts(shaped);
    const order = Object.entries(config ?? {}).find(([dd]) => dd.toUpperCase() === shaped.file.dd.toUpperCase())?.[1];
    return {
      ...shaped.file,
      sorted_by: (order?.sorted_by ?? []).map((name) => sortField(shaped, name)),
      unique: order?.unique ?? false,
      layouts,
      written_layouts: shaped.written.flatMap((written, form) =>
        lengthsOf(written, { ...shaped, lengthItem: undefined }, []).map(({ shape }) => this.layout(shape, form)),
      ),
      ...watched,
    };
  }
}

function allows({ min, max, values }: FieldRule, count: number): boolean {
  return (
    count >= Number(min ?? count) && count <= Number(max ?? count) && (values?.map(Number).includes(count) ?? true)
  );
}

function sortField({ forms, file }: ShapedFile, name: string): Field {
  const isNamed = (item: DataItem): boolean => item.name === name.toUpperCase();
  for (const form of forms) {
    const pieces = form.filter((piece) => piece.items.some(isNamed) || piece.holders.some(isNamed));
    const [first] = pieces;
    const size = pieces.reduce((sum, piece) => sum + piece.size, 0);
    if (first) return { name, offset: first.offset, size, type: pieces.length === 1 ? first.type : { kind: 'text' } };
  }
  const known = [...new Set(forms.flat().map((piece) => piece.name))]
    .filter((other) => other !== 'FILLER')
    .slice(0, 12);
  throw new UserError(reason('sort-field-unknown', { dd: file.dd, name, known }));
}

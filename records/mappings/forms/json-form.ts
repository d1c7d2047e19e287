import type { FileSettings } from '../../../contracts/config.js';
import { type Reason, reason } from '../../../contracts/reason.js';
import { type BoundFields, bindFields, type NestedField, namedFields } from '../bind-fields.js';
import type { FileForm, Placing, PortRow } from '../file-form.js';
import { misplaced } from '../file-form.js';
import { parseJson, printJson } from '../json-value.js';
import type { PortShape } from '../port-shape.js';
import { type Misfit, misfit, type Path, type Scalar, showPath, textOf, type Value } from '../value.js';
import { decodeFile, encodeFile, whyNotEncodable } from './file-text.js';
import type { PortWords } from './find-names.js';
import { findShape, shapeOfPaths } from './json-shape.js';

function rowOf(value: Value | undefined, shown: string): PortRow {
  return { shown, values: value?.kind === 'object' ? [value] : [] };
}

/** An object for each record: one on each line, or all in one array. */
export class JsonForm implements FileForm {
  constructor(
    private readonly settings: FileSettings,
    readonly encoding: string,
    private readonly words: PortWords,
  ) {}

  place(fields: readonly NestedField[]): Placing {
    const { settings } = this;
    const { shape, names, guessed } = settings.port_fields
      ? { shape: shapeOfPaths(settings.port_fields), names: settings.names, guessed: [] }
      : findShape(namedFields(fields), settings, this.words);
    const bound = bindFields(fields, shape, { ...settings, names });
    const unplaced = settings.port_fields ? misplaced(bound) : bound.unpaired.map(({ name }) => name);
    return { bindings: bound.bindings, guessed: [...guessed, ...unplaced] };
  }

  refuse(value: Scalar): Reason | undefined {
    return whyNotEncodable(textOf(value), this.encoding);
  }

  write(trees: readonly Value[]): Buffer {
    const objects = trees.map(printJson);
    const isArray = this.settings.format === 'json-array';
    const text = isArray ? `[${objects.join(',\n')}]\n` : objects.map((line) => `${line}\n`).join('');
    return encodeFile(text, this.encoding);
  }

  read(data: Buffer): PortRow[] | Misfit {
    const text = decodeFile(data, this.encoding);
    if (this.settings.format === 'json' || text.trim() === '') {
      const lines = text.split(/\r?\n/).filter((line) => line.trim() !== '');
      return lines.map((line) => rowOf(parseJson(line), line));
    }
    const array = parseJson(text);
    if (array?.kind !== 'list') return misfit(reason('json-not-an-array'));
    return array.items.map((item) => rowOf(item, printJson(item)));
  }

  pair(fields: readonly NestedField[], shape: PortShape): BoundFields {
    return bindFields(fields, shape, this.settings);
  }

  nameOf(path: Path): string {
    return showPath(path);
  }
}

import type { Case, Row } from '../contracts/case.js';
import type { ProbedRun } from '../contracts/feedback.js';
import type { DataFile } from '../contracts/program-model.js';
import type { Domain } from './domain.js';

/** A field that may tell the forms of a file apart, with the forms that the program has used at each of its values. */
interface Tag {
  readonly domain: Domain;
  readonly forms: Map<number, readonly number[]>;
  refuted: boolean;
}

/** A record that the program took for another form than it has. */
export interface Misfit {
  readonly file: number;
  readonly row: number;
  readonly forms: readonly number[];
}

/** Which of the field's constants a record has, or -1. */
function tagValue({ domain }: Tag, { bytes }: Row): number {
  const value = domain.of(bytes);
  return domain.constants.findIndex((constant) => constant.equals(value));
}

/**
 * Learns which form a record must have. A record whose type says "detail" and whose bytes are a header's is not valid,
 * even if the COBOL happens not to look at it: a port may parse it all the same.
 */
export class RecordForms {
  private readonly tags: Tag[][];

  constructor(
    private readonly files: readonly DataFile[],
    domains: readonly (readonly (readonly Domain[])[])[],
  ) {
    this.tags = files.map((file, index) => {
      const isEverywhere = ({ slot }: Domain): boolean =>
        file.layouts.every(({ fields }) =>
          fields.some(({ offset, size }) => offset === slot.offset && size === slot.size),
        );
      const candidates = file.views.length === 0 ? [] : (domains[index]?.[0] ?? []);
      return candidates
        .filter((domain) => domain.slot.decides && domain.constants.length > 0 && isEverywhere(domain))
        .map((domain) => ({ domain, forms: new Map(), refuted: false }));
    });
  }

  private hasForm(file: number, row: Row, forms: readonly number[]): boolean {
    return forms.includes(this.files[file]?.layouts[row.layout]?.form ?? 0);
  }

  /** The forms that a record should have, if it has none of them. */
  expectedOf(file: number, row: Row): readonly number[] | undefined {
    const tag = this.tags[file]?.find(({ refuted, forms }) => !refuted && forms.size > 1);
    const forms = tag?.forms.get(tagValue(tag, row));
    return forms && !this.hasForm(file, row, forms) ? forms : undefined;
  }

  /** For each record that the program looked into, the forms that allow all the ways in which it did. */
  private usesIn(input: Case, { views }: ProbedRun): Map<Row, Misfit> {
    const uses = new Map<Row, Misfit>();
    for (const { file, row, view } of views) {
      const [record, allowed = []] = [input.files[file]?.[row], this.files[file]?.views[view]];
      const before = record && uses.get(record)?.forms;
      // A program that looks at one record in two ways leaves no form that suits both.
      const forms = before?.filter((form) => allowed.includes(form)) ?? allowed;
      if (record) uses.set(record, { file, row, forms });
    }
    return uses;
  }

  private misfitsAmong(uses: ReadonlyMap<Row, Misfit>): Misfit[] {
    return [...uses].flatMap(([record, use]) =>
      use.forms.length > 0 && !this.hasForm(use.file, record, use.forms) ? [use] : [],
    );
  }

  /** Whether the program took each record for the form that it has. Nothing is learnt from the run. */
  fit(input: Case, run: ProbedRun): boolean {
    return this.misfitsAmong(this.usesIn(input, run)).length === 0;
  }

  /** Learns from a run, and returns the records that made its case invalid. */
  check(input: Case, run: ProbedRun): Misfit[] {
    if (run.views.length === 0) return [];
    const uses = this.usesIn(input, run);
    for (const [record, { file, forms }] of uses) {
      for (const tag of forms.length > 0 ? (this.tags[file] ?? []) : []) {
        const value = tagValue(tag, record);
        const agreed = tag.forms.get(value)?.filter((form) => forms.includes(form)) ?? forms;
        tag.refuted ||= agreed.length === 0;
        tag.forms.set(value, agreed);
      }
    }
    return this.misfitsAmong(uses);
  }
}

import type { RecordUse } from '../../cobol/model/record-views.js';
import type { DataFile } from '../../contracts/program-model.js';
import { NoSuchInput, unmodelled } from '../terms/stop.js';

/**
 * Where a file has several forms of record, an input is valid only if each record has the form in which the program
 * reads it. This follows the records as the host's probes do: see search/record-forms.ts.
 */
export class FormWatch {
  private readonly current = new Map<number, number>();
  private readonly holders = new Map<number, number>();
  private readonly allowed = new Map<string, readonly number[]>();
  private waiting?: { readonly file: number; readonly holder: number };

  constructor(
    private readonly files: readonly DataFile[],
    private readonly layoutOf: (file: number, row: number) => number,
  ) {}

  private held(file: number, holder: number): number {
    return this.holders.get(holder) ?? this.current.get(file) ?? -1;
  }

  noteRead(file: number, origin: number, isSequential: boolean): void {
    if (origin >= 0 || isSequential) this.current.set(file, origin);
    if (this.waiting?.file !== file) return;
    if (origin >= 0) this.holders.set(this.waiting.holder, origin);
    this.waiting = undefined;
  }

  note(use: RecordUse): void {
    const { file, holder } = use;
    if (use.kind === 'hold') {
      if (use.source < 0) this.waiting = use;
      else this.holders.set(holder, this.held(file, use.source));
      return;
    }
    const row = this.held(file, holder);
    const { dd = '', layouts = [], views = [] } = this.files[file] ?? {};
    if (row < 0) return;
    const seen = views[use.view] ?? [];
    const forms = this.allowed.get(`${file} ${row}`)?.filter((form) => seen.includes(form)) ?? seen;
    // The search then takes every form for valid, and paths have been left out for having the other.
    if (forms.length === 0) unmodelled(`REDEFINES ${dd}`);
    this.allowed.set(`${file} ${row}`, forms);
    if (!forms.includes(layouts[this.layoutOf(file, row)]?.form ?? 0)) throw new NoSuchInput();
  }
}

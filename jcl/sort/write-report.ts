// Lays out the records of an OUTFIL report on pages and in sections.

import type { KindedBytes } from '../bytes/byte-kinds.js';
import { NO_BYTES, ofKind, partAt, TEXT, withBytesAt } from '../bytes/byte-kinds.js';
import type { UtilityContext } from '../utilities/utility.js';
import type { LineContext, ReportLine } from './report-lines.js';
import { buildLine } from './report-lines.js';
import type { Report } from './report-plan.js';
import { controlBytes } from './report-plan.js';
import type { SortField } from './sort-field.js';

export interface ReportContext extends LineContext, Pick<UtilityContext, 'listener'> {
  /** Is told when it is not known which records DFSORT writes to move the paper. */
  noteSpacing(): void;
}

const NEW_PAGE = '1';

class ReportWriter {
  private readonly lines: KindedBytes[] = [];
  private page = 0;
  /** The record that the page starts with. Undefined between pages. */
  private pageStart?: number;
  private used = 0;
  private control = ' ';
  /** How many records have had their details written. */
  private done = 0;
  /** The first record of each section that has its header written, by level. */
  private readonly starts: number[] = [];

  constructor(
    private readonly report: Report,
    private readonly records: readonly KindedBytes[],
    private readonly context: ReportContext,
  ) {}

  private put(lines: readonly KindedBytes[]): void {
    for (const line of lines) {
      const control = ofKind(Buffer.from(this.control), TEXT);
      this.lines.push(controlBytes(this.report) > 0 ? withBytesAt(control, 1, line) : line);
      this.control = ' ';
    }
    this.used += lines.length;
  }

  /** A header shows the first of its records, and a trailer the last. */
  private built(lines: readonly ReportLine[], from: number, kind: 'header' | 'trailer'): KindedBytes[] {
    const { records, page, done, context } = this;
    if (lines.some((line) => line.length === 0)) context.noteSpacing();
    const shown = records[kind === 'header' ? from : done - 1];
    return lines.map((line) => buildLine(line, { shown, from, to: done, records, page }, context));
  }

  private turnPage(blankedBy?: string): void {
    this.page += 1;
    this.used = 0;
    this.control = blankedBy && this.report.flags.has(blankedBy) ? ' ' : NEW_PAGE;
  }

  private startPage(): void {
    const { header, pageHeader, sections } = this.report;
    const isFirst = this.page === Math.sign(header.length);
    this.turnPage(isFirst && pageHeader.length > 0 ? 'BLKCCH2' : undefined);
    this.pageStart = this.done;
    this.put(this.built(pageHeader, this.done, 'header'));
    for (const [level, start] of this.starts.entries()) {
      const section = sections[level];
      if (section?.headsPages) this.put(this.built(section.header, start, 'header'));
    }
  }

  private get room(): number {
    return this.report.pageLines - this.report.pageTrailer.length - this.used;
  }

  private endPage(): void {
    const { pageTrailer } = this.report;
    if (this.pageStart !== undefined && pageTrailer.length > 0) {
      this.context.noteSpacing();
      this.put(Array(Math.max(0, this.room)).fill(NO_BYTES));
      this.put(this.built(pageTrailer, this.pageStart, 'trailer'));
    }
    this.pageStart = undefined;
  }

  /** Lines that belong together go on one page. */
  private makeRoom(lines: number): void {
    if (lines === 0) return;
    if (this.pageStart !== undefined && lines > this.room) {
      const { pageHeader, sections } = this.report;
      const showsPages = pageHeader.length > 0 || controlBytes(this.report) > 0;
      if (showsPages && (lines > 1 || sections.length > 0)) this.context.noteSpacing();
      this.endPage();
    }
    if (this.pageStart === undefined) this.startPage();
  }

  /** Ends the sections from the innermost out to this level. */
  private endSections(level: number): void {
    for (let at = this.starts.length - 1; at >= level; at -= 1) {
      const { trailer = [] } = this.report.sections[at] ?? {};
      const start = this.starts[at] ?? 0;
      this.context.listener?.grouped(Math.min(3, this.done - start));
      this.makeRoom(trailer.length);
      this.put(this.built(trailer, start, 'trailer'));
      this.starts.pop();
    }
  }

  private startSections(level: number): void {
    const starting = this.report.sections.slice(level);
    const skips = this.done > 0 ? starting.map(({ skip }) => skip) : [];
    const blanks = Math.max(0, ...skips.filter((skip) => skip !== 'page'));
    if (blanks > 0) this.context.noteSpacing();
    if (skips.includes('page') || (blanks > 0 && blanks >= this.room)) this.endPage();
    else if (this.pageStart !== undefined) this.put(Array(blanks).fill(NO_BYTES));
    for (const { header } of starting) {
      this.makeRoom(header.length);
      this.put(this.built(header, this.done, 'header'));
      this.starts.push(this.done);
    }
  }

  /** The outermost section that ends before a record, or -1. */
  private breakAt(at: number): number {
    const before = this.records[at - 1];
    const bytesOf = (record: KindedBytes | undefined, field: SortField): Buffer =>
      partAt(record ?? NO_BYTES, field, 0).bytes;
    return this.report.sections.findIndex(
      ({ field }) => !before || !bytesOf(before, field).equals(bytesOf(this.records[at], field)),
    );
  }

  write(details: readonly (readonly KindedBytes[])[]): KindedBytes[] {
    const { header, trailer, pageHeader, pageTrailer, flags } = this.report;
    if (header.length > 0) this.turnPage('BLKCCH1');
    this.put(this.built(header, 0, 'header'));
    const hasPages = pageHeader.length + pageTrailer.length > 0;
    if (hasPages && details.length === 0) this.context.noteSpacing();
    if (hasPages) this.startPage();
    for (const [at, lines] of details.entries()) {
      const level = this.breakAt(at);
      if (level >= 0) {
        this.endSections(level);
        this.startSections(level);
      }
      if (!flags.has('NODETAIL')) {
        this.makeRoom(lines.length);
        this.put(lines);
      }
      this.done += 1;
    }
    this.endSections(0);
    this.endPage();
    this.turnPage('BLKCCT1');
    this.put(this.built(trailer, 0, 'trailer'));
    return this.lines;
  }
}

/** `details` are the lines of each of the `records`. Headers and trailers read the records, and not those lines. */
export function writeReport(
  report: Report,
  records: readonly KindedBytes[],
  details: readonly (readonly KindedBytes[])[],
  context: ReportContext,
): KindedBytes[] {
  return new ReportWriter(report, records, context).write(details);
}

// The operands with which OUTFIL makes a report.
import { parseOperands, subparameters } from '../operands.js';
import type { Symbols } from './control-cards.js';
import { countOf, Items, requireKnown } from './control-cards.js';
import type { ReportItem, ReportLine } from './report-lines.js';
import { parseLines } from './report-lines.js';
import type { SortField } from './sort-field.js';

export interface Section {
  /** The field whose change ends it. */
  readonly field: SortField;
  /** A new page, or so many blank lines, before each but the first. */
  readonly skip: 'page' | number;
  readonly header: readonly ReportLine[];
  readonly trailer: readonly ReportLine[];
  /** PAGEHEAD: its header is written again on each page. */
  readonly headsPages: boolean;
}

export interface Report {
  readonly header: readonly ReportLine[];
  readonly trailer: readonly ReportLine[];
  readonly pageHeader: readonly ReportLine[];
  readonly pageTrailer: readonly ReportLine[];
  /** The outermost first. */
  readonly sections: readonly Section[];
  readonly pageLines: number;
  /** NODETAIL, REMOVECC, BLKCCH1, BLKCCH2 and BLKCCT1, as far as they are given. */
  readonly flags: ReadonlySet<string>;
}

export const REPORT_OPERAND = /^(LINES|HEADER[12]|TRAILER[12]|SECTIONS|NODETAIL|REMOVECC|BLKCC(H1|H2|T1))$/;
const USUAL_PAGE_LINES = 60;

function skipOf(value = '0L'): Section['skip'] {
  return value === 'P' ? 'page' : countOf('SKIP', value.replace(/L$/, '') || '1');
}

function parseSections(value: string | undefined, symbols: Symbols): Section[] {
  const items = new Items(subparameters(value), symbols);
  const sections: Section[] = [];
  while (!items.isDone) {
    const { offset, size } = items.place();
    const operands: string[] = [];
    while (!items.isDone && !items.hasField) operands.push(items.next());
    requireKnown(operands, /^(SKIP|HEADER3|TRAILER3|PAGEHEAD)$/, 'SECTIONS');
    const { keywords } = parseOperands(operands);
    sections.push({
      field: { offset, size, format: 'CH' },
      skip: skipOf(keywords.get('SKIP')),
      header: parseLines(keywords.get('HEADER3'), symbols),
      trailer: parseLines(keywords.get('TRAILER3'), symbols),
      headsPages: operands.includes('PAGEHEAD'),
    });
  }
  return sections;
}

/** Undefined if the operands of an OUTFIL ask for no report. */
export function parseReport(operands: readonly string[], symbols: Symbols): Report | undefined {
  if (!operands.some((operand) => /^(LINES=|HEADER|TRAILER|SECTIONS=|NODETAIL$)/.test(operand))) return undefined;
  const { keywords, positional } = parseOperands(operands);
  const lines = (name: string): ReportLine[] => parseLines(keywords.get(name), symbols);
  return {
    header: lines('HEADER1'),
    trailer: lines('TRAILER1'),
    pageHeader: lines('HEADER2'),
    pageTrailer: lines('TRAILER2'),
    sections: parseSections(keywords.get('SECTIONS'), symbols),
    pageLines: countOf('LINES', keywords.get('LINES') ?? String(USUAL_PAGE_LINES)),
    flags: new Set(positional),
  };
}

function itemsOf({ header, trailer, pageHeader, pageTrailer, sections }: Report): ReportItem[] {
  const ofSections = sections.flatMap((section) => [...section.header, ...section.trailer]);
  return [...header, ...trailer, ...pageHeader, ...pageTrailer, ...ofSections].flat();
}

/** That of its longest header or trailer. */
export function widthOf(report: Report | undefined): number {
  return Math.max(0, ...(report ? itemsOf(report) : []).map(({ to, size }) => to + size));
}

/** How many bytes of carriage control come before each line. */
export function controlBytes(report: Report | undefined): number {
  return report && !report.flags.has('REMOVECC') ? 1 : 0;
}

/** The fields of the records that it breaks on, adds up or shows. */
export function fieldsOfReport(report: Report | undefined): SortField[] {
  if (!report) return [];
  const read = itemsOf(report).flatMap((item): SortField[] => {
    if (item.kind === 'copy') return [{ offset: item.from, size: item.size, format: 'CH' }];
    return item.kind === 'statistic' ? [item.field] : [];
  });
  return [...report.sections.map(({ field }) => field), ...read];
}

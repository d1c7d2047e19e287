// What one OUTFIL statement asks for.

import { reason } from '../../contracts/reason.js';
import type { KindedBytes } from '../bytes/byte-kinds.js';
import { parseOperands, subparameters } from '../operands.js';
import type { Condition } from './conditions.js';
import { parseFilter } from './conditions.js';
import type { Symbols } from './control-cards.js';
import { byteOf, countOf, requireKnown, unsupported } from './control-cards.js';
import type { Reformat } from './reformat.js';
import { lengthAfter, parseReformat, REFORMAT_OPERAND } from './reformat.js';
import { cutAtSlashes } from './report-lines.js';
import type { Report } from './report-plan.js';
import { parseReport, REPORT_OPERAND } from './report-plan.js';

export interface SortOutput {
  readonly dds: readonly string[];
  /** STARTREC, ENDREC and SAMPLE. Of each `period` records from `start` on, which counts from 1, it takes `sampled`. */
  readonly range: { readonly start: number; readonly end: number; readonly period: number; readonly sampled: number };
  readonly filter?: Condition;
  /** It takes the records that no other OUTFIL does. */
  readonly saves: boolean;
  /** ACCEPT. */
  readonly most: number;
  /** One for each line that it makes of a record. There are none if it writes the record as it is. */
  readonly lines: readonly Reformat[];
  readonly repeats: number;
  /** Each DD gets so many records in turn. Unless it `rotates`, the last gets all the rest. */
  readonly split?: { readonly records: number; readonly rotates: boolean };
  /** VTOF or FTOV. */
  readonly convertsTo?: 'fixed' | 'variable';
  /** VLFILL and VLTRIM. */
  readonly fill?: KindedBytes;
  readonly trimmed?: KindedBytes;
  /** NULLOFL. */
  readonly codeIfEmpty: number;
  readonly report?: Report;
}

const OPERAND =
  /^(FNAMES|FILES|STARTREC|ENDREC|SAMPLE|INCLUDE|OMIT|SAVE|ACCEPT|REPEAT|SPLIT(BY|1R)?|VTOF|CONVERT|FTOV|VLFILL|VLTRIM|NULLOFL)$/;

function parseLinesBuilt(shaping: readonly string[], symbols: Symbols): Reformat[] {
  if (shaping.length === 0) return [];
  const [, list] = /^(?:BUILD|OUTREC|FIELDS)=(.*)$/s.exec(shaping[0] ?? '') ?? [];
  if (list === undefined || shaping.length > 1) return [parseReformat(shaping, symbols)];
  return cutAtSlashes(subparameters(list)).map((items) => parseReformat([`BUILD=(${items})`], symbols));
}

export function parseOutfil(operands: readonly string[], symbols: Symbols): SortOutput {
  const { keywords } = parseOperands(operands);
  const shaping = operands.filter((operand) => REFORMAT_OPERAND.test(operand));
  const others = operands.filter((one) => !shaping.includes(one) && !REPORT_OPERAND.test(one.replace(/=.*/s, '')));
  requireKnown(others, OPERAND, 'OUTFIL');
  const count = (name: string, usual: number): number =>
    keywords.has(name) ? countOf(name, keywords.get(name) ?? '') : usual;
  const byte = (name: string): KindedBytes | undefined =>
    keywords.has(name) ? byteOf(name, keywords.get(name) ?? '', symbols) : undefined;
  const numbered = subparameters(keywords.get('FILES')).map((suffix) =>
    suffix === 'OUT' ? 'SORTOUT' : `SORTOF${suffix}`,
  );
  const dds = [...subparameters(keywords.get('FNAMES')), ...numbered];
  const verb = ['INCLUDE', 'OMIT'].find((word) => keywords.has(word));
  const [period = 1, sampled = 1] = subparameters(keywords.get('SAMPLE')).map((value) => countOf('SAMPLE', value));
  const splits = operands.some((operand) => operand.startsWith('SPLIT'));
  const lines = parseLinesBuilt(shaping, symbols);
  const report = parseReport(operands, symbols);
  if (splits && (report || lines.length > 1)) unsupported(reason('unsupported-split'));
  const toFixed = operands.includes('VTOF') || operands.includes('CONVERT') ? 'fixed' : undefined;
  return {
    dds: dds.length > 0 ? dds : ['SORTOUT'],
    range: { start: count('STARTREC', 1), end: count('ENDREC', Infinity), period, sampled },
    filter: verb === undefined ? undefined : parseFilter(verb, keywords.get(verb) ?? '', undefined, symbols),
    saves: operands.includes('SAVE'),
    most: count('ACCEPT', Infinity),
    lines,
    repeats: count('REPEAT', 1),
    split: splits ? { records: count('SPLITBY', count('SPLIT1R', 1)), rotates: !keywords.has('SPLIT1R') } : undefined,
    convertsTo: operands.includes('FTOV') ? 'variable' : toFixed,
    fill: byte('VLFILL'),
    trimmed: byte('VLTRIM'),
    codeIfEmpty: countOf('NULLOFL', keywords.get('NULLOFL')?.replace(/^RC/, '') ?? '0'),
    report,
  };
}

/** The greatest length of its lines before any carriage control, from that of the records that it is given. */
export function lineLength({ lines }: SortOutput, length: number): number {
  return lines.length === 0 ? length : Math.max(...lines.map((line) => lengthAfter(line, length)));
}

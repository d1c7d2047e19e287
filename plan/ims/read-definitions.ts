// Turns the statements of a DBD or a PSB into what the host needs of it.
import type { Hierarchy, Pcb, Psb, SegmentType } from '../../contracts/middleware.js';
import { reason } from '../../contracts/reason.js';
import { UserError } from '../../contracts/user-error.js';
import { subparameters } from '../../jcl/operands.js';
import type { Macro } from './read-macros.js';

const MAX_LEVELS = 15;
/** The record descriptor word that the length of a variable GSAM record counts. */
const DESCRIPTOR_SIZE = 4;
const IO_PCB: Pcb = {
  kind: 'io',
  label: 'IOPCB',
  name: '',
  options: '',
  is_listed: true,
  is_modelled: true,
  segments: {},
};

function listed(macro: Macro | undefined, keyword: string): string[] {
  return subparameters(macro?.keywords.get(keyword));
}

function wrong(macro: Macro, operand: string): never {
  throw new UserError(reason('ims-operand-wrong', { statement: macro.operation, operand }), macro);
}

function nameIn(macro: Macro, keyword: string): string {
  return listed(macro, keyword)[0] || wrong(macro, keyword);
}

function countIn(macro: Macro, keyword: string): number {
  const [text = ''] = listed(macro, keyword);
  return /^\d+$/.test(text) && Number(text) > 0 ? Number(text) : wrong(macro, keyword);
}

function levelOf(index: number, segments: readonly SegmentType[]): number {
  return index < 0 ? 0 : 1 + levelOf(segments[index]?.parent ?? -1, segments);
}

function segmentOf(macro: Macro, before: readonly SegmentType[]): SegmentType {
  // PARENT=((physical,SNGL),(logical,PHYSICAL,database)) makes it a logical child.
  const [physical = '0', second = ''] = listed(macro, 'PARENT');
  const [parentName = '0'] = subparameters(physical);
  const parent = before.findIndex(({ name }) => name === parentName);
  const isRoot = before.length === 0;
  if (parent < 0 !== isRoot || levelOf(parent, before) >= MAX_LEVELS) wrong(macro, 'PARENT');
  const isMade = macro.keywords.has('SOURCE');
  const rules = listed(macro, 'RULES');
  return {
    name: nameIn(macro, 'NAME'),
    parent,
    size: isMade && !macro.keywords.has('BYTES') ? 1 : countIn(macro, 'BYTES'),
    is_variable: listed(macro, 'BYTES').length > 1,
    is_logical: isMade || second.startsWith('('),
    rule: (['first', 'here'] as const).find((rule) => rules.includes(rule.toUpperCase())) ?? 'last',
    fields: [],
  };
}

function addField(macro: Macro, segment: SegmentType): void {
  const [name = '', sequence, uniqueness] = listed(macro, 'NAME');
  // A field with only an EXTERNALNAME is for the catalog, and no SSA can name it.
  if (!name) return;
  if (macro.operation === 'XDFLD' || name.startsWith('/') || segment.is_logical) {
    segment.fields.push({ name, offset: 0, size: 0, type: 'C' });
    return;
  }
  const place = { offset: countIn(macro, 'START') - 1, size: countIn(macro, 'BYTES') };
  if (place.offset + place.size > segment.size) wrong(macro, 'START');
  segment.fields.push({ name, ...place, type: listed(macro, 'TYPE')[0] ?? 'C' });
  if (sequence === 'SEQ') segment.key ??= { ...place, duplicates: uniqueness === 'M' };
}

function datasetOf(macro: Macro): Hierarchy['dataset'] {
  const input = nameIn(macro, 'DD1');
  const is_variable = /^[VU]/.test(listed(macro, 'RECFM')[0] ?? '');
  const length = macro.keywords.has('RECORD')
    ? countIn(macro, 'RECORD') - (is_variable ? DESCRIPTOR_SIZE : 0)
    : undefined;
  return { input, output: listed(macro, 'DD2')[0] || input, length, is_variable };
}

/** The statements from DBD on. */
export function readHierarchy([first, ...macros]: readonly [Macro, ...Macro[]]): Hierarchy {
  const segments: SegmentType[] = [];
  for (const macro of macros) {
    const segment = segments.at(-1);
    if (macro.operation === 'SEGM') segments.push(segmentOf(macro, segments));
    else if (segment && ['FIELD', 'XDFLD'].includes(macro.operation)) addField(macro, segment);
  }
  const access = nameIn(first, 'ACCESS');
  const dataset = macros.find(({ operation }) => operation === 'DATASET');
  if (access === 'GSAM' ? !dataset : segments.length === 0) wrong(first, access === 'GSAM' ? 'DATASET' : 'SEGM');
  return {
    name: nameIn(first, 'NAME'),
    access,
    segments,
    dataset: access === 'GSAM' && dataset ? datasetOf(dataset) : undefined,
  };
}

function pcbOf(macro: Macro): Pcb {
  const one = (keyword: string): string | undefined => listed(macro, keyword)[0];
  const kind = ({ TP: 'alternate', DB: 'database', GSAM: 'gsam' } as const)[one('TYPE') ?? ''] ?? wrong(macro, 'TYPE');
  const destination = one('LTERM') ?? one('NAME') ?? '';
  return {
    kind,
    label: one('PCBNAME') ?? macro.label,
    name: kind === 'alternate' ? destination : (one('DBDNAME') ?? nameIn(macro, 'NAME')),
    options: one('PROCOPT') ?? (kind === 'database' ? 'A' : ''),
    is_listed: one('LIST') !== 'NO',
    is_modelled: !one('PROCSEQ') && !one('PROCSEQD') && !one('POS')?.startsWith('M'),
    segments: {},
  };
}

/** The statements from the first PCB to PSBGEN. */
export function readPsb(macros: readonly Macro[], last: Macro): Psb {
  const pcbs = [IO_PCB];
  for (const macro of macros) {
    const pcb = pcbs.at(-1) ?? IO_PCB;
    if (macro.operation === 'PCB') pcbs.push(pcbOf(macro));
    else if (pcb.kind !== 'database') continue;
    else if (macro.operation === 'SENSEG')
      pcb.segments[nameIn(macro, 'NAME')] = listed(macro, 'PROCOPT')[0] ?? pcb.options;
    else if (macro.operation === 'SENFLD') pcb.is_modelled = false;
  }
  return { name: nameIn(last, 'PSBNAME'), is_compatible: listed(last, 'CMPAT')[0] === 'YES', pcbs };
}

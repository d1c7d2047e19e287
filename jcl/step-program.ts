import type { JclStep } from '../contracts/job.js';
import { isList, splitList, unquoted } from './operands.js';

const TSO = /^IKJEFT(01|1A|1B)$/;
/** The kind of region, the program, and the PSB if it has another name. */
const IMS_PARM = /^(DLI|DBB|BMP),([\w$#@]+)(?:,([\w$#@]*))?(?:,|$)/;
const RUN_TIME_OPTIONS =
  /\/\s*(?:(?:ABTERMENC|ALL31|ANYHEAP|BELOWHEAP|CBL[A-Z]+|CHECK|(?:NO)?DEBUG|ENVAR|HEAP|MSGFILE|POSIX|RPTOPTS|RPTSTG|STACK|STORAGE|TERMTHDACT|(?:NO)?TEST|TRAP|UPSI)\([^/]*\)[ ,]*)*$/;

/** A PARM as a COBOL program sees it. What follows its last slash is Language Environment's, if it is options. */
export function parmText(value: string): string {
  const text = isList(value) ? splitList(value.slice(1, -1)).map(unquoted).join(',') : unquoted(value);
  return text.replaceAll('&&', '&').replace(RUN_TIME_OPTIONS, '');
}

/** The cards of a DD, or undefined if it names a dataset that is not among the sources. */
export function cardsOf({ dds }: Pick<JclStep, 'dds'>, name: string): string[] | undefined {
  const parts = dds.find((dd) => dd.name === name)?.parts ?? [];
  return parts.some(({ kind, cards }) => kind === 'dataset' && !cards)
    ? undefined
    : parts.flatMap(({ cards }) => cards ?? []);
}

/**
 * The program that IMS starts in a region, or the one that TSO in batch starts with RUN or CALL, and its `others`
 * commands. Any other step stays as it is.
 */
export function startedProgram(step: JclStep): Pick<JclStep, 'program' | 'parm' | 'ims'> & { others: string[] } {
  const plain = { program: step.program, parm: step.parm, others: [] };
  const [, region, member, psb] = (step.program === 'DFSRRC00' && IMS_PARM.exec(step.parm ?? '')) || [];
  if (region && member) return { program: member, ims: { region, psb: psb || member }, others: [] };
  if (!TSO.test(step.program)) return plain;
  const commands = [step.parm ?? '', ...(cardsOf(step, 'SYSTSIN') ?? []).map((card) => card.slice(0, 72).trimEnd())]
    .join('\n')
    .replace(/\/\*.*?\*\//g, '')
    .replace(/-\n|\+\n */g, '')
    .split('\n')
    .map((command) => command.trim())
    .filter((command) => !/^(DSN\b.*|END|PROFILE\b.*|)$/i.test(command));
  const started = commands.flatMap((command) => {
    const run = /^RUN\s.*?\bPROG(?:RAM)?\s*\(\s*([\w$#@]+)/i.exec(command);
    const call = /^CALL\s+\S*\(([\w$#@]+)\)'?(?:\s+('.*'))?/i.exec(command);
    const parm = run ? /\bPARMS?\s*\(\s*('(?:[^']|'')*'|[^)]*)/i.exec(command)?.[1] : call?.[2];
    const program = (run ?? call)?.[1]?.toUpperCase();
    return program ? [{ program, parm: parm && parmText(parm) }] : [];
  });
  const [first] = started;
  const others = commands.filter((command) => !/^(RUN|CALL)\s/i.test(command));
  return first && started.length === 1 ? { ...first, others } : plain;
}

import type { ImsDefinitions, Pcb, Psb } from '../../contracts/middleware.js';
import { mayBe, type Request } from './dli-call.js';

const FOR_DATA = /^(GH?(U|N|NP)|ISRT|REPL|DLET|OPEN|CLSE|PURG|CHNG)$/;

function isForMessages({ kind }: Pcb): boolean {
  return kind === 'io' || kind === 'alternate';
}

function namesSegments({ levels }: Request): boolean {
  return levels.some(({ segments }) => segments.length > 0);
}

/**
 * Whether the first PCB that a batch program is given is the I/O PCB. The program's own use of its PCBs tells best, and
 * else the region and the PSB do.
 */
export function passesIoPcb(
  { region, psbs: [psb] }: ImsDefinitions,
  parameters: number,
  requests: readonly Request[],
): boolean {
  const others = psb?.pcbs.filter((pcb) => pcb.kind !== 'io' && pcb.is_listed) ?? [];
  const onFirst = requests.filter(({ pcbs }) => pcbs.length === 1 && pcbs[0] === 1);
  if (onFirst.some(namesSegments)) return false;
  const highest = Math.max(
    parameters,
    ...requests.flatMap(({ pcbs }) => pcbs.filter((one) => typeof one === 'number')),
  );
  if (highest > others.length || onFirst.some((request) => !mayBe(request, FOR_DATA))) return true;
  const isBatchRegion = region === undefined || ['DLI', 'DBB'].includes(region);
  return !isBatchRegion || psb?.is_compatible === true || others.some(isForMessages);
}

/** The PCBs of a PSB that a request may be made on. */
export function pcbsFor(request: Request, { pcbs }: Psb, hasIoPcb: boolean): Pcb[] {
  const listed = pcbs.filter((pcb) => pcb.is_listed && (hasIoPcb || !isForMessages(pcb)));
  const named = request.pcbs.flatMap(
    (one) => (typeof one === 'number' ? listed[one - 1] : pcbs.find(({ label }) => label === one)) ?? [],
  );
  const sees = (pcb: Pcb): boolean =>
    request.levels.some(({ segments }) => segments.some(({ name }) => pcb.segments[name]));
  if (named.length > 0) return named;
  if (!mayBe(request, FOR_DATA)) return pcbs.filter(({ kind }) => kind === 'io');
  // No segment is inserted without its name.
  if (request.levels.length === 0 && !mayBe(request, /^(?!ISRT|PURG|CHNG)/))
    return pcbs.filter(({ kind }) => kind !== 'database');
  return namesSegments(request) ? pcbs.filter(sees) : pcbs.filter(({ kind }) => kind === 'database');
}

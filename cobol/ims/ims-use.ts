import { faultOfStatus, type ImsDefinitions, type MiddlewareModel, type Pcb } from '../../contracts/middleware.js';
import { itemIn, rangeOfItem } from '../middleware/byte-range.js';
import type { CallOutcomes } from '../middleware/call-outcomes.js';
import type { Described, PassedAreas } from '../middleware/described.js';
import type { OperandTracer } from '../middleware/operand-tracer.js';
import { type Marks, meant } from '../middleware/texts.js';
import type { Store } from '../middleware/watched-storage.js';
import { constantsOf, type ValueLinks } from '../model/value-links.js';
import type { Statement } from '../procedure/tree.js';
import type { Application } from '../program/application.js';
import { databaseUse } from './database-use.js';
import { DliCall, type Level, mayBe, type Request } from './dli-call.js';
import { ImsTraffic } from './ims-traffic.js';
import { passesIoPcb, pcbsFor } from './pcb-list.js';
import { entryForIms } from './program-entry.js';
import { recordUse } from './record-uses.js';
import { COMMAND_ROUTINE, isDliRoutine } from './routines.js';
import { segmentTableUses } from './segment-table-uses.js';
import { SUCCESS, validStatuses } from './valid-statuses.js';

/** Where a PCB and the DL/I interface block have the status. */
const STATUS_OFFSETS = { call: 10, command: 2 };
/** The statuses that the fault lane injects: an I/O error first, and then those that the program has literals for. */
const IO_ERROR = 'AO';
const STATUS = /^(A[A-Z\d]|B[A-C]|D[AJX]|F[A-Z]|G[A-P]|I[IX]|L[B-E]|N[A-U]|Q[C-H]|R[ACX]|T[A-Z]|U[A-Z]|V1|X[A-Z])$/;
const MAX_FAULT_CODES = 16;
const NO_DEFINITIONS: ImsDefinitions = { psbs: [], databases: [] };

function areasOf(call: DliCall): DliCall['operands'] {
  return call.form === 'command' ? call.operandsOf('AREA') : call.operands.slice(2, 3);
}

/** The calls of DL/I in an application, and the databases, datasets and messages that they use. */
export class ImsUse {
  readonly calls: DliCall[];
  /** Marks the first byte of each PCB that the main program is given with its place. */
  readonly givenPcbs: Store[];
  /** Known once the calls are described. */
  schedule: Pick<MiddlewareModel, 'passes_io_pcb' | 'psbs'> = { passes_io_pcb: false, psbs: [] };
  private readonly traffic: ImsTraffic;

  constructor(
    private readonly application: Application,
    private readonly marks: Marks,
    private readonly definitions = NO_DEFINITIONS,
    private readonly isOnline = false,
  ) {
    const types = definitions.databases.flatMap(({ segments }) => segments);
    const calls = application.members.flatMap((member) => member.calls);
    this.calls = calls.flatMap(({ statement, callees }) => {
      const routine = callees.find((name) => isDliRoutine(name) && !application.find(name));
      const form = ({ [COMMAND_ROUTINE]: 'command', AIBTDLI: 'block' } as const)[routine ?? ''] ?? 'call';
      return routine ? [new DliCall(statement, form, types, marks)] : [];
    });
    const parameters = isOnline || definitions.psbs.length === 0 ? [] : entryForIms(application.main).parameters;
    this.givenPcbs = parameters.map((item, at) => ({ to: rangeOfItem(item, 0, 1), texts: [marks.of('pcb', at + 1)] }));
    this.traffic = new ImsTraffic(definitions.databases);
  }

  private readonly isSure = ({ segments, qualifications }: Level): boolean => {
    const [root, other] = segments;
    if (!root?.key || other || this.traffic.deleted.has(root) || qualifications.length === 0) return false;
    return qualifications.every(({ field, isEqual, texts }) => {
      const isKey = root.fields.some(
        (one) => one.name === field && one.offset === root.key?.offset && one.size === root.key.size,
      );
      const given = meant(texts);
      return (
        isKey && isEqual && given.length > 0 && given.every((text) => this.marks.valueIn('key', text) === root.name)
      );
    });
  };

  private statusesOf(request: Request, pcbs: readonly Pcb[]): string[] | undefined {
    if (request.functions.length > 0 && !mayBe(request, /^(?!SCHD|TERM)/))
      return [SUCCESS, ...(mayBe(request, /TERM/) ? ['TG'] : [])];
    const lists = pcbs.flatMap((pcb) =>
      request.functions.map((name) => validStatuses(name, request, this.traffic.wired(pcb), this.isSure)),
    );
    return lists.length > 0 && lists.every((list) => list !== undefined) ? [...new Set(lists.flat())] : undefined;
  }

  private outcomesOf(call: DliCall, request: Request, pcbs: readonly Pcb[]): CallOutcomes | undefined {
    const statuses = this.statusesOf(request, pcbs);
    if (!statuses || call.form === 'block') return undefined;
    const isCommand = call.form === 'command';
    const status = { operand: call.operands[isCommand ? 0 : 1], offset: STATUS_OFFSETS[call.form] };
    const areas = areasOf(call);
    const gets = mayBe(request, /^(G|CHKP|ROLB)/);
    // Only where a call always brings one named segment is its area known to hold a valid record.
    const isWhole = request.levels.length === 1 && request.levels[0]?.segments.length === 1;
    const fills = gets && isWhole ? areas.flatMap((area) => itemIn(area) ?? []) : [];
    const others = isCommand
      ? call.operandsOf('KEYFEEDBACK')
      : call.operands.slice(3).filter(() => pcbs[0]?.kind === 'gsam');
    return {
      changes: [status.operand, ...others, ...(gets && !isWhole ? areas : [])],
      endings: statuses.map((text) => ({ reports: [{ ...status, text }], fills: text === SUCCESS ? fills : [] })),
    };
  }

  describe(tracer: OperandTracer, values: ValueLinks): Described {
    const { definitions, traffic, application } = this;
    const requests = this.calls.map((call) => ({ call, request: call.request(tracer.at(call.statement)) }));
    const all = requests.map(({ request }) => request);
    const hasIoPcb = !this.isOnline && passesIoPcb(definitions, this.givenPcbs.length, all);
    const placed = requests.map((one) => ({
      ...one,
      pcbs: definitions.psbs.flatMap((psb) => pcbsFor(one.request, psb, hasIoPcb)),
    }));
    // The gets come first, since they tell which segment an area holds.
    const isGet = ({ request }: { request: Request }): number => Number(mayBe(request, /^G/));
    for (const { call, request, pcbs } of placed.toSorted((a, b) => isGet(b) - isGet(a)))
      for (const pcb of pcbs) traffic.add(call.statement, request, pcb);
    const psbs = definitions.psbs.map((psb) => ({ ...psb, pcbs: psb.pcbs.map((pcb) => traffic.wired(pcb)) }));
    this.schedule = { passes_io_pcb: hasIoPcb, psbs };

    const outcomes = placed.flatMap(({ call, request, pcbs }): [Statement, CallOutcomes][] => {
      const known = this.outcomesOf(call, request, pcbs);
      return known ? [[call.statement, known]] : [];
    });
    const changes = [...traffic.changed].flatMap(([statement, [dd, other]]): [Statement, string][] =>
      dd && !other ? [[statement, dd]] : [],
    );
    const passed = placed.map(({ call, request }): [Statement, PassedAreas] => [
      call.statement,
      {
        use: mayBe(request, /^(ISRT|REPL|PURG)$/) ? 'reads' : 'writes',
        areas: mayBe(request, /^(G|ISRT|REPL|PURG)/) ? areasOf(call) : [],
      },
    ]);
    const singled = constantsOf(values.constants).texts.filter((text) => STATUS.test(text));
    return {
      uses: [
        ...[...traffic.databases.values()].flatMap((one) =>
          one.hierarchy.tables ? segmentTableUses(one, application) : [databaseUse(one, application)],
        ),
        ...[...traffic.records.values()].map((one) => recordUse(one, application)),
      ],
      outcomes: new Map(outcomes),
      changes: new Map(changes),
      passed: new Map(passed),
      faultCodes:
        this.calls.length > 0 ? [...new Set([IO_ERROR, ...singled])].slice(0, MAX_FAULT_CODES).map(faultOfStatus) : [],
    };
  }
}

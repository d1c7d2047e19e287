import type { Branch, DataFile } from '../../contracts/program-model.js';
import { isCommand } from '../cics/commands.js';
import type { OnlineApplication } from '../cics/online-application.js';
import type { DataItem } from '../data/data-item.js';
import { entryForIms } from '../ims/program-entry.js';
import { isDliRoutine } from '../ims/routines.js';
import type { Statement } from '../procedure/tree.js';
import { expressionsOf, partsOf, referencesIn } from '../procedure/walk.js';
import type { Application } from '../program/application.js';
import { parmOf } from '../program/calls.js';
import { CallGraph, canBeFollowed, type World } from './build-graph.js';
import { Tasks } from './cics-tasks.js';
import { controlBytes } from './control-bytes.js';
import { markCounters } from './counters.js';
import { explore } from './explore.js';
import { contentsOf, validRecord } from './file-contents.js';
import { closeFiles } from './file-nodes.js';
import { BeyondAnalysis, either, type FlowNode, type Landmark, NORMAL_END, TooLarge } from './flow-node.js';
import { fieldStarts } from './high-values.js';
import { markKeys } from './key-marks.js';
import { Marks } from './marks.js';
import { Memory } from './memory.js';
import { integer, Operands } from './operands.js';
import { type Reach, reachFrom } from './reach.js';
import type { ServiceFlow } from './service-nodes.js';
import { SharedCode } from './shared-return.js';
import { type SideTest, SideTests } from './side-tests.js';
import { markRows, type SqlFlow } from './sql-nodes.js';
import { distrustFunctions, functionsOf } from './user-functions.js';

/** What every valid case satisfies. */
export interface Assumptions {
  /** One character for each byte. */
  readonly parm?: string;
  readonly files: readonly DataFile[];
  readonly sql?: SqlFlow['outcomes'];
  readonly services?: ServiceFlow;
  readonly online?: OnlineApplication;
}

export interface Classified {
  /** Whether a branch or a statement is shown to be dead, to need a fault, or to lead only to an abend. */
  of(landmark: Landmark): Pick<Branch, 'reach' | 'abend_only'>;
  /** The numeric items that a valid case may test while they hold what is no number. */
  readonly unsure: ReadonlySet<DataItem>;
  /** The ways by which a valid case may come to any of them and then end normally. See ways.ts. */
  waysTo(statements: readonly Statement[]): number[][];
  /** The tests that are shown to hold in no valid case. The flow is followed once more for them. */
  neverHeld(tests: readonly SideTest[]): SideTest[];
}

/**
 * Whether each PERFORM, CALL and LINK has code of its own in the graph, which shows more, or shares it. Between the two,
 * only the programs that are linked to stand apart. That shows what is reached, and not what can follow it.
 */
export type Graph = 'written-out' | 'links-apart' | 'shared';

/** The graph of a conversation leads back to its start, and costs more than that of a batch of its size. */
const MAX_ONLINE_STATEMENTS = 800;

function layOut(application: Application): Memory | undefined {
  const memory = new Memory(application.members.map(({ program }) => program));
  distrustFunctions(application, memory);
  const linkage = application.members.flatMap(({ program }) => program.linkage);
  for (const part of application.statements.flatMap(expressionsOf).flatMap(partsOf)) {
    if (part.kind !== 'function' || part.name !== 'ADDRESS OF') continue;
    for (const { item } of referencesIn(part)) {
      // The address of a parameter is that of whatever a caller passes.
      const isParameter = application.members.some(({ program }) =>
        program.procedure.using.some((used) => used.item === item),
      );
      if (item && isParameter && linkage.includes(item)) return undefined;
      if (item) memory.distrust(item);
    }
  }
  return memory;
}

function underCics(world: World, { online, files }: Assumptions): World {
  if (!online) return world;
  const whole: World = { ...world, tasks: () => tasks };
  const tasks = new Tasks(
    whole,
    online,
    files,
    (member, bindings, back, callers = []) => new CallGraph(whole, member, bindings, back, callers),
  );
  return whole;
}

/** The node at which a run starts. */
function startOf(world: World, valid: Assumptions | undefined): FlowNode {
  const { application, memory } = world;
  const [main] = application.members;
  if (!main) return NORMAL_END;
  const parm = parmOf(main.program);
  const at = memory.named('PARM');
  const usesDli = application.members.some(({ calls }) => calls.some(({ callees }) => callees.some(isDliRoutine)));
  const pcbs = usesDli ? entryForIms(main.program).parameters : [];
  const given = pcbs.map((pcb, place) => [pcb, memory.named(`PCB ${place}`)] as const);
  const graph = new CallGraph(world, main, new Map(parm ? [[parm.area, at]] : given), NORMAL_END, []);
  const { data } = graph;
  const programs = application.members.map(({ program }) => program);
  const alterations = programs.flatMap((program) => new Operands(memory, new Map(), program).alterations);
  const zeros = [data.operands.returnCode, ...alterations];
  const functions = functionsOf(application).map((member) =>
    new CallGraph(world, member, new Map(), NORMAL_END, []).entry(),
  );
  let start = data.initialise(
    programs.flatMap(({ workingStorage }) => workingStorage),
    zeros.reduce(
      (node, place) => data.assign(place, integer(0), node),
      either(world.tasks?.().begin(main, data) ?? graph.entry(), ...functions),
    ),
  );
  if (!valid) return start;
  const files = programs.flatMap((program) => program.files);
  for (const file of files) {
    const described = valid.files.find(({ dd, input }) => input && dd === file.assign);
    if (described && !file.sort) start = validRecord(contentsOf(file, memory), described, world, start);
  }
  if (valid.parm !== undefined) {
    const bytes = String.fromCharCode(valid.parm.length >> 8, valid.parm.length & 0xff) + valid.parm;
    start = data.assignText({ at, size: bytes.length }, bytes, start);
  }
  return closeFiles(files, memory, start);
}

function reach(
  application: Application,
  firstBranch: ReadonlyMap<Statement, number>,
  { faults, ...assumptions }: Assumptions & { faults?: boolean },
  graphs: readonly Graph[],
  sides?: SideTests,
): (Reach & { graph: Graph }) | undefined {
  const valid = faults ? undefined : assumptions;
  const { collation, osvs } = application.main.dialect;
  const memory = layOut(application);
  if (!memory || !canBeFollowed(application)) return undefined;
  const marks = new Marks(memory);
  if (valid) markCounters(application, memory, marks);
  const world: World = {
    application,
    firstBranch,
    memory,
    marks,
    collation,
    faults: !valid,
    sides,
    keys: valid ? markKeys(application, memory, marks, valid.files) : [],
    fieldStarts: fieldStarts(application, valid?.files ?? []),
    services: valid?.services,
    sql: valid?.sql && markRows(valid.sql, memory, marks),
  };
  for (const graph of graphs) {
    try {
      const shared = graph === 'shared' ? new SharedCode(memory) : undefined;
      const start = startOf(underCics({ ...world, shared, linksApart: graph === 'links-apart' }, assumptions), valid);
      // Most decisions of a screen test flags that the same task has set.
      const withFlags = assumptions.online ? [true, false] : [false];
      const first = explore(
        start,
        withFlags.map((flags) => controlBytes(application, memory, flags)),
      );
      return { ...reachFrom(first, { collation, cutsIntermediates: osvs }), graph };
    } catch (error) {
      if (!(error instanceof BeyondAnalysis)) throw error;
      if (!(error instanceof TooLarge)) return undefined;
    }
  }
  return undefined;
}

/** The flow is followed twice: once with every file operation free to fail, and once with only what valid cases can cause. */
export function classifyBranches(
  application: Application,
  firstBranch: ReadonlyMap<Statement, number>,
  assumptions: Assumptions,
  graphs: readonly Graph[] = ['written-out', 'shared'],
): Classified {
  const hasLinks = application.statements.some((statement) => isCommand(statement, 'LINK'));
  const forFaults = hasLinks && graphs.length > 1 ? graphs.toSpliced(-1, 0, 'links-apart') : graphs;
  const any = reach(application, firstBranch, { ...assumptions, faults: true }, forFaults);
  const valid = reach(application, firstBranch, assumptions, any?.graph === 'written-out' ? graphs : graphs.slice(-1));
  const ways = valid?.findWays();
  return {
    waysTo: (statements) => ways?.to(statements) ?? [[]],
    of(landmark) {
      if (any && !any.reached.has(landmark)) return { reach: 'dead', abend_only: false };
      if (valid && !valid.reached.has(landmark)) return { reach: 'fault_only', abend_only: false };
      return { reach: 'open', abend_only: valid !== undefined && !valid.survivable.has(landmark) };
    },
    unsure: valid?.unsure ?? new Set(),
    neverHeld(tests) {
      // A program that is too large to be written out would take seconds, and show little.
      const isLarge = assumptions.online !== undefined && firstBranch.size > MAX_ONLINE_STATEMENTS;
      if (valid?.graph !== 'written-out' || isLarge || tests.length === 0) return [];
      const sides = new SideTests(tests);
      const { reached } = reach(application, firstBranch, assumptions, [valid.graph], sides) ?? {};
      return sides.neverHeld((landmark) => reached?.has(landmark) ?? false);
    },
  };
}

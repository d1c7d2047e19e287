// The flow from one task of a conversation to the next.

import { REQUESTS } from '../../contracts/online.js';
import type { DataFile } from '../../contracts/program-model.js';
import { isCommand, isTranslated } from '../cics/commands.js';
import type { OnlineApplication } from '../cics/online-application.js';
import { EIB } from '../cics/translate-tokens.js';
import type { DataItem } from '../data/data-item.js';
import { isAction } from '../procedure/operands.js';
import type { Statement } from '../procedure/tree.js';
import type { Application, Member } from '../program/application.js';
import { descendants } from '../program/item-tree.js';
import type { Program } from '../program/program.js';
import { type DataNodes, setBytes } from './data-nodes.js';
import { contentsNamed, validRecord } from './file-contents.js';
import { deferred, either, type FlowNode, NORMAL_END } from './flow-node.js';
import type { Bindings, Memory } from './memory.js';
import { integer } from './operands.js';
import type { Area, Place } from './ranges/place.js';
import type { SqlFlow } from './sql-nodes.js';
import type { Collation } from './text-order.js';

const MAX_COMMAREA = 32_767;

export interface OnlineWorld {
  readonly application: Application;
  readonly memory: Memory;
  readonly collation: Collation;
  readonly faults: boolean;
  readonly sql?: SqlFlow;
  /** Each program that is linked to is in the graph once for each caller, with any COMMAREA, and no way leads back from it. */
  readonly linksApart?: boolean;
  readonly tasks?: () => Tasks;
}

/** Builds the graph of one program: its data nodes, and its first node. */
export type Enter = (
  member: Member,
  bindings: Bindings,
  back: FlowNode,
  callers?: readonly Program[],
) => { data: DataNodes; entry: () => FlowNode };

export function eibField({ program }: Member, name: string): DataItem | undefined {
  const eib = program.linkage.find((record) => record.name === EIB);
  return eib && descendants(eib).find((item) => item.name === name);
}

/** The tasks of an online application. Each program that can start one has one graph, to which RETURN and XCTL lead. */
export class Tasks {
  private readonly roots = new Map<Member, FlowNode>();
  private readonly linked = new Map<string, FlowNode>();
  private readonly commarea: Area;
  private first: FlowNode = NORMAL_END;
  /** After a transaction's end or its abend, the next request starts it again. */
  readonly end = deferred(() => either(NORMAL_END, this.first));

  constructor(
    private readonly world: OnlineWorld,
    readonly online: OnlineApplication,
    readonly files: readonly DataFile[],
    private readonly enter: Enter,
  ) {
    this.commarea = { at: world.memory.named('COMMAREA'), size: MAX_COMMAREA };
  }

  private eibAt(depth: number): number {
    return this.world.memory.named(`EIB ${depth}`);
  }

  bindings({ program }: Member, depth: number, commarea: number | undefined): Bindings {
    const pairs = program.procedure.using
      .slice(0, isTranslated(program) ? 2 : 1)
      .flatMap(({ item }): [DataItem, number][] => {
        const at = item?.name === EIB ? this.eibAt(depth) : commarea;
        return item && at !== undefined ? [[item, at]] : [];
      });
    return new Map(pairs);
  }

  /** A new EIB, with this length of the COMMAREA if that is known. */
  withLength(data: DataNodes, depth: number, length: number | undefined, next: FlowNode): FlowNode {
    const [main] = this.world.application.members;
    const item = main && eibField(main, 'EIBCALEN');
    const at = this.eibAt(depth);
    const field = item && { at: at + item.offset, size: item.size, type: item.type };
    const known = length === undefined ? next : data.assign(field, integer(length), next);
    return data.assign({ at, size: item?.parent?.size ?? 0 }, undefined, known);
  }

  /** CICS gives a program new WORKING-STORAGE, and so it does to those that it calls. */
  fresh({ program }: Member, data: DataNodes, next: FlowNode): FlowNode {
    const { application } = this.world;
    const calls = application.members
      .flatMap((member) => member.calls)
      .filter(({ statement }) => statement.verb === 'CALL');
    const called = new Set(calls.flatMap(({ callees }) => callees.flatMap((name) => application.find(name) ?? [])));
    const records = [...called].filter((other) => other !== program).flatMap(({ workingStorage }) => workingStorage);
    return records.reduce(
      (node, record) => data.assignItem(record, undefined, node),
      data.initialise(program.workingStorage, next),
    );
  }

  /** What was known of the rows of tables may have been undone. */
  forgetRows(next: FlowNode): FlowNode {
    return (this.world.sql?.facts ?? []).reduce((node, { flag }) => setBytes(flag, undefined, node), next);
  }

  private rootOf(member: Member): FlowNode {
    const build = (): FlowNode => {
      const graph = this.enter(member, this.bindings(member, 0, this.commarea.at), this.end);
      return this.forgetRows(this.fresh(member, graph.data, graph.entry()));
    };
    const root = this.roots.get(member) ?? deferred(build);
    this.roots.set(member, root);
    return root;
  }

  /** A program as its caller may link to it from anywhere. */
  linkedApart(member: Member, caller: Member): FlowNode {
    const build = (): FlowNode => {
      const area = { at: this.world.memory.named('COMMAREA of any link'), size: MAX_COMMAREA };
      const graph = this.enter(member, this.bindings(member, 1, area.at), NORMAL_END, [caller.program]);
      const { data } = graph;
      return data.assign(area, undefined, this.withLength(data, 1, undefined, this.fresh(member, data, graph.entry())));
    };
    const key = `${caller.program.name} ${member.program.name}`;
    const root = this.linked.get(key) ?? deferred(build);
    this.linked.set(key, root);
    return root;
  }

  /** Starts any of these programs, with a COMMAREA of which nothing may be known. */
  start(members: readonly Member[], data: DataNodes, passed: { area?: Area; length?: number }): FlowNode {
    const { area, length } = passed;
    const started = this.withLength(data, 0, length, either(...members.map((member) => this.rootOf(member))));
    const size = Math.min(area?.size ?? 0, length ?? 0);
    const copied = area && size > 0 ? data.assign({ ...this.commarea, size }, { at: area.at, size }, started) : started;
    return data.assign(this.commarea, undefined, copied);
  }

  /** The first request of a conversation, or any request of a program with no terminal. */
  begin(main: Member, data: DataNodes): FlowNode {
    const { world, online } = this;
    const area = online.areas.find(({ kind }) => kind === 'commarea');
    const requests = this.files.find(({ dd }) => dd === REQUESTS);
    if (!area || world.faults || !requests) this.first = this.start([main], data, { length: area ? undefined : 0 });
    else {
      const started = this.withLength(data, 0, area.size, this.rootOf(main));
      const place = { at: this.commarea.at, size: area.size, repeats: [] };
      this.first = data.assign(this.commarea, undefined, validRecord(place, requests, world, started));
    }
    return this.files
      .filter((file) => !world.faults && file.is_online && file.input)
      .reduce((node, file) => validRecord(this.contents(file), file, world, node), this.first);
  }

  contents({ dd, max_length }: DataFile): Place {
    return contentsNamed(dd, max_length, this.world.memory);
  }
}

/** RETURN, XCTL and labels in a program that is called reach past it, which the graph does not follow. */
export function leavesItsCaller(members: readonly Member[]): boolean {
  const calls = members.flatMap((member) => member.calls).filter(({ statement }) => statement.verb === 'CALL');
  const called = new Set(calls.flatMap(({ callees }) => callees));
  const leaves = (statement: Statement): boolean =>
    isCommand(statement, 'RETURN', 'XCTL', 'ABEND') || isAction(statement, 'STOP');
  const isOnline = members.some(({ program }) => isTranslated(program));
  return isOnline && members.some(({ program, statements }) => called.has(program.name) && statements.some(leaves));
}

import type { DataFile } from '../../contracts/program-model.js';
import {
  type Command,
  commandsIn,
  isTranslated,
  itemOf,
  namesIn,
  programsOf,
  ruleOfCommand,
} from '../cics/commands.js';
import { conditionNumber } from '../cics/conditions.js';
import { READING, sizeOfCommand } from '../cics/online-files.js';
import { receiversOf } from '../procedure/operands.js';
import type { Member } from '../program/application.js';
import { recordOf } from '../program/item-tree.js';
import { eibField, type OnlineWorld, type Tasks } from './cics-tasks.js';
import type { DataNodes } from './data-nodes.js';
import { keepBytes } from './file-contents.js';
import { BeyondAnalysis, either, type FlowNode, stepNode } from './flow-node.js';
import type { Bindings } from './memory.js';
import { integer } from './operands.js';
import { type Area, keyOf, type Place } from './ranges/place.js';
import { type Ranges, rangesOf } from './ranges/ranges.js';

const number = (name: string): number => conditionNumber(name) ?? 0;
const [NORMAL, DUPKEY, LENGERR] = [number('NORMAL'), number('DUPKEY'), number('LENGERR')];
const FAILURES = rangesOf([[1n, 255n]]);

/** Where a command stands. */
export interface CommandSetting {
  readonly member: Member;
  readonly data: DataNodes;
  /** How many programs are active above it. */
  readonly depth: number;
  readonly returnTo: FlowNode;
  jump(label: string): FlowNode;
  link(callee: Member, bindings: Bindings, back: FlowNode): FlowNode;
}

/** Makes the nodes of one command. */
class CommandNodes {
  private readonly data: DataNodes;

  constructor(
    private readonly world: OnlineWorld,
    private readonly tasks: Tasks,
    private readonly setting: CommandSetting,
    private readonly command: Command,
  ) {
    this.data = setting.data;
  }

  private has(option: string): boolean {
    return this.command.cics.options.has(option);
  }

  private names(option: string): string[] {
    return namesIn(this.command, option, this.setting.member.statements);
  }

  /** Wherever in the program a HANDLE stands, it may be in force. */
  private labels(command: string, isFor: (option: string) => boolean): FlowNode[] {
    const labels = commandsIn(this.setting.member.statements, command).flatMap(({ cics }) =>
      [...cics.labels].flatMap(([option, label]) => (isFor(option) ? [label] : [])),
    );
    return [...new Set(labels)].map(this.setting.jump);
  }

  private get abend(): FlowNode {
    return either(this.tasks.end, ...this.labels('HANDLE ABEND', () => true));
  }

  /** With no `resp`, any condition but NORMAL. */
  private raised(resp: number | undefined, next: FlowNode): FlowNode {
    if (this.has('RESP') || this.has('NOHANDLE')) return next;
    const isFor = (option: string): boolean =>
      resp === undefined || option === 'ERROR' || conditionNumber(option) === resp;
    const ignoring = commandsIn(this.setting.member.statements, 'IGNORE CONDITION');
    const isIgnored = ignoring.some(({ cics }) => [...cics.options.keys()].some(isFor));
    return either(this.abend, ...this.labels('HANDLE CONDITION', isFor), ...(isIgnored ? [next] : []));
  }

  /** `failure` stands for any condition but NORMAL. */
  private withResp(resp: number | 'failure' | undefined, next: FlowNode): FlowNode {
    const { data, setting, command } = this;
    const value = typeof resp === 'number' ? integer(resp) : undefined;
    const own = (option: string, from: typeof value, node: FlowNode): FlowNode => {
      const to = command.cics.options.get(option);
      const stored = to?.kind === 'reference' ? data.assignReference(to, from, node) : node;
      return data.assignItem(eibField(setting.member, `EIB${option}`), from, stored);
    };
    const eib = eibField(setting.member, 'EIBRESP');
    const places = [
      data.operands.place(command.cics.options.get('RESP')),
      eib && this.world.memory.place(eib, data.operands.bindings),
    ];
    const known = (resp === 'failure' ? places : []).reduce((node, to) => {
      if (!to || to.repeats.length > 0 || to.type?.kind !== 'binary' || to.size !== 4) return node;
      const rangesOfPart = (part: Place): Ranges | undefined =>
        keyOf(part) === keyOf({ ...to, at: 0 }) ? FAILURES : undefined;
      return stepNode({ kind: 'given', to, rangesOf: rangesOfPart }, node);
    }, next);
    return own('RESP', value, own('RESP2', resp === NORMAL ? value : undefined, known));
  }

  private get file(): DataFile | undefined {
    const [name, other] = this.names('FILE');
    const dd = other ? undefined : this.tasks.online.files.names.find((file) => file.name === name)?.dd;
    return this.tasks.files.find((file) => file.dd === dd);
  }

  /** What it stores when it has done its work. */
  private stored(next: FlowNode): FlowNode {
    const { command, data, file, tasks } = this;
    const { name, options } = command.cics;
    const into = READING.includes(name) ? options.get('INTO') : undefined;
    const place = data.operands.place(into);
    let node = next;
    if (file && !file.variable && place?.size === file.max_length)
      node = data.assign({ ...place, type: undefined }, tasks.contents(file), node);
    const written = /^(RE)?WRITE$/.test(name)
      ? tasks.files.filter((one) => one.is_online && (one === file || !file))
      : [];
    const from = file && data.operands.area(options.get('FROM'));
    for (const one of written)
      node = keepBytes(tasks.contents(one), from?.size === one.max_length ? from : undefined, node);
    if (name.startsWith('RECEIVE')) node = data.assignItem(eibField(this.setting.member, 'EIBAID'), undefined, node);
    return receiversOf(command).reduce((after, to) => data.assignReference(to, undefined, after), node);
  }

  private get conditions(): number[] {
    const { command, tasks } = this;
    const { name } = command.cics;
    const files = tasks.online.files.names.filter((file) => this.names('FILE').includes(file.name));
    const keys = files.map(({ dd, key }) => tasks.files.find((file) => file.dd === dd)?.keys[key]);
    const isRead = READING.includes(name);
    const isCut = isRead && (sizeOfCommand(command) ?? 0) < (this.file?.max_length ?? Infinity);
    // With no key, DELETE takes the record that was read. A TS item that is written again must be there.
    const usual = name === 'DELETE' && !this.has('RIDFLD') ? [] : (ruleOfCommand(command)?.usual ?? []);
    return [
      ...usual,
      ...(name === 'WRITEQ TS' && this.has('REWRITE') ? [number('QIDERR'), number('ITEMERR')] : []),
      ...((isRead || name === 'DELETE') && keys.some((key) => key?.duplicates) ? [DUPKEY] : []),
      ...(name === 'REWRITE' && this.file?.keys.slice(1).some((key) => !key.duplicates) ? [number('DUPREC')] : []),
      ...(isCut ? [LENGERR] : []),
    ];
  }

  private get passed(): { area?: Area; length?: number } {
    const { options } = this.command.cics;
    const value = options.get('COMMAREA');
    if (!value) return { length: 0 };
    const area = this.data.operands.area(value);
    const length = options.get('LENGTH');
    const [measured] = length?.kind === 'function' && length.name === 'LENGTH OF' ? length.parts : [];
    if (length?.kind === 'literal' && length.literal.kind === 'number')
      return { area, length: Number(length.literal.value) };
    return { area, length: (length ? measured && this.data.operands.area(measured) : area)?.size };
  }

  private membersNamed(names: readonly string[]): Member[] {
    return this.world.application.members.filter(({ program }) => names.includes(program.name));
  }

  private get onlineMembers(): Member[] {
    return this.world.application.members.filter(({ program }) => isTranslated(program) && !program.parent);
  }

  private link(next: FlowNode): FlowNode {
    const { setting, tasks, data } = this;
    const names = programsOf(this.command, setting.member.statements);
    if (names.length === 0) throw new BeyondAnalysis();
    const { area, length } = this.passed;
    const item = itemOf(this.command, 'COMMAREA');
    const changed = (node: FlowNode): FlowNode => data.assignItem(item, undefined, node);
    // The callee's picture of the COMMAREA may be longer than the item that is passed.
    const overrun = (node: FlowNode): FlowNode => data.assignItem(item && recordOf(item), undefined, node);
    const depth = setting.depth + 1;
    const back = this.withResp(NORMAL, area ? next : changed(next));
    const targets = names.map((name) => {
      const [callee] = this.membersNamed([name]);
      if (!callee) return changed(back);
      if (this.world.linksApart) return either(overrun(back), tasks.linkedApart(callee, setting.member));
      const entered = setting.link(callee, tasks.bindings(callee, depth, area?.at), back);
      return tasks.withLength(data, depth, length, tasks.fresh(callee, data, entered));
    });
    return either(...targets, changed(this.abend));
  }

  /** The name may have come from another program, by way of the COMMAREA. */
  private transfer(): FlowNode {
    const { setting, tasks, data } = this;
    const isLiteral = this.command.cics.options.get('PROGRAM')?.kind === 'literal';
    const targets = isLiteral ? this.membersNamed(this.names('PROGRAM')) : this.onlineMembers;
    if (setting.depth > 0) throw new BeyondAnalysis();
    return either(tasks.end, tasks.start(targets, data, this.passed));
  }

  private leave(): FlowNode {
    const { setting, tasks, data } = this;
    if (setting.depth > 0 || !this.has('TRANSID')) return setting.returnTo;
    const programs = this.names('TRANSID').flatMap((id) => tasks.online.facts.transactions[id] ?? []);
    const isCertain = this.command.cics.options.get('TRANSID')?.kind === 'literal';
    return either(
      tasks.end,
      tasks.start(isCertain ? this.membersNamed(programs) : this.onlineMembers, data, this.passed),
    );
  }

  /** The way on from a command that ends normally. */
  private done(next: FlowNode): FlowNode {
    const { command, tasks, data, setting } = this;
    const normal = (node: FlowNode): FlowNode => this.stored(this.withResp(NORMAL, node));
    switch (command.cics.name) {
      case 'LINK':
        return this.link(next);
      case 'XCTL':
        return this.transfer();
      case 'RETURN':
        return this.leave();
      case 'ABEND':
        return this.has('CANCEL') ? tasks.end : this.abend;
      case 'SYNCPOINT':
        return tasks.forgetRows(normal(next));
      case 'RUN TRANSID':
        return either(normal(next), tasks.start(this.onlineMembers, data, { length: 0 }));
      case 'HANDLE ABEND': {
        if (this.has('PROGRAM')) throw new BeyondAnalysis();
        // On the mainframe, any later statement may abend.
        const anywhere = setting.member.program.workingStorage.reduce(
          (node, record) => data.assignItem(record, undefined, node),
          this.abend,
        );
        return normal(this.world.faults && this.has('LABEL') ? either(next, anywhere) : next);
      }
      default:
        return normal(next);
    }
  }

  node(after: FlowNode): FlowNode {
    const { command, world } = this;
    const { name, unmodelled } = command.cics;
    const takesKeys = name.startsWith('RECEIVE') && !this.has('RESP') && !this.has('NOHANDLE');
    const keys = takesKeys ? this.labels('HANDLE AID', () => true) : [];
    const next = either(after, ...keys);
    const failed = (resp: number | undefined): FlowNode =>
      this.withResp(resp ?? 'failure', either(this.raised(resp, after), ...keys));
    const anyhow = this.stored(either(failed(undefined), this.withResp(undefined, this.abend)));
    // The mainframe goes on past what is not modelled.
    if (unmodelled) return either(this.stored(this.withResp(undefined, next)), anyhow);
    if (world.faults) return name === 'ABEND' ? this.done(next) : either(this.done(next), anyhow);
    const others = this.conditions.map((resp) =>
      resp === DUPKEY || resp === LENGERR ? this.stored(failed(resp)) : failed(resp),
    );
    return either(this.done(next), ...others);
  }
}

export function commandNode(world: OnlineWorld, setting: CommandSetting, command: Command, next: FlowNode): FlowNode {
  const tasks = world.tasks?.();
  if (!tasks) throw new BeyondAnalysis();
  return new CommandNodes(world, tasks, setting, command).node(next);
}

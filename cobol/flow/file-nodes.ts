import type { DataItem, Literal, QualifiedName } from '../data/data-item.js';
import { type ActionStatement, isAction, operandsAfter, referencesAfter } from '../procedure/operands.js';
import type { Application } from '../program/application.js';
import { filesAfter, readsByKey } from '../program/file-statements.js';
import { descendants } from '../program/item-tree.js';
import type { Program, ProgramFile } from '../program/program.js';
import type { DataNodes, KeyWatch } from './data-nodes.js';
import { ABEND, either, type FlowNode } from './flow-node.js';
import type { Memory } from './memory.js';

export const FILE_VERBS = ['OPEN', 'CLOSE', 'READ', 'WRITE', 'REWRITE', 'DELETE', 'START', 'RETURN'];

export interface FileContext {
  readonly program: Program;
  readonly data: DataNodes;
  /** Whether any operation may fail, and any input be wrong. */
  readonly faults: boolean;
  /** The only values that a field of a valid input can have. */
  readonly allowed: ReadonlyMap<DataItem, readonly Literal[]>;
  /** The USE procedures that may run when this file fails, each going on to `next`. */
  readonly handlers: (file: ProgramFile, next: FlowNode) => FlowNode[];
}

/** Where control goes after a statement: into its phrase, into the NOT form, or past both. */
export interface Exits {
  readonly on: FlowNode;
  readonly not: FlowNode;
  readonly next: FlowNode;
}

/** The record areas of each indexed file, and the work areas that its records are moved through. */
export function keyWatches(application: Application, memory: Memory): KeyWatch[] {
  return application.members.flatMap(({ program, statements }) =>
    program.files.flatMap((file) => {
      const key = file.keys[0] && program.names.resolve(file.keys[0].name).item;
      if (!key) return [];
      const areas = new Set(file.records);
      for (const statement of statements) {
        if (!isAction(statement, 'READ', 'REWRITE', 'MOVE')) continue;
        const references = referencesAfter(statement, '', 'INTO', 'FROM', 'TO');
        if (!references.some(({ item, name }) => (item ? file.records.includes(item) : name[0] === file.name)))
          continue;
        for (const { item } of references) if (item) areas.add(item);
      }
      const addresses = new Set([...areas].flatMap((item) => memory.area(item, new Map())?.at ?? []));
      return [...addresses].map((record) => ({
        file: file.assign,
        record,
        key: { at: record + key.offset, size: key.size },
        flag: { at: memory.named(`${file.assign} ${record}`), size: 1 },
      }));
    }),
  );
}

/** The statuses that an operation can give when nothing is wrong with the file or the case. */
function validStatuses(statement: ActionStatement, file: ProgramFile): string[] {
  const keyed = file.organization === 'indexed' || file.organization === 'relative';
  const done = file.keys.some((key) => key.duplicates) ? ['00', '02'] : ['00'];
  switch (statement.verb) {
    case 'READ':
    case 'RETURN':
      return [...done, readsByKey(file, statement) ? '23' : '10'];
    case 'WRITE':
      if (!keyed) return file.variable ? ['00', '44'] : ['00'];
      return [...done, '22', ...(file.access === 'SEQUENTIAL' ? ['21'] : []), ...(file.relativeKey ? ['24'] : [])];
    case 'REWRITE':
      return [...done, ...(file.keys.slice(1).some((key) => !key.duplicates) ? ['22'] : [])];
    case 'OPEN':
      return file.optional ? ['00', '05'] : ['00'];
    case 'START':
      return ['00', '23'];
    default:
      return ['00'];
  }
}

/** Stores the record that was read, and what is known of it. */
function fetched(context: FileContext, statement: ActionStatement, file: ProgramFile, next: FlowNode): FlowNode {
  const { data, program } = context;
  const [into] = referencesAfter(statement, 'INTO');
  const receivers = [...file.records, ...(into?.item ? [into.item] : [])];
  const addresses = receivers.map((item) => data.memory.area(item, data.bindings)?.at);
  let node = data.watches
    .filter((watch) => watch.file === file.assign && addresses.includes(watch.record))
    .reduce((after, watch) => data.assignText(watch.flag, '1', after), next);
  for (const item of receivers.flatMap((receiver) => descendants(receiver))) {
    const [values, after] = [context.faults ? undefined : context.allowed.get(item), node];
    if (values) node = either(...values.map((value) => data.assignItem(item, value, after)));
  }
  const changed = [file.lengthItem, file.relativeKey].map((name) => name && program.names.resolve(name).item);
  return [...receivers, ...changed].reduce((after, item) => data.assignItem(item, undefined, after), node);
}

function operation(context: FileContext, statement: ActionStatement, file: ProgramFile, exits: Exits): FlowNode {
  const { data, program } = context;
  const { verb, phrase } = statement;
  const area = (name?: QualifiedName) => {
    const item = name && program.names.resolve(name).item;
    return item && (data.memory.area(item, data.bindings) ?? data.memory.extent(item, data.bindings));
  };
  const setStatus = (status: string | undefined, next: FlowNode): FlowNode =>
    data.assignText(area(file.status), status, next);
  const handlers = context.handlers(file, exits.next);
  const failed = either(...handlers, ...(handlers.length > 0 || file.status || file.sort ? [exits.next] : [ABEND]));
  let succeeded = phrase?.name === 'END-OF-PAGE' ? either(exits.on, exits.not) : exits.not;
  if (verb === 'READ' || verb === 'RETURN') succeeded = fetched(context, statement, file, succeeded);
  if (verb === 'WRITE') succeeded = data.assign(area(file.relativeKey), undefined, succeeded);
  const watches = data.watches.filter((watch) => watch.file === file.assign);
  if (['DELETE', 'OPEN'].includes(verb))
    succeeded = watches.reduce((node, { flag }) => data.assign(flag, undefined, node), succeeded);
  if (context.faults) return setStatus(undefined, either(succeeded, failed, ...(phrase ? [exits.on] : [])));

  const outcome = (status: string): FlowNode => {
    const handled = phrase?.name === (status === '10' ? 'AT END' : 'INVALID KEY') && status < '30';
    const unhandled = handled ? either(exits.on, ...(phrase.on ? [] : [failed])) : failed;
    return setStatus(status, status < '10' ? succeeded : unhandled);
  };
  const usual = either(...validStatuses(statement, file).map(outcome));
  if ((verb !== 'REWRITE' && verb !== 'DELETE') || (file.access === 'SEQUENTIAL' && file.keys.length === 0))
    return usual;
  const record = file.records[0] && data.memory.area(file.records[0], data.bindings);
  const onFile = watches.find((watch) => watch.record === record?.at)?.flag;
  return data.relation(onFile, '=', { kind: 'string', bytes: '1', all: false }, usual, either(usual, outcome('23')));
}

/** The node for a statement that works on files. */
export function fileNode(context: FileContext, statement: ActionStatement, exits: Exits): FlowNode {
  const files = filesAfter(context.program, statement, '', 'INPUT', 'OUTPUT', 'I-O', 'EXTEND');
  const [first = exits.next] = files.reduceRight<FlowNode[]>(
    ([next], file) => [operation(context, statement, file, next ? { on: next, not: next, next } : exits)],
    [],
  );
  const [record] = referencesAfter(statement, '');
  const [from] = operandsAfter(statement, 'FROM');
  return record && from ? context.data.assignReference(record, context.data.value(from), first) : first;
}

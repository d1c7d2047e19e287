import { faulty, unsupported } from '../sort/control-cards.js';
import { holds } from '../step-runs.js';
import { type Command, type Parameter, parseCommands } from './idcams-commands.js';
import { find } from './idcams-definitions.js';
import { type Access, plainCopy, type RecordFormat, type StepFiles, type Utility } from './utility.js';

/** One DEFINE, DELETE or REPRO. */
interface Action extends Omit<Utility, 'run'> {
  run(files: StepFiles): number;
}

/** REPRO gives up at this many records that it cannot add. */
const ERROR_LIMIT = 4;

function named({ word, list: [member] }: Parameter): string {
  if (/[*%]/.test(word)) unsupported(`the generic name ${word}`);
  return `(${word}${member ? `(${member.word})` : ''})`;
}

function formatOf(parameters: readonly Parameter[]): RecordFormat {
  const numbers = (...words: string[]): number[] =>
    find(parameters, ...words)?.list.map(({ word }) => Number(word)) ?? [];
  const [[average = 0, length = 0], [size = 64, offset = 0]] = [numbers('RECORDSIZE', 'RECSZ'), numbers('KEYS')];
  if (![average, length, size, offset].every(Number.isInteger)) faulty('KEYS and RECORDSIZE take two numbers each');
  const isKeyed = !find(parameters, 'NONINDEXED', 'NIXD', 'NUMBERED', 'NUMD', 'LINEAR');
  return { length, variable: average < length, key: isKeyed ? { offset, size } : undefined };
}

function define([entry, ...others]: readonly Parameter[]): Action {
  const kind = entry?.word ?? '';
  if (!/^(CL|CLUSTER|GDG|GENERATIONDATAGROUP|AIX|ALTERNATEINDEX)$/.test(kind)) unsupported(`DEFINE ${kind}`);
  const dd = named(find(entry?.list ?? [], 'NAME')?.list[0] ?? faulty(`DEFINE ${kind} has no NAME`));
  const parameters = [...(find(others, 'DATA')?.list ?? []), ...(entry?.list ?? [])];
  return {
    accesses: [{ dd, kind: 'define', format: kind.startsWith('CL') ? formatOf(parameters) : undefined }],
    links: [],
    run(files) {
      if (files.exists(dd)) return 12;
      files.write(dd, []);
      return 0;
    },
  };
}

function remove([first]: readonly Parameter[]): Action {
  const dds = (first?.word === '' ? first.list : [first ?? faulty('DELETE names nothing')]).map(named);
  return {
    accesses: dds.map((dd) => ({ dd, kind: 'delete' })),
    links: [],
    run(files) {
      const code = dds.every((dd) => files.exists(dd)) ? 0 : 8;
      for (const dd of dds) files.remove(dd);
      return code;
    },
  };
}

/** Records go into a keyed dataset in the order of their keys. Returns how many could not. */
function load(files: StepFiles, dd: string, records: readonly Buffer[], replaces: boolean, reuses: boolean): number {
  const { offset = 0, size = 0 } = files.format(dd).key ?? {};
  const keyOf = (record: Buffer): string => record.toString('latin1', offset, offset + size);
  const kept = new Map((reuses ? [] : files.read(dd)).map((record) => [keyOf(record), record]));
  let [errors, last] = [0, ''];
  for (const record of records) {
    const key = keyOf(record);
    if (key < last || (kept.has(key) && !replaces)) errors += 1;
    else kept.set(key, record);
    if (key > last) last = key;
    if (errors === ERROR_LIMIT) break;
  }
  files.write(dd, [...kept.values()]);
  return errors;
}

function repro(parameters: readonly Parameter[]): Action {
  const known = /^(I|IN|O|OUT)(FILE|DS|DATASET)$|^(SKIP|COUNT|(NO|N)?(REPLACE|REP|REUSE|RUS))$/;
  const other = parameters.find(({ word }) => !known.test(word));
  if (other) unsupported(`${other.word} in REPRO`);
  const end = (long: string, short: string): string => {
    const [dd, dataset] = [
      find(parameters, `${long}FILE`, `${short}FILE`),
      find(parameters, `${long}DATASET`, `${short}DS`),
    ];
    return dd?.list[0]?.word ?? named(dataset?.list[0] ?? faulty(`REPRO has no ${long}FILE or ${long}DATASET`));
  };
  const [from, to] = [end('IN', 'I'), end('OUT', 'O')];
  const number = (word: string): number | undefined => Number(find(parameters, word)?.list[0]?.word) || undefined;
  const [replaces, reuses] = [find(parameters, 'REPLACE', 'REP'), find(parameters, 'REUSE', 'RUS')].map(Boolean);
  const accesses: Access[] = [
    { dd: from, kind: 'read' },
    { dd: to, kind: reuses ? 'write' : 'load' },
  ];
  return {
    accesses,
    links: [plainCopy(from, to)],
    run(files) {
      if (!files.exists(from) || !files.exists(to)) return 12;
      const records = files.read(from).slice(number('SKIP')).slice(0, number('COUNT'));
      if (!files.format(to).key) files.write(to, records);
      const errors = files.format(to).key ? load(files, to, records, replaces === true, reuses === true) : 0;
      return errors === 0 ? 0 : errors < ERROR_LIMIT ? 8 : 12;
    },
  };
}

function actionOf({ verb, parameters }: Extract<Command, { kind: 'function' }>): Action {
  if (verb === 'DEFINE' || verb === 'DEF') return define(parameters);
  if (verb === 'DELETE' || verb === 'DEL') return remove(parameters);
  return verb === 'REPRO' ? repro(parameters) : unsupported(`the command ${verb}`);
}

export function idcamsUtility(cards: readonly string[]): Utility {
  const commands = parseCommands(cards);
  const actions = new Map<Command, Action>();
  const visit = (command: Command): void => {
    if (command.kind === 'function') actions.set(command, actionOf(command));
    if (command.kind === 'if') [...command.whenTrue, ...command.whenFalse].forEach(visit);
  };
  commands.forEach(visit);
  return {
    accesses: [...actions.values()].flatMap(({ accesses }) => accesses),
    links: [...actions.values()].flatMap(({ links }) => links),
    run(files) {
      const codes = { LASTCC: 0, MAXCC: 0 };
      const obey = (command: Command): void => {
        if (codes.MAXCC >= 16) return;
        if (command.kind === 'if') {
          const isTrue = holds(command.relation, codes[command.counter] - command.value);
          (isTrue ? command.whenTrue : command.whenFalse).forEach(obey);
        } else if (command.kind === 'set' && command.counter === 'MAXCC') codes.MAXCC = Math.min(16, command.value);
        else {
          codes.LASTCC = command.kind === 'set' ? Math.min(16, command.value) : (actions.get(command)?.run(files) ?? 0);
          codes.MAXCC = Math.max(codes.MAXCC, codes.LASTCC);
        }
      };
      commands.forEach(obey);
      return codes.MAXCC;
    },
  };
}

// A user-defined function is followed by itself, from any arguments and any state, and an invocation changes nothing.

import { isAction, receiversOf } from '../procedure/operands.js';
import type { Reference, Statement } from '../procedure/tree.js';
import { functionsIn } from '../procedure/walk.js';
import type { Application, Member } from '../program/application.js';
import { storageOf } from '../program/item-tree.js';
import type { Program } from '../program/program.js';
import type { Memory } from './memory.js';

export function functionsOf({ members }: Application): Member[] {
  return members.filter(({ program }) => program.functionId);
}

/** Their storage keeps what earlier invocations left there. */
export function distrustFunctions(application: Application, memory: Memory): void {
  for (const record of functionsOf(application).flatMap(({ program }) => program.workingStorage))
    memory.distrust(record);
}

function mayStoreInto(statement: Statement): Reference[] {
  const counters = statement.kind === 'perform' || statement.kind === 'search' ? varied(statement) : [];
  return statement.kind === 'action' ? receiversOf(statement) : counters;
}

function varied(statement: Statement & { kind: 'perform' | 'search' }): Reference[] {
  if (statement.kind === 'search') return statement.varying ? [statement.varying] : [];
  return statement.loops.flatMap(({ varying }) => varying?.counter ?? []);
}

/** Whether nothing but its result shows that a function has run. */
export function isSelfContained(program: Program, statements: readonly Statement[]): boolean {
  const { linkage, files, procedure, names } = program;
  const isParameter = ({ item, condition }: Reference): boolean => {
    const own = item ?? condition?.parent;
    return (
      own !== undefined && linkage.includes(storageOf(own)) && storageOf(own) !== procedure.header?.signature.result
    );
  };
  const reachesOut = (statement: Statement): boolean =>
    isAction(statement, 'CALL', 'CANCEL', 'STOP', 'EXEC') ||
    mayStoreInto(statement).some(isParameter) ||
    functionsIn(statement).some(({ name }) => name === 'ADDRESS OF');
  // An invocation of itself could change an index.
  const mayLoseIndex = names.indexes.size > 0 && procedure.invoked.size > 0;
  return files.length === 0 && !mayLoseIndex && !statements.some(reachesOut);
}

import type { DataItem } from '../data/data-item.js';
import { isAction } from '../procedure/operands.js';
import type { Statement } from '../procedure/tree.js';
import { expressionsOf, referencesIn, statementsIn } from '../procedure/walk.js';
import type { Application } from '../program/application.js';
import { isSql } from '../sql/sql-call.js';
import { FILE_VERBS } from './file-nodes.js';
import { MAX_AREA } from './known-values.js';
import type { Memory } from './memory.js';
import type { Area } from './ranges/place.js';

function canFail(statement: Statement): boolean {
  return isSql(statement) || isAction(statement, 'CALL', 'SORT', 'MERGE', ...FILE_VERBS);
}

/** The items that are given a value through a level-88 name. */
function flagsIn(statements: readonly Statement[]): DataItem[] {
  const settings = statements.filter((statement) => isAction(statement, 'SET'));
  const named = settings.flatMap(expressionsOf).flatMap(referencesIn);
  return named.flatMap(({ condition }) => condition?.parent ?? []).filter(({ size }) => size <= MAX_AREA);
}

/**
 * The bytes that the first pass follows in a program too large for all of them: those of the analysis's own, the
 * statuses, and the short items that are named in a paragraph where something can fail. `withFlags` adds the flags.
 */
export function controlBytes(
  { members }: Application,
  memory: Memory,
  withFlags: boolean,
): (address: number) => boolean {
  const items = members.flatMap(({ program, statements: all }) => {
    const paragraphs = program.procedure.paragraphs.map(({ sentences }) => statementsIn(sentences));
    const statements = paragraphs.filter((own) => own.some(canFail)).flat();
    const named = statements.flatMap(expressionsOf).flatMap(referencesIn);
    return [
      ...named.flatMap(({ item, condition }) => item ?? condition?.parent ?? []).filter(({ size }) => size <= MAX_AREA),
      ...program.files.flatMap(({ status }) => (status && program.names.resolve(status).item) ?? []),
      ...statements.filter(isSql).flatMap(({ sql }) => sql.status),
      ...(withFlags ? flagsIn(all) : []),
    ];
  });
  const areas = [...new Set(items)].flatMap((item): Area | [] => memory.area(item, new Map()) ?? []);
  return (address) => !memory.isInRecord(address) || areas.some(({ at, size }) => address >= at && address < at + size);
}

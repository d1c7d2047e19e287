import type { ProgramModel } from '../../contracts/program-model.js';
import type { Classified } from '../flow/classify-branches.js';
import { operandsAfter } from '../procedure/operands.js';
import type { Statement } from '../procedure/tree.js';
import type { Application } from '../program/application.js';
import { filesAfter } from '../program/file-statements.js';
import type { Program } from '../program/program.js';

/** For each verb that writes a file, the word after which it names that file. */
const FILE_AFTER: Record<string, string> = { WRITE: '', REWRITE: '', DELETE: '', SORT: 'GIVING', MERGE: 'GIVING' };

function outputsOf(program: Program, statement: Statement): string[] {
  if (statement.kind !== 'action' || statement.sql) return [];
  const { verb } = statement;
  if (verb === 'DISPLAY') return operandsAfter(statement, 'UPON').length > 0 ? [] : ['stdout'];
  if (verb === 'GENERATE') return program.files.filter(({ report }) => report).map(({ assign }) => assign);
  const role = FILE_AFTER[verb];
  return role === undefined ? [] : filesAfter(program, statement, role).map(({ assign }) => assign);
}

/** The ways to the statements that write each output. `tables` names what an SQL statement or a call of MQ or DL/I changes. */
export function findWrites(
  { members }: Application,
  classified: Pick<Classified, 'waysTo'>,
  tables: ReadonlyMap<Statement, string> = new Map(),
): ProgramModel['writes'] {
  const writers = new Map<string, Statement[]>();
  for (const { program, statements } of members) {
    for (const statement of statements) {
      const table = tables.get(statement);
      for (const name of table ? [table] : outputsOf(program, statement))
        writers.set(name, [...(writers.get(name) ?? []), statement]);
    }
  }
  return Object.fromEntries([...writers].map(([name, statements]) => [name, classified.waysTo(statements)]));
}

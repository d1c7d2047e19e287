import { reason } from '../../contracts/reason.js';
import type { QualifiedName } from '../data/data-item.js';
import { parseQualifiedName } from '../procedure/parse-expression.js';
import { atProgramBoundary } from '../procedure/parse-procedure.js';
import type { Span } from '../procedure/tree.js';
import type { Cursor } from '../source/cursor.js';
import { parseCurrencyClause } from './currency.js';
import type { Names } from './names.js';
import { parseRepository } from './parse-repository.js';
import type { FileControl, Organization, Program } from './program.js';

export type Environment = Pick<
  Program,
  'decimalComma' | 'currencyClauses' | 'collating' | 'sharedAreas' | 'functionClauses'
> & {
  readonly controls: readonly FileControl[];
};

function parseKeyName(cursor: Cursor): QualifiedName {
  cursor.accept('KEY');
  cursor.accept('IS');
  return parseQualifiedName(cursor, reason('expected-key-name'));
}

function parseAssignment(cursor: Cursor): Pick<FileControl, 'assign' | 'assignedToLiteral'> {
  cursor.acceptAny('TO', 'USING');
  cursor.acceptAny('EXTERNAL', 'DYNAMIC');
  if (['DISK', 'PRINTER'].includes(cursor.key()) && cursor.peek(1).kind === 'string') cursor.next();
  if (cursor.peek().kind === 'string') return { assign: cursor.next().text.trimEnd(), assignedToLiteral: true };
  // In an IBM assignment name such as UT-S-MASTER, only the last part is the DD name.
  return { assign: cursor.word(reason('expected-dd-name')).replace(/^.*-/, ''), assignedToLiteral: false };
}

function parseSelect(cursor: Cursor): FileControl {
  const optional = cursor.accept('OPTIONAL');
  const place = cursor.peek();
  const name = cursor.word(reason('expected-file-name'));
  let assignment = { assign: name, assignedToLiteral: false };
  let organization: Organization = 'sequential';
  let access: FileControl['access'] = 'SEQUENTIAL';
  let relativeKey: QualifiedName | undefined;
  let status: QualifiedName | undefined;
  const keys: FileControl['keys'][number][] = [];
  while (!cursor.accept('.') && !cursor.at('SELECT')) {
    if (cursor.accept('ASSIGN')) assignment = parseAssignment(cursor);
    else if (cursor.accept('ACCESS')) {
      cursor.accept('MODE');
      cursor.accept('IS');
      const mode = cursor.word(reason('expected-access-mode'));
      access = mode === 'RANDOM' || mode === 'DYNAMIC' ? mode : 'SEQUENTIAL';
    } else if (cursor.accept('LINE', 'SEQUENTIAL')) organization = 'line-sequential';
    else if (cursor.accept('INDEXED')) organization = 'indexed';
    else if (cursor.accept('RELATIVE')) {
      organization = 'relative';
      const isClause = ['', '.', 'ACCESS', 'FILE', 'STATUS', 'RELATIVE', 'ASSIGN', 'RESERVE', 'LOCK', 'ORGANIZATION'];
      if (!isClause.includes(cursor.key())) relativeKey = parseKeyName(cursor);
    } else if (cursor.accept('ALTERNATE')) {
      cursor.accept('RECORD');
      const key = parseKeyName(cursor);
      keys.push({ name: key, duplicates: cursor.accept('WITH', 'DUPLICATES') || cursor.accept('DUPLICATES') });
    } else if (cursor.accept('RECORD', 'DELIMITER') || cursor.accept('RECORD', 'SEQUENTIAL')) continue;
    else if (cursor.at('RECORD') && cursor.key(-1) !== 'ON' && cursor.accept('RECORD')) {
      keys.unshift({ name: parseKeyName(cursor), duplicates: false });
    } else if (cursor.accept('STATUS')) status = parseKeyName(cursor);
    else cursor.next();
  }
  return { name, ...assignment, optional, organization, access, keys, relativeKey, status, place };
}

function parseSharedArea(cursor: Cursor): string[] {
  cursor.accept('AREA');
  cursor.accept('FOR');
  const files: string[] = [];
  while (cursor.peek().kind === 'word' && !cursor.at('SAME')) files.push(cursor.next().text);
  return files;
}

/** Reads up to the data or procedure division. Clauses that change nothing for Lockstep are left to cobc. */
export function parseEnvironment(cursor: Cursor, names: Names, outer?: Program): Environment {
  let { decimalComma, collating } = outer ?? { decimalComma: false, collating: false };
  const currencyClauses = [...(outer?.currencyClauses ?? [])];
  const controls: FileControl[] = [];
  const sharedAreas: string[][] = [];
  const functionClauses: Span[] = [];
  const atData = (): boolean => cursor.at('DATA', 'DIVISION') || cursor.at('WORKING-STORAGE', 'SECTION');
  while (!atData() && !cursor.at('PROCEDURE', 'DIVISION') && !atProgramBoundary(cursor)) {
    if (cursor.accept('SELECT')) controls.push(parseSelect(cursor));
    else if (cursor.accept('DECIMAL-POINT')) decimalComma = true;
    else if (cursor.accept('SEQUENCE')) collating = true;
    else if (cursor.accept('CLASS')) names.classes.add(cursor.word(reason('expected-class-name')));
    else if (cursor.accept('SAME', 'RECORD')) sharedAreas.push(parseSharedArea(cursor));
    else if (cursor.at('REPOSITORY')) functionClauses.push(...parseRepository(cursor, names));
    else if (cursor.accept('CURRENCY')) currencyClauses.push(parseCurrencyClause(cursor));
    else if (cursor.acceptAny('ON', 'OFF')) {
      cursor.accept('STATUS');
      cursor.accept('IS');
      if (controls.length === 0) names.switches.add(cursor.key());
    } else cursor.next();
  }
  return { decimalComma, currencyClauses, collating, sharedAreas, functionClauses, controls };
}

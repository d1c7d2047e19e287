import type { ProgramSpec } from '../../contracts/program-spec.js';
import { reason, verbatim } from '../../contracts/reason.js';
import { UserError } from '../../contracts/user-error.js';
import { legacyEncoding } from '../../records/charset.js';
import type { DataItem } from '../data/data-item.js';
import type { DataOptions } from '../data/data-options.js';
import { namedValues, parseDataEntries } from '../data/parse-entries.js';
import { withDliCalls } from '../ims/translate-commands.js';
import { respellHexLiterals } from '../mainframe/hex-literals.js';
import { impliedNsymbol } from '../mainframe/wide-code.js';
import { respellWideLiterals } from '../mainframe/wide-literals.js';
import { MAX_NESTING } from '../procedure/parse-expression.js';
import { atProgramBoundary, parseProcedure } from '../procedure/parse-procedure.js';
import type { Procedure, Span, UserFunction } from '../procedure/tree.js';
import { Cursor } from '../source/cursor.js';
import type { SourceText } from '../source/read-source.js';
import { isSupplied } from '../source/stand-ins.js';
import type { Token } from '../source/token.js';
import { compileStepOf, dialectUnder } from './compile-step.js';
import { currencySignsOf } from './currency.js';
import { DEFAULT_DIALECT, dialectOf, type ProgramDialect } from './dialect.js';
import { declareMarkupRegisters } from './markup-registers.js';
import { Names } from './names.js';
import { type Environment, parseEnvironment } from './parse-environment.js';
import { parseFileDescription } from './parse-file-description.js';
import type { Heading } from './parse-heading.js';
import { parseHeading } from './parse-heading.js';
import type { Program, ProgramFile } from './program.js';
import { withMemberName } from './program-name.js';
import { definedBy } from './read-options.js';

export type CompileSetting = Partial<
  Pick<ProgramSpec, 'dialect' | 'compile_steps' | 'by_member' | 'charset' | 'signs'>
>;

type Compilation = Pick<Program, 'source' | 'dialect' | 'encoding'> & {
  /** Those that the source has defined or declared so far. */
  readonly functions: Map<string, UserFunction>;
};

type Data = Pick<Program, 'files' | 'workingStorage' | 'localStorage' | 'linkage' | 'storageSlot'>;

const SECTIONS = ['FILE', 'WORKING-STORAGE', 'LOCAL-STORAGE', 'LINKAGE', 'COMMUNICATION', 'REPORT', 'SCREEN'];

function parseData(cursor: Cursor, environment: Environment, names: Names, options: DataOptions): Data {
  const files: ProgramFile[] = [];
  const sections = new Map<string, DataItem[]>(SECTIONS.map((name) => [name, []]));
  const parseRecords = (): DataItem[] => parseDataEntries(cursor, options).filter(({ level }) => level !== 78);
  const division = cursor.accept('DATA', 'DIVISION') ? '' : 'DATA DIVISION.';
  let storageSlot: Data['storageSlot'] | undefined;
  let section = '';
  while (!cursor.at('PROCEDURE', 'DIVISION') && !atProgramBoundary(cursor)) {
    const place = cursor.peek();
    if (SECTIONS.includes(cursor.key()) && cursor.key(1) === 'SECTION') {
      section = cursor.key();
      if (section === 'WORKING-STORAGE') storageSlot = { at: cursor.index + 3, headers: '' };
      else if (section !== 'FILE') storageSlot ??= { at: cursor.index, headers: 'WORKING-STORAGE SECTION.' };
      cursor.index += 2;
      cursor.expect('.');
    } else if (cursor.acceptAny('FD', 'SD')) {
      const description = parseFileDescription(cursor, place.text === 'SD', parseRecords);
      const control = environment.controls.find(({ name }) => name === description.name);
      if (!control) throw new UserError(reason('select-missing', { name: description.name }), place);
      files.push({ ...control, ...description });
      for (const record of description.records) names.add(record, description.name);
    } else if (SECTIONS.indexOf(section) > SECTIONS.indexOf('LINKAGE')) cursor.next();
    else if (place.kind === 'number' && section !== '') {
      const before = cursor.index;
      for (const record of parseRecords()) {
        sections.get(section)?.push(record);
        names.add(record);
      }
      if (cursor.index === before) cursor.fail(reason('expected-item-level'));
    } else if (place.kind === 'exec' || place.kind === 'period') cursor.next();
    else cursor.fail(reason('expected-level-or-section'));
  }
  return {
    files,
    workingStorage: sections.get('WORKING-STORAGE') ?? [],
    localStorage: sections.get('LOCAL-STORAGE') ?? [],
    linkage: sections.get('LINKAGE') ?? [],
    storageSlot: storageSlot ?? { at: cursor.index, headers: `${division} WORKING-STORAGE SECTION.` },
  };
}

function dataOptionsOf(settings: Omit<Environment, 'controls'>, { source, dialect }: Compilation): DataOptions {
  const { decimalComma, currencyClauses } = settings;
  const currencySigns = currencySignsOf(currencyClauses, dialect.currency, source.encoding);
  const currency = [...currencySigns.keys()].join('');
  if (dialect.platform !== 'zos') return { decimalComma, currency };
  return {
    decimalComma,
    currency,
    currencySigns,
    mainframe: true,
    compiled: true,
    nIsDbcs: dialect.nsymbol === 'dbcs',
  };
}

const NO_PROCEDURE: Procedure = {
  using: [],
  paragraphs: [],
  handlers: [],
  argumentStarts: new Set(),
  invoked: new Map(),
};

/** Gives a function its signature. Its result is passed as one more argument. */
function asFunction(procedure: Procedure, own: UserFunction, heading: Heading): Procedure {
  const { header, using } = procedure;
  if (!header) throw new UserError(reason('function-without-result', { name: heading.name }), heading.place);
  own.signature = header.signature;
  return { ...procedure, using: [...using, header.returning] };
}

/** Reads what follows a heading. */
function parseProgram(
  cursor: Cursor,
  heading: Heading,
  compilation: Compilation,
  parent?: Program,
): Omit<Program, 'span'> {
  const { source, dialect, encoding, functions } = compilation;
  const { kind, place, initial, linkedName: name } = heading;
  const isZos = dialect.platform === 'zos';
  cursor.quoteIsApostrophe = dialect.apost;
  const own = kind === 'program' ? undefined : { name };
  if (own) functions.set(heading.name, own);
  const names = new Names(parent?.names, namedValues(cursor));
  for (const [word, known] of parent ? [] : functions) names.userFunctions.set(word, known);
  const { controls, ...settings } = parseEnvironment(cursor, names, parent);
  const options = dataOptionsOf(settings, compilation);
  const declared = parseData(cursor, { controls, ...settings }, names, options);
  const registers = isZos && !parent ? declareMarkupRegisters(cursor, names, options) : [];
  const data = { ...declared, workingStorage: [...declared.workingStorage, ...registers] };
  const written = cursor.accept('PROCEDURE', 'DIVISION') ? parseProcedure(cursor, names, isZos) : NO_PROCEDURE;
  const procedure = own ? asFunction(written, own, heading) : written;
  const functionId = own && heading;
  return {
    name,
    place,
    source,
    parent,
    functionId,
    dialect,
    encoding,
    initial,
    ...settings,
    ...data,
    names,
    procedure,
  };
}

function acceptEnd(cursor: Cursor, word: string): boolean {
  if (!cursor.accept('END', word)) return false;
  cursor.next();
  cursor.accept('.');
  return true;
}

function parseTokens(written: SourceText, setting: CompileSetting, encoding: string): Program[] {
  const source = withMemberName(written, setting.by_member);
  const { dialect: given = DEFAULT_DIALECT, compile_steps, signs } = setting;
  // What Lockstep supplies was not compiled with the installation's options.
  const dialect = isSupplied(source.path) ? { ...given, options: [] } : given;
  const step = compileStepOf(source, compile_steps);
  const cards = [...source.cards];
  // A card is for the one program that follows it, and for those inside that.
  const nextDialect = ({ file, line }: Token): ProgramDialect => {
    const before = cards.splice(0, cards.findLastIndex((card) => card.line < line) + 1);
    const own = before.map((card) => ({ text: card.text, place: `${file}:${card.line}` }));
    return dialectUnder(step, (parm) => dialectOf(dialect, [...parm, ...own], signs));
  };
  const cursor = new Cursor(source.tokens, source.path);
  const programs: Program[] = [];
  const open: Program[] = [];
  const functions = new Map<string, UserFunction>();
  const prototypes: Span[] = [];
  do {
    if (acceptEnd(cursor, 'PROGRAM')) {
      open.pop();
      continue;
    }
    if (open.length > MAX_NESTING) cursor.fail(verbatim('END PROGRAM'));
    const parent = open.at(-1);
    const from = cursor.index;
    const first = cursor.peek();
    const heading = parseHeading(cursor, source.encoding);
    const isPrototype = heading.kind === 'prototype';
    // A prototype is most often copied in between a card and the program that the card is for.
    const own = parent?.dialect ?? (isPrototype ? dialectOf(dialect, [], signs) : nextDialect(first));
    const read = parseProgram(cursor, heading, { source, encoding, dialect: own, functions }, parent);
    const span = { from, to: cursor.index };
    if (heading.kind !== 'program' && !acceptEnd(cursor, 'FUNCTION')) cursor.fail(verbatim('END FUNCTION'));
    if (isPrototype) prototypes.push({ from, to: cursor.index });
    else {
      const program = { ...read, span, functionClauses: [...prototypes.splice(0), ...read.functionClauses] };
      programs.push(program);
      if (heading.kind === 'program') open.push(program);
    }
  } while (!cursor.done);
  return programs;
}

/**
 * Every program in a source, nested ones after the one that holds them. Their `source` has the literals that they mean,
 * which depends on the items that each literal meets, so it may not be the one given.
 */
export function parsePrograms(given: SourceText, setting: CompileSetting = {}): Program[] {
  const { dialect = DEFAULT_DIALECT, compile_steps, charset } = setting;
  if (dialect.platform !== 'zos')
    return parseTokens(withDliCalls(given), setting, legacyEncoding(charset ?? [given.encoding]));
  const step = compileStepOf(given, compile_steps);
  const options = [...dialect.options, step?.text ?? '', ...given.cards.map(({ text }) => text)];
  let source = withDliCalls(given.withParameters?.(definedBy(options)) ?? given);
  const encoding = legacyEncoding(charset ?? [source.encoding]);
  const implied = { ...dialect, options: [...impliedNsymbol(source, encoding), ...dialect.options] };
  const parse = (): Program[] => parseTokens(source, { ...setting, dialect: implied }, encoding);
  let programs = parse();
  for (const respell of [respellHexLiterals, respellWideLiterals]) {
    const tokens = respell(source, programs);
    if (!tokens) continue;
    source = { ...source, tokens };
    programs = parse();
  }
  return programs;
}

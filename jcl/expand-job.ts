import { isDeepStrictEqual } from 'node:util';
import type { Dd, JclJob, JclStep, When } from '../contracts/job.js';
import type { Reason } from '../contracts/reason.js';
import { reason, verbatim } from '../contracts/reason.js';
import { UserError } from '../contracts/user-error.js';
import { compileProcedure, compileStepIn } from './compile-procedures.js';
import { overridden, resolveDd, type WrittenDd, writtenDd } from './dd-statement.js';
import { isBalanced, parseOperands, splitList, substitute, unquoted, unsetSymbolIn } from './operands.js';
import type { Fault, Statement } from './statements.js';
import { cardsOf, parmText, startedProgram } from './step-program.js';
import { parseCond, parseIf } from './step-tests.js';

/** What a job takes from other files. */
export interface Members {
  /** The statements of a catalogued procedure or an INCLUDE group. */
  statements(name: string, from: string): readonly Statement[] | undefined;
  /** The lines of a dataset of control statements. */
  cards(dsn: string, from: string): string[] | undefined;
  /** Bytes of a file as text. */
  decode(bytes: string, file: string): string;
}

/** A step while the calls of its procedures can still override it. */
interface Draft {
  readonly statement: Statement;
  /** The names of the calling steps, then its own. */
  readonly path: readonly string[];
  readonly program: string;
  readonly procedure?: string;
  readonly within: readonly Guard[];
  readonly dds: Map<string, WrittenDd[]>;
  parm?: string;
  calledAt?: JclStep['called_at'];
  cond?: { readonly value: string; readonly scope: readonly string[] };
}

interface Guard {
  readonly statement: Statement;
  readonly scope: readonly string[];
  readonly before: number;
  readonly holds: boolean;
}

interface Scope {
  readonly path: readonly string[];
  readonly procedure?: string;
  readonly symbols: Map<string, string>;
  readonly within: readonly Guard[];
}

/** z/OS allows no more. */
const [MAX_DEPTH, MAX_STEPS] = [15, 255];
const MAX_INCLUDES = 1000;
const EXEC_KEYWORD = /^(PROC|PGM|ACCT|ADDRSPC|CCSID|COND|DYNAMNBR|MEMLIMIT|PARM|PARMDD|PERFORM|RD|REGIONX?|TIME)(\.|$)/;
const CONTROL_DD = /^(SYSIN|SYSTSIN|SYMNAMES|SORTCNTL|DFSPARM|SYSOPTF)$/;

/** A statement's text has one character for each byte, and so have the values that are taken from it. */
function withDecodedValues({ code, values }: Reason, decode: (bytes: string) => string): Reason {
  const decoded = Object.entries(values).map(([name, value]) => [
    name,
    typeof value === 'string' ? decode(value) : value,
  ]);
  return { code, values: Object.fromEntries(decoded) };
}

class Expander {
  readonly faults: Fault[] = [];
  private readonly drafts: Draft[] = [];
  private readonly steps: JclStep[] = [];
  private readonly inStream = new Map<string, readonly Statement[]>();
  private includes = 0;
  private calls = 0;

  constructor(private readonly members: Members) {}

  private fault({ file, line }: Pick<Statement, 'file' | 'line'>, inBytes: Reason, fatal = true): undefined {
    const what = withDecodedValues(inBytes, (bytes) => this.members.decode(bytes, file));
    if (!this.faults.some((one) => one.file === file && one.line === line && isDeepStrictEqual(one.what, what)))
      this.faults.push({ file, line, what, fatal });
  }

  private attempt<T>(at: Pick<Statement, 'file' | 'line'>, work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      if (error instanceof UserError) return this.fault(at, error.reason);
      throw error;
    }
  }

  private filled(written: Statement, { symbols }: Scope): Statement {
    const operands = substitute(written.operands, symbols);
    if (written.fault) this.fault(written, written.fault);
    else if (!isBalanced(operands)) this.fault(written, reason('jcl-parentheses-unpaired'));
    const data = /\bSYMBOLS=/.test(operands) ? written.data?.map((card) => substitute(card, symbols)) : written.data;
    return { ...written, operands, data };
  }

  private call(statement: Statement, name: string, scope: Scope): void {
    const { keywords } = parseOperands(splitList(statement.operands));
    const body =
      this.inStream.get(name) ?? this.members.statements(name, statement.file) ?? compileProcedure(name, statement);
    const path = [...scope.path, statement.name];
    const isEndless = path.length > MAX_DEPTH || ++this.calls > MAX_STEPS;
    if (!body || isEndless) {
      const missing = reason('jcl-procedure-missing', { name });
      this.fault(statement, body ? reason('jcl-procedure-endless', { name }) : missing);
      this.drafts.push({ statement, path, program: '', procedure: name, within: scope.within, dds: new Map() });
      if (!body) this.read(compileStepIn(statement, keywords), { ...scope, path, procedure: name });
      return;
    }
    const header = body[0]?.operation === 'PROC' ? body[0] : undefined;
    const given = [...keywords].filter(([keyword]) => !EXEC_KEYWORD.test(keyword));
    const symbols = new Map([...scope.symbols, ...given.map(([key, value]) => [key, unquoted(value)] as const)]);
    for (const [key, value] of parseOperands(splitList(header?.operands ?? '')).keywords)
      if (!keywords.has(key)) symbols.set(key, unquoted(substitute(value, symbols)));
    const first = this.drafts.length;
    if (header?.fault) this.fault(header, header.fault);
    this.read(body.slice(header ? 1 : 0), { path, procedure: name, symbols, within: scope.within });
    if (this.drafts.length === first) this.fault(statement, reason('jcl-procedure-without-step', { name }));
    this.drafts.slice(first).forEach((draft, index) => {
      const step = draft.path[path.length];
      draft.calledAt = { file: statement.file, line: statement.line };
      // A PARM that names no step goes to the first, and takes away those of the others.
      if (keywords.has('PARM')) draft.parm = index === 0 ? keywords.get('PARM') : undefined;
      draft.parm = keywords.get(`PARM.${step}`) ?? draft.parm;
      const value = keywords.get(`COND.${step}`) ?? keywords.get('COND');
      if (value !== undefined) draft.cond = { value, scope: keywords.has(`COND.${step}`) ? path : scope.path };
    });
  }

  private exec(statement: Statement, scope: Scope): void {
    const { positional, keywords } = parseOperands(splitList(statement.operands));
    const [program, called] = [keywords.get('PGM'), keywords.get('PROC') ?? positional[0]];
    if (program === undefined && called) this.call(statement, called, scope);
    else if (!program) this.fault(statement, reason('jcl-exec-names-nothing'));
    else {
      const { path, procedure, within } = scope;
      const cond = keywords.get('COND');
      this.drafts.push({
        statement,
        path: [...path, statement.name],
        program,
        procedure,
        within,
        dds: new Map(),
        parm: keywords.get('PARM'),
        cond: cond === undefined ? undefined : { value: cond, scope: path },
      });
    }
  }

  /** Takes the DD statements that follow one EXEC. `drafts` are the steps that it made. */
  private ddReader(drafts: readonly Draft[], depth: number): (statement: Statement) => void {
    let [draft, parts, at] = [drafts[0], [] as WrittenDd[], 0];
    return (statement) => {
      const [name = '', step] = statement.name.split('.').reverse();
      if (step !== undefined) draft = drafts.find(({ path }) => path.slice(depth + 1).includes(step));
      if (!draft && drafts[0]?.program)
        this.fault(statement, reason('jcl-override-unknown-step', { name: statement.name }));
      if (!draft) return;
      const isOverride = draft.path.length > depth + 1;
      if (name !== '') {
        const known = draft.dds.get(name);
        if (known && !isOverride) this.fault(statement, reason('jcl-dd-twice', { name }), false);
        [parts, at] = [known && isOverride ? known : [], 0];
        if (!known) draft.dds.set(name, parts);
      }
      const [base, written] = [parts[at], writtenDd(statement)];
      parts[at++] = base ? overridden(base, written) : written;
    };
  }

  /** Reads the statements of a job or a procedure, up to its end. */
  read(body: readonly Statement[], outer: Scope): void {
    const queue = [...body];
    const opened: Guard[] = [];
    let takeDd: ((statement: Statement) => void) | undefined;
    for (let next = queue.shift(); next && next.operation !== 'PEND'; next = queue.shift()) {
      const scope = { ...outer, within: [...outer.within, ...opened] };
      const statement = this.filled(next, scope);
      const { operation, name, operands } = statement;
      const { keywords } = parseOperands(splitList(operands));
      if (operation === 'SET') for (const [key, value] of keywords) scope.symbols.set(key, unquoted(value));
      else if (operation === 'DD') takeDd?.(statement);
      else if (operation === 'IF')
        opened.push({ statement, scope: scope.path, before: this.drafts.length, holds: true });
      else if (operation === 'ELSE' || operation === 'ENDIF') {
        const guard = opened.pop() ?? this.fault(statement, reason('jcl-if-missing', { operation }));
        if (guard && operation === 'ELSE') opened.push({ ...guard, holds: false });
      } else if (operation === 'EXEC') {
        const first = this.drafts.length;
        this.exec(statement, scope);
        takeDd = this.ddReader(this.drafts.slice(first), scope.path.length);
      } else if (operation === 'PROC') {
        const end = queue.findIndex((one) => one.operation === 'PEND');
        if (end < 0) this.fault(statement, reason('jcl-pend-missing', { name }));
        this.inStream.set(name, [next, ...queue.splice(0, end < 0 ? queue.length : end + 1)]);
      } else if (operation === 'INCLUDE') {
        const member = keywords.get('MEMBER') ?? '';
        const group = this.members.statements(member, statement.file);
        if (!group) this.fault(statement, reason('jcl-include-missing', { member }));
        else if (++this.includes > MAX_INCLUDES) this.fault(statement, reason('jcl-include-endless', { member }));
        else queue.unshift(...group);
      }
    }
    for (const { statement } of opened) this.fault(statement, reason('jcl-endif-missing'));
  }

  /** A name means a step of the same procedure first, and then one of each caller in turn. */
  private stepsNamed(name: string, scope: readonly string[], before: number): number[] {
    for (let depth = scope.length; depth >= 0; depth -= 1) {
      const wanted = `${[...scope.slice(0, depth), name].join('.')}.`;
      const found = this.drafts.flatMap(({ path }, at) =>
        at < before && `${path.join('.')}.`.startsWith(wanted) ? at : [],
      );
      if (found.length > 0) return found;
    }
    return [];
  }

  private when(draft: Draft, index: number, jobCond: Pick<When, 'bypass'> | undefined): When {
    const finder = (scope: readonly string[], before: number) => (name: string) => {
      const found = this.stepsNamed(name, scope, before);
      if (found.length > 0) return found;
      throw new UserError(reason('jcl-test-unknown-step', { name }));
    };
    const { cond, statement } = draft;
    const own = cond?.value
      ? this.attempt(statement, () => parseCond(cond.value, finder(cond.scope, index)))
      : undefined;
    const within = draft.within.flatMap(({ statement: guard, scope, before, holds }) => {
      const test = this.attempt(guard, () => parseIf(guard.operands, finder(scope, before)));
      return test ? [{ test, before, holds }] : [];
    });
    const decoded = (bytes: string): string => this.members.decode(bytes, statement.file);
    const conditions = [
      ...draft.within.map(({ statement: { operands }, holds }) =>
        holds ? verbatim(`IF ${decoded(operands)}`) : reason('jcl-else-of-if', { test: decoded(operands) }),
      ),
      ...(own ? [verbatim(decoded(`COND=${cond?.value}`))] : []),
      ...(jobCond && index > 0 ? [reason('jcl-job-cond')] : []),
    ];
    const bypass = [...(own?.bypass ?? []), ...(jobCond?.bypass ?? [])];
    return { bypass, after_abend: own?.after_abend, within, conditions };
  }

  /** PARMDD names a DD whose cards, without their trailing blanks, make the PARM. */
  private parmFromDd(statement: Statement, name: string | undefined, dds: JclStep['dds']): string | undefined {
    if (!name) return undefined;
    const cards = cardsOf({ dds }, name);
    if (!cards) this.fault(statement, reason('jcl-parm-dataset-missing', { name }), false);
    return cards?.map((card) => card.replace(/^(.{72})\d{8}$/, '$1').trimEnd()).join('') || undefined;
  }

  private finish(draft: Draft, index: number, when: When): void {
    const { statement, path, procedure } = draft;
    const dds: JclStep['dds'] = [];
    const find = (reference: string): Dd | undefined => {
      const all = [...this.steps.flatMap((step) => step.dds), ...dds];
      if (!reference.startsWith('*.'))
        return all.flatMap(({ parts }) => parts).findLast(({ dsn }) => dsn === reference);
      const names = reference.split('.').slice(1);
      const name = names.pop();
      const steps = this.stepsNamed(names.join('.'), path.slice(0, -1), index);
      const among = names.length === 0 ? dds : steps.flatMap((step) => this.steps[step]?.dds ?? []);
      return among.find((dd) => dd.name === name)?.parts[0];
    };
    const plain = path.filter(Boolean).join('.') || `STEP${index + 1}`;
    const twins = this.steps.filter(({ name }) => name.replace(/#\d+$/, '') === plain).length;
    const name = twins === 0 ? plain : `${plain}#${twins + 1}`;
    const callers = this.drafts.slice(0, index).filter((other) => other.path[0] === path[0] && path[0] !== '');
    if (twins > 0 || (path.length === 1 && callers.length > 0))
      this.fault(statement, reason('jcl-step-name-twice', { name: path.join('.') }), false);
    const parmDd = parseOperands(splitList(statement.operands)).keywords.get('PARMDD');
    for (const [dd, written] of draft.dds) {
      const parts = written.flatMap((one) => draft.dds.get(one.keywords.get('DDNAME') ?? '') ?? one);
      const resolved = parts.flatMap((one) => this.attempt(one, () => resolveDd(one, find, `&&${name}.${dd}`)) ?? []);
      for (const part of resolved)
        if (part.dsn && (CONTROL_DD.test(dd) || dd === parmDd))
          part.cards = this.members.cards(part.dsn, statement.file);
      dds.push({ name: dd, parts: resolved });
    }
    const linked = draft.program.startsWith('*.') ? /\(([\w$#@]+)\)$/.exec(find(draft.program)?.dsn ?? '') : undefined;
    const step = {
      name,
      file: statement.file,
      line: statement.line,
      program: linked?.[1] ?? draft.program,
      parm: draft.parm ? parmText(draft.parm) : this.parmFromDd(statement, parmDd, dds),
      when,
      procedure,
      called_at: draft.calledAt,
      dds,
    };
    const { program, parm, ims, others } = startedProgram(step);
    for (const command of others) this.fault(statement, reason('jcl-tso-command-unsupported', { command }), false);
    const unset = unsetSymbolIn(draft.parm ?? '');
    if (unset) this.fault(statement, reason('jcl-symbol-unset', { symbol: unset }), false);
    this.steps.push({ ...step, program, ...(ims && { ims }), parm: parm && this.members.decode(parm, statement.file) });
  }

  expand(header: Statement, body: readonly Statement[], symbols: Map<string, string>): JclStep[] {
    const scope = { path: [], symbols, within: [] };
    const cond = parseOperands(splitList(this.filled(header, scope).operands)).keywords.get('COND');
    const jobCond = cond ? this.attempt(header, () => parseCond(cond, () => [])) : undefined;
    this.read(body, scope);
    if (this.drafts.length === 0) this.fault(header, reason('jcl-job-without-step'));
    for (const [index, draft] of this.drafts.entries()) this.finish(draft, index, this.when(draft, index, jobCond));
    return this.steps;
  }
}

/** A job with its procedures, symbols, overrides and references resolved. Whatever is wrong with it is in `faults`. */
export function expandJob(
  header: Statement,
  body: readonly Statement[],
  members: Members,
  given: Readonly<Record<string, string>> = {},
): JclJob {
  const expander = new Expander(members);
  const symbols = Object.entries(given).map(([name, value]) => [name.toUpperCase().replace(/^&/, ''), value] as const);
  const steps = expander.expand(header, body, new Map([['SYSUID', 'USER'], ...symbols]));
  return { name: header.name, file: header.file, line: header.line, steps, faults: expander.faults };
}

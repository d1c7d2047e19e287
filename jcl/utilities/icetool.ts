// ICETOOL: each operator is a call of DFSORT.

import { reason } from '../../contracts/reason.js';
import type { ControlStatement, Symbols } from '../sort/control-cards.js';
import { faulty, Items, unsupported } from '../sort/control-cards.js';
import type { Controls } from '../sort/join-plan.js';
import type { SortField } from '../sort/sort-field.js';
import type { GroupOperator } from '../sort/sort-plan.js';
import { countOperator, digitsOperator } from './icetool-checks.js';
import { selectChoice, spliceChoice, subsetChoice } from './icetool-groups.js';
import { readToolStatements, type ToolStatement } from './icetool-statements.js';
import type { SortCall } from './sort.js';
import { callOfSort, parseCall } from './sort.js';
import type { RecordFormat, Utility } from './utility.js';
import { endedWith } from './utility.js';

const COPY: ControlStatement = { verb: 'OPTION', operands: ['COPY'] };
/** From this return code up, MODE STOP leaves out the operators that follow. */
const STOPPING_CODE = 12;

class OperatorReader {
  private readonly using: ControlStatement[];

  constructor(
    private readonly statement: ToolStatement,
    private readonly controls: Controls,
    private readonly symbols: Symbols,
    dds: readonly string[],
  ) {
    const named = statement.all('USING').map((prefix) => `${prefix}CNTL`);
    const missing = named.find((dd) => !dds.includes(dd));
    if (missing) faulty(reason('icetool-using-missing', { dd: missing }));
    this.using = ['DFSPARM', ...named].flatMap((dd) => controls(dd));
  }

  private get sorts(): boolean {
    return this.using.some(({ verb }) => verb === 'SORT');
  }

  /** `own` are the statements that the operator adds to those of its USING. */
  private call(own: readonly ControlStatement[]): SortCall {
    const { statement, using, controls, symbols } = this;
    const { plan, join } = parseCall([...own, ...using], controls, symbols);
    const to = statement.all('TO');
    // An OUTFIL that names no DD is for that of TO.
    plan.outfils = plan.outfils.map((one) => (`${one.dds}` === 'SORTOUT' && to[0] ? { ...one, dds: [to[0]] } : one));
    const inputs = join?.sides.map(({ dd }) => dd) ?? statement.required('FROM');
    return { plan, join, inputs, plain: [...to, ...statement.all('DISCARD')] };
  }

  /** A sort by the ON fields, unless USING has one that starts with them. */
  private byOnFields(): SortCall {
    const { statement, symbols } = this;
    statement.required('ON');
    const fields = statement.each('ON').map((values) => new Items(values, symbols).field(undefined));
    const keys = fields.map(({ offset, size, format }) => `${offset + 1},${size},${format},A`);
    const sort = this.sorts ? [] : [{ verb: 'SORT', operands: [`FIELDS=(${keys})`] }];
    const call = this.call([...sort, { verb: 'OPTION', operands: [statement.has('UZERO') ? 'NOSZERO' : 'SZERO'] }]);
    const isKey = ({ offset, size }: SortField, at: number): boolean =>
      call.plan.keys[at]?.offset === offset && call.plan.keys[at].size === size;
    if (!fields.every(isKey)) unsupported(reason('unsupported-icetool-sort', { operator: statement.operator }));
    return call;
  }

  private grouping(call: SortCall, choice: Pick<GroupOperator, 'kept' | 'keepsOne'>): Utility {
    const { statement } = this;
    const word = this.using.find(({ verb }) => /^(OUTREC|SUM|JOINKEYS)$/.test(verb))?.verb;
    if (word) unsupported(reason('unsupported-in-statement', { word, statement: statement.operator }));
    call.plan.operator = { ...choice, keyCount: statement.each('ON').length, discard: statement.all('DISCARD')[0] };
    return callOfSort(call);
  }

  /** Of variable records, the length of the result is not modelled. */
  private splicing(): Utility {
    const utility = this.grouping(this.byOnFields(), spliceChoice(this.statement, this.symbols));
    const links = utility.links.map((link) => ({
      ...link,
      flow: (format: RecordFormat) =>
        format.variable ? unsupported(reason('unsupported-variable-splice')) : link.flow(format),
    }));
    return { ...utility, links };
  }

  read(): Utility {
    const { statement, symbols } = this;
    const { operator } = statement;
    if (operator === 'SELECT') return this.grouping(this.byOnFields(), selectChoice(statement));
    if (operator === 'SPLICE') return this.splicing();
    if (operator === 'SUBSET') return this.grouping(this.call(this.sorts ? [] : [COPY]), subsetChoice(statement));
    if (operator === 'COUNT') return countOperator(statement, this.call([COPY]), symbols);
    if (/^(STATS|RANGE|UNIQUE|VERIFY)$/.test(operator)) return digitsOperator(statement, this.byOnFields());
    if (!/^(COPY|SORT|MERGE)$/.test(operator)) unsupported(reason('unsupported-icetool-operator', { operator }));
    statement.allow('FROM', 'JKFROM', 'TO', 'USING');
    const call = this.call(operator === 'COPY' ? [COPY] : []);
    if (call.plan.outfils.length === 0) statement.required('TO');
    return callOfSort(call);
  }
}

/** `dds` are those of the step that have control statements. */
export function icetoolUtility(
  cards: readonly string[],
  controls: Controls,
  symbols: Symbols,
  dds: readonly string[],
): Utility {
  // Each MODE statement starts a part in which a failure stops the operators after it, or does not.
  const parts: { mode: string; operators: Utility[] }[] = [{ mode: 'STOP', operators: [] }];
  for (const statement of readToolStatements(cards)) {
    if (statement.operator === 'MODE') {
      statement.allow('STOP', 'CONTINUE', 'SCAN');
      parts.push({ mode: ['CONTINUE', 'SCAN'].find((mode) => statement.has(mode)) ?? 'STOP', operators: [] });
    } else if (parts.at(-1)?.mode !== 'SCAN')
      parts.at(-1)?.operators.push(new OperatorReader(statement, controls, symbols, dds).read());
  }
  const all = parts.flatMap(({ operators }) => operators);
  return {
    accesses: all.flatMap(({ accesses }) => accesses),
    links: all.flatMap(({ links }) => links),
    mayReorderTies: all.some(({ mayReorderTies }) => mayReorderTies),
    run(files, context) {
      let highest = 0;
      for (const { mode, operators } of parts) {
        for (const operator of operators) {
          const ending = operator.run(files, context);
          if (ending.outcome !== 'normal') return ending;
          highest = Math.max(highest, ending.code);
          if (mode === 'STOP' && ending.code >= STOPPING_CODE) break;
        }
      }
      return endedWith(highest);
    },
  };
}

import type { TracedOperand, TracedStatement } from '../../contracts/traced-statement.js';
import { isCommand } from '../cics/commands.js';
import type { DataItem } from '../data/data-item.js';
import type { PassedAreas } from '../middleware/described.js';
import { mark } from '../probes/markers.js';
import { ValueProbes } from '../probes/value-probes.js';
import { outcomesOf } from '../procedure/branches.js';
import { type ActionStatement, isAction, receiversOf } from '../procedure/operands.js';
import type { Block, Expression, Paragraph, Reference, Statement } from '../procedure/tree.js';
import { blocksOf, expressionsOf, referencesIn } from '../procedure/walk.js';
import type { Application } from '../program/application.js';
import { filesAfter } from '../program/file-statements.js';
import { inTable } from '../program/item-tree.js';
import type { Program } from '../program/program.js';
import { isSupplied } from '../source/stand-ins.js';

const MAX_TEXT = 160;
const FILE_VERBS = ['READ', 'RETURN', 'WRITE', 'REWRITE', 'RELEASE', 'DELETE'];

type Use = TracedOperand['use'];
/** An operand, and how the probe that reports it spells it. */
type Reported = TracedOperand & { readonly pieces?: string[] };

function textOf({ source }: Program, statement: Statement): string {
  const end = blocksOf(statement)[0]?.from ?? statement.to;
  const words = source.tokens
    .slice(statement.from, statement.kind === 'evaluate' ? statement.arms[0]?.at : end)
    .map(({ kind, text }) => (kind === 'string' ? `'${/^[ -~]*$/.test(text) ? text : '…'}'` : text));
  const text = words.join(' ').replace(/\s+/g, ' ').replace(/\( /g, '(').replace(/ \)/g, ')');
  return text.length > MAX_TEXT ? `${text.slice(0, MAX_TEXT)}…` : text;
}

/** Whether a receiver's new value depends on its old one. */
function keepsOldValue({ verb, keywords }: ActionStatement): boolean {
  if (['ADD', 'SUBTRACT', 'MULTIPLY', 'DIVIDE'].includes(verb)) return !keywords.has('GIVING');
  return verb === 'INSPECT' || keywords.has('UP') || keywords.has('DOWN');
}

/** Lists the operands of the statements of one program. */
class OperandLister {
  private readonly probes: ValueProbes;

  constructor(
    private readonly program: Program,
    private readonly passed?: ReadonlyMap<Statement, PassedAreas>,
  ) {
    this.probes = new ValueProbes(program, []);
  }

  private whole(item: DataItem, use: Use, subscripts: readonly Expression[] = []): Reported[] {
    if (item.name === 'FILLER' || item.type?.kind === 'address') return [];
    const indexes = subscripts.length > 0 ? ['(', ...subscripts.flatMap((one) => this.probes.text(one)), ')'] : [];
    return [{ name: item.name, use, type: item.type, pieces: [...this.probes.qualified(item), ...indexes] }];
  }

  private item(reference: Reference, use: Use): Reported[] {
    const { item, condition, slice, subscripts } = reference;
    if (!this.probes.isObservable(reference)) return [];
    if (condition) return this.whole(condition.parent, use, subscripts);
    if (!item) return [];
    const type = slice ? undefined : item.type;
    const isNumber = type && 'digits' in type && type.kind !== 'edited';
    const shown = isNumber ? type.digits + Number(type.signed) : undefined;
    return [{ name: item.name, use, type, shown, pieces: this.probes.text(reference) }];
  }

  private inside(expression: Expression, use: Use): Reported[] {
    if (expression.kind === 'literal') {
      const { literal } = expression;
      const shown = literal.kind === 'string' ? literal.bytes.length : 1;
      return [{ name: '', use: 'constant', shown }];
    }
    if (expression.kind !== 'reference') return expression.parts.flatMap((part) => this.inside(part, use));
    const steering = referencesIn(expression).slice(1);
    return [...this.item(expression, use), ...steering.flatMap((part) => this.item(part, 'steers'))];
  }

  private ofAction(statement: ActionStatement): Reported[] {
    const { use = 'reads', areas = [] } = this.passed?.get(statement) ?? {};
    // What a called program does to its arguments is traced there.
    if (statement.verb === 'CALL' || isCommand(statement, 'LINK'))
      return areas.flatMap((area) => (area ? this.inside(area, use) : []));
    const receivers: readonly Expression[] = receiversOf(statement);
    const written = keepsOldValue(statement) ? 'changes' : 'writes';
    const records = isAction(statement, 'READ', 'RETURN')
      ? filesAfter(this.program, statement, '').flatMap(({ records }) => records)
      : [];
    return [
      ...records.flatMap((record) => this.whole(record, 'writes')),
      ...statement.operands.flatMap(({ value, rounded }) =>
        this.inside(value, receivers.includes(value) ? written : 'reads').map((operand) => ({ ...operand, rounded })),
      ),
    ];
  }

  /** Host variables have no tokens of their own, so they are spelt from their names. */
  private ofSql({ operands }: ActionStatement): Reported[] {
    return operands.flatMap(({ role, value }) =>
      value.kind === 'reference' && value.item && !inTable(value.item)
        ? this.whole(value.item, role === 'INTO' ? 'writes' : 'reads')
        : [],
    );
  }

  of(statement: Statement): Reported[] {
    if (statement.kind === 'action') return statement.sql ? this.ofSql(statement) : this.ofAction(statement);
    // A loop's condition may name a table entry that its counter has yet to reach.
    const counters = statement.kind === 'perform' ? statement.loops.flatMap(({ varying }) => varying ?? []) : [];
    if (counters.length > 0) return counters.flatMap(({ counter }) => this.item(counter, 'writes'));
    if (statement.kind === 'search') return [];
    return expressionsOf(statement).flatMap((expression) => this.inside(expression, 'steers'));
  }
}

/** The probes of the traced build, each of which reports that a statement starts, and where its operands lie. */
export function stepProbes(
  application: Application,
  firstBranch: ReadonlyMap<Statement, number>,
  passed?: ReadonlyMap<Statement, PassedAreas>,
): { probes: Map<Statement, string[]>; statements: TracedStatement[] } {
  const probes = new Map<Statement, string[]>();
  const statements: TracedStatement[] = [];
  let paragraphs = 0;
  for (const { program } of application.members) {
    const lister = new OperandLister(program, passed);
    const supplied = isSupplied(program.source.path);
    const visit = (blocks: readonly Block[], paragraph: Paragraph, parent?: number): void => {
      for (const statement of blocks.flatMap((block) => block.statements)) {
        const [number, operands, { verb, place }] = [statements.length, lister.of(statement), statement];
        const { name = '', section } = paragraph;
        const reports = operands.flatMap(({ pieces }) => (pieces ? [['LOCKSTEP-OPERAND =', ...pieces].join(' ')] : []));
        // ALTER needs its GO TO to stand alone.
        const isAlterable = statement.kind === 'go' && parent === undefined && !statement.dependingOn;
        if (!isAlterable) probes.set(statement, [mark('step', number), ...reports]);
        const text = textOf(program, statement);
        statements.push({
          source: { program: program.name, file: place.file, line: place.line, paragraph: name, section, verb, text },
          paragraph: paragraphs,
          parent,
          branches: supplied ? [] : outcomesOf(statement).map((_, at) => (firstBranch.get(statement) ?? 0) + at),
          invokes:
            statement.kind === 'perform'
              ? !statement.body
              : ['CALL', 'SORT', 'MERGE'].includes(verb) || isCommand(statement, 'LINK'),
          supplied,
          dd: isAction(statement, ...FILE_VERBS) ? filesAfter(program, statement, '')[0]?.assign : undefined,
          has_size_error: statement.kind === 'action' && statement.phrase?.name === 'SIZE ERROR',
          operands: operands.map(({ pieces: _, ...operand }) => operand),
        });
        visit(blocksOf(statement), paragraph, number);
      }
    };
    for (const paragraph of program.procedure.paragraphs) {
      visit(paragraph.sentences, paragraph);
      paragraphs += 1;
    }
  }
  return { probes, statements };
}

import { verbatim } from '../../contracts/reason.js';
import { atOperand, type Parser, parseExpression } from '../procedure/parse-expression.js';
import type { Action, CicsCommand, Expression, Operand } from '../procedure/tree.js';
import { ruleOf, usualName } from './command-rules.js';

type Options = Map<string, Expression | undefined>;

/** The options of HANDLE name paragraphs, and are themselves conditions or keys. */
function namesLabels(verb: string, option: string): boolean {
  return verb === 'HANDLE' && !/^(PROGRAM|RESP2?)$/.test(option);
}

function parseOptions(parser: Parser, verb: string): { options: Options; labels: Map<string, string> } {
  const { cursor } = parser;
  const options: Options = new Map();
  const labels = new Map<string, string>();
  while (!cursor.accept('END-EXEC')) {
    const name = usualName(cursor.word(verbatim('END-EXEC')));
    options.set(name, undefined);
    if (!cursor.accept('(')) continue;
    if (namesLabels(verb, name) && !cursor.at(')')) labels.set(name, cursor.next().text);
    else if (atOperand(parser) || cursor.at('-')) options.set(name, parseExpression(parser));
    cursor.expect(')');
  }
  return { options, labels };
}

function unmodelledIn(verb: string, options: Options, name: string | undefined): string | undefined {
  const names = [...options.keys()];
  const rule = ruleOf(verb, names);
  if (!rule) return [verb, ...names.slice(0, 1)].join(' ');
  const other = /^(HANDLE|IGNORE) (CONDITION|AID)$/.test(name ?? '')
    ? undefined
    : names.find((one) => !rule.options.has(one));
  return other && `${rule.name} ${other}`;
}

/** What follows EXEC CICS, as a statement that reads its operands after USING and sets those after INTO. */
export function parseCommand(parser: Parser): Action {
  const verb = parser.cursor.word(verbatim('END-EXEC'));
  const { options, labels } = parseOptions(parser, verb);
  const rule = ruleOf(verb, [...options.keys()]);
  const cics: CicsCommand = {
    name: rule?.name ?? verb,
    options,
    labels,
    unmodelled: unmodelledIn(verb, options, rule?.name),
  };
  const operands = [...options].flatMap(([name, value]): Operand[] => {
    const isSet = value?.kind === 'reference' && (rule?.sets.has(name) ?? true);
    return value ? [{ role: isSet ? 'INTO' : 'USING', value, rounded: false }] : [];
  });
  return { kind: 'action', operands, keywords: new Set(), procedures: [], cics };
}

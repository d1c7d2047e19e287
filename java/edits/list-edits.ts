import { constantAround, isValue, type JavaNode, type JavaSource, textOf } from '../java-tree.js';
import { conditionEdits } from './condition-edits.js';
import { constantEdits } from './constant-edits.js';
import type { Edit, Hints } from './edit.js';
import { formatEdits } from './format-edits.js';
import { lastGroupEdits } from './last-group-edits.js';
import { libraryEdits } from './library-edits.js';
import { operandEdits } from './operand-edits.js';
import { roundingEdits } from './rounding-edits.js';
import { Declarations } from './scope.js';
import { sqlEdits, transactionEdits } from './sql-edits.js';
import { DroppedStatements, extraStatementEdits } from './statement-edits.js';
import { truncationEdits } from './truncation-edits.js';

const OF_VALUES = [
  conditionEdits,
  roundingEdits,
  truncationEdits,
  formatEdits,
  constantEdits,
  libraryEdits,
  operandEdits,
  sqlEdits,
];
const OF_STATEMENTS = [extraStatementEdits, transactionEdits, lastGroupEdits];

/** Every edit of these nodes. Two that give the same text are one. */
export function listEdits(sources: readonly JavaSource[], nodes: readonly JavaNode[], hints: Hints): Edit[] {
  const declarations = new Declarations(sources);
  const dropped = new DroppedStatements(declarations, hints);
  return nodes.flatMap((node) => {
    const isCallAlone = node.type === 'void' && node.parent?.kind === 'EXPRESSION_STATEMENT';
    const ofValue =
      isValue(node) || isCallAlone ? OF_VALUES.flatMap((editor) => editor(node, hints, declarations)) : [];
    const editors = constantAround(node) ? [] : [...OF_STATEMENTS, (one: JavaNode) => dropped.editsAt(one)];
    const ofStatement = editors.flatMap((editor) => editor(node));
    const seen = new Set([`replace ${node.start} ${textOf(node)}`]);
    const isNew = (edit: Edit): boolean => seen.size < seen.add(`${edit.how} ${edit.node.start} ${edit.text}`).size;
    return [...ofValue, ...ofStatement].filter(isNew);
  });
}

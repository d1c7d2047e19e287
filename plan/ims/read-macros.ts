import { readAssembler } from '../../cobol/source/assembler.js';
import type { Place } from '../../contracts/user-error.js';
import { parseOperands, splitList } from '../../jcl/operands.js';

/** One statement of the assembler source of a DBD or a PSB. */
export interface Macro extends Place {
  readonly label: string;
  readonly operation: string;
  readonly keywords: ReadonlyMap<string, string>;
}

export function readMacros(lines: readonly string[], file: string): Macro[] {
  return readAssembler(lines).map(({ label = '', operation, operands, line }) => {
    const { keywords } = parseOperands(splitList(operands.toUpperCase()));
    return { label, operation, keywords, file, line };
  });
}

import type { Place } from '../../contracts/user-error.js';
import { parseOperands, splitList } from '../../jcl/operands.js';

/** One statement of the assembler source of a DBD or a PSB. */
export interface Macro extends Place {
  readonly label: string;
  readonly operation: string;
  readonly keywords: ReadonlyMap<string, string>;
}

const CONTINUATION_COLUMN = 71;

/** The operands on a line end at the first blank outside a string. What follows is a remark. */
function operandsIn(text: string): string {
  return /^(?:'[^']*'?|[^\s'])*/.exec(text.trimStart())?.[0] ?? '';
}

/** Reads the statements of a source, which may stand as in-stream data among JCL. */
export function readMacros(lines: readonly string[], file: string): Macro[] {
  const macros: Macro[] = [];
  const codeOf = (at: number): string => (lines[at] ?? '').slice(0, CONTINUATION_COLUMN).toUpperCase();
  for (let at = 0; at < lines.length; at += 1) {
    const line = at + 1;
    const [, label = '', operation, rest = ''] = /^([A-Z$#@][\w$#@]*)?\s+(\w+)(.*)$/.exec(codeOf(at)) ?? [];
    if (!operation) continue;
    let operands = operandsIn(rest);
    // A download may have moved the mark of a continuation, but the comma before it stays.
    const goesOn = (): boolean => operands.endsWith(',') || (lines[at]?.[CONTINUATION_COLUMN] ?? ' ').trim() !== '';
    while (goesOn() && /^ {2}/.test(codeOf(at + 1))) {
      const reachesMargin = codeOf(at).length === CONTINUATION_COLUMN && codeOf(at).endsWith(operands.slice(-1));
      at += 1;
      if (operands === '' || operands.endsWith(',') || reachesMargin) operands += operandsIn(codeOf(at));
    }
    macros.push({ label, operation, keywords: parseOperands(splitList(operands)).keywords, file, line });
  }
  return macros;
}

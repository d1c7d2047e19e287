// The operators of ICETOOL that only look at records, and give a return code.

import { reason } from '../../contracts/reason.js';
import type { ByteCodes, KindedBytes } from '../bytes/byte-kinds.js';
import { unquoted } from '../operands.js';
import type { Symbols } from '../sort/control-cards.js';
import { unsupported } from '../sort/control-cards.js';
import { withRdw } from '../sort/reformatter.js';
import type { SortField } from '../sort/sort-field.js';
import { hostBytesOf } from '../sort/sort-field.js';
import type { ToolStatement } from './icetool-statements.js';
import type { SortCall } from './sort.js';
import { callOfSort, sortResult } from './sort.js';
import type { StepFiles, Utility, UtilityContext } from './utility.js';
import { endedWith } from './utility.js';

const FAILED = 12;
const USUAL_DIGITS = 15;

const CRITERIA: Readonly<Record<string, (count: number, number: number) => boolean>> = {
  EMPTY: (count) => count === 0,
  NOTEMPTY: (count) => count > 0,
  HIGHER: (count, number) => count > number,
  LOWER: (count, number) => count < number,
  EQUAL: (count, number) => count === number,
  NOTEQUAL: (count, number) => count !== number,
};

/** `look` is given the records that the call passes, and gives the return code. */
function looking(
  call: SortCall,
  look: (records: readonly KindedBytes[], files: StepFiles, context: UtilityContext) => number,
): Utility {
  return {
    ...callOfSort(call),
    run(files, context) {
      const { code, outputs } = sortResult(call, files, context);
      return endedWith(code === 16 ? code : look(outputs.get('SORTOUT') ?? [], files, context));
    },
  };
}

export function countOperator(statement: ToolStatement, call: SortCall, symbols: Symbols): Utility {
  statement.allow(
    'FROM',
    'USING',
    'RC4',
    'RC8',
    'RC12',
    'SUB',
    'ADD',
    'WRITE',
    'TEXT',
    'DIGITS',
    'WIDTH',
    ...Object.keys(CRITERIA),
  );
  if (call.plan.outfils.length > 0)
    unsupported(reason('unsupported-in-statement', { word: 'OUTFIL', statement: 'COUNT' }));
  const [dd] = statement.all('WRITE');
  const [written = "''"] = statement.all('TEXT');
  const text = unquoted((symbols.get(written)?.[0] ?? written).replace(/^C'/, "'"));
  const digits = statement.count('DIGITS') ?? USUAL_DIGITS;
  const length = statement.count('WIDTH') ?? text.length + digits;
  const added = (statement.count('ADD') ?? 0) - (statement.count('SUB') ?? 0);
  const criteria = Object.entries(CRITERIA)
    .filter(([name]) => statement.has(name))
    .map(([name, holds]) => ({ holds, number: statement.count(name) ?? 0 }));
  const codeIfMet = [4, 8].find((code) => statement.has(`RC${code}`)) ?? FAILED;
  const utility = looking(call, (records, files, { listener }) => {
    const count = Math.max(0, records.length + added);
    const isMet = criteria.some(({ holds, number }) => holds(count, number));
    listener?.grouped(Number(isMet));
    if (String(count).length > digits) return FAILED;
    if (dd) files.write(dd, [Buffer.from(`${text}${String(count).padStart(digits, '0')}`.padEnd(length), 'latin1')]);
    return isMet ? codeIfMet : 0;
  });
  if (!dd) return utility;
  return { ...utility, accesses: [...utility.accesses, { dd, kind: 'write', format: { length, variable: false } }] };
}

/** VERIFY looks at signs too. */
function isSound(record: KindedBytes, field: SortField, checksSign: boolean, codes: ByteCodes): boolean {
  const hex = hostBytesOf(record, field, codes).toString('hex');
  if (field.format === 'PD') return (checksSign ? /^\d*[a-f]$/ : /^\d*.$/).test(hex);
  return field.format !== 'ZD' || (checksSign ? /^(.\d)*[a-f]\d$/ : /^(.\d)*$/).test(hex);
}

/** STATS, RANGE, UNIQUE and VERIFY. What they find goes to TOOLMSG, which is not compared. The keys are their ON fields. */
export function digitsOperator(statement: ToolStatement, call: SortCall): Utility {
  statement.allow('FROM', 'ON', 'HIGHER', 'LOWER', 'EQUAL', 'NOTEQUAL', 'UZERO', 'NOSIGN', 'LIMIT', 'LMSG');
  const checksSign = statement.operator === 'VERIFY' && !statement.has('NOSIGN');
  return looking(call, (records, files, { codes }) => {
    const given = files.format(call.inputs[0] ?? '').variable ? records.map(withRdw) : records;
    return given.every((record) => call.plan.keys.every((key) => isSound(record, key, checksSign, codes))) ? 0 : FAILED;
  });
}

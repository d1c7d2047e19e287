import { reason } from '../../contracts/reason.js';
import type { KindedBytes } from '../bytes/byte-kinds.js';
import { parseOperands, subparameters } from '../operands.js';
import { type Condition, parseFilter } from './conditions.js';
import type { ControlStatement } from './control-cards.js';
import { faulty, Items, type Symbols, unsupported } from './control-cards.js';
import type { SortOutput } from './outfil-plan.js';
import { parseOutfil } from './outfil-plan.js';
import { parseReformat, type Reformat } from './reformat.js';
import type { SortField } from './sort-field.js';

/** What ICETOOL does with the sorted records before they are written. */
export interface GroupOperator {
  /** Records that are equal in so many of the keys are a group. */
  readonly keyCount: number;
  /** The DD for the records that are not kept. */
  readonly discard?: string;
  /** Whether it keeps no more than one record of a group. */
  readonly keepsOne: boolean;
  /** The records of the group itself, or new ones. */
  kept(group: readonly KindedBytes[]): readonly KindedBytes[];
}

/** What the control statements of one SORT step ask for. */
export interface SortPlan {
  mode: 'sort' | 'merge' | 'copy';
  keys: (SortField & { readonly descending: boolean })[];
  filter?: Condition;
  inrec?: Reformat;
  /** It is empty for FIELDS=NONE. */
  sum?: SortField[];
  outrec?: Reformat;
  outfils: SortOutput[];
  operator?: GroupOperator;
  /** The options that change the result, each with its value or ''. */
  options: Map<string, string>;
}

const OPTION =
  /^(COPY|SKIPREC|STOPAFT|N?ZDPRINT|(NO)?SZERO|(NO)?VLSHRT|(NO)?VLSCMP|(NO)?EQUALS|(NO)?ABEND|OVFLO|NULLOUT)$/;
/** These bear on speed, storage and messages alone. */
const TUNING =
  /^((NO)?(LIST|LISTX|CHECK|VERIFY|WRKREL|WRKSEC|SOLRF|CKPT|RESET)|DYNALLOC|DYNSPC|FILSZ|SIZE|FILES|MAINSIZE|AVGRLEN|HIPRMAX|DSPSIZE|MOSIZE|MSGPRT|MSGDDN|RESALL|RESINV|SDB|WORK|VSAMEMT|NOBLKSET)$/;

/** The options in the PARM of a step that change its result, as a control statement. */
export function optionsIn(parm = ''): string[] {
  const options = parm.split(',').filter((option) => OPTION.test(option.split('=')[0] ?? ''));
  return options.map((option) => ` OPTION ${option}`);
}

function parseKeys(value: string, common: string | undefined, symbols: Symbols): SortPlan['keys'] {
  const items = new Items(subparameters(value), symbols);
  const keys: SortPlan['keys'] = [];
  while (!items.isDone) {
    const [field, order] = [items.field(common), items.next()];
    if (order !== 'A' && order !== 'D')
      faulty(reason('sort-order-missing', { position: field.offset + 1, size: field.size }));
    keys.push({ ...field, descending: order === 'D' });
  }
  return keys;
}

function parseSum(value: string, common: string | undefined, symbols: Symbols): SortField[] {
  const items = new Items(subparameters(value), symbols);
  const fields: SortField[] = [];
  while (!items.isDone && items.peek() !== 'NONE') fields.push(items.field(common));
  const limits = { CH: 0, AC: 0, ZD: 31, PD: 16, BI: 8, FI: 8 };
  const wrong = fields.find(({ format, size }) => size > limits[format]);
  return wrong
    ? faulty(reason('sort-sum-field-invalid', { position: wrong.offset + 1, size: wrong.size, format: wrong.format }))
    : fields;
}

/** The first setting of an option holds, so that the PARM and DFSPARM win over SYSIN. */
function takeOptions(plan: SortPlan, operands: readonly string[]): void {
  for (const [name = '', value = ''] of operands.map((operand) => operand.split('='))) {
    const family = name.replace(/^(NO|N(?=Z))/, '');
    const isSet = [family, `NO${family}`, `N${family}`].some((spelling) => plan.options.has(spelling));
    if (OPTION.test(name)) {
      if (!isSet) plan.options.set(name, value);
    } else if (!TUNING.test(name) && name !== 'FIELDS' && name !== 'FORMAT')
      unsupported(reason('unsupported-sort-option', { name }));
  }
}

/** Throws a `UserError` for what DFSORT would refuse, and one with the code `utility-unsupported` for what only Lockstep does. */
export function parseSort(statements: readonly ControlStatement[], symbols: Symbols): SortPlan {
  const plan: SortPlan = { mode: 'copy', keys: [], outfils: [], options: new Map() };
  const seen = new Set<string>();
  for (const { verb, operands } of statements) {
    const { keywords } = parseOperands(operands);
    const [fields = '', common] = [keywords.get('FIELDS'), keywords.get('FORMAT')];
    const kind = verb.replace('MERGE', 'SORT').replace('OMIT', 'INCLUDE');
    if (seen.has(kind) && verb !== 'OUTFIL' && verb !== 'OPTION') faulty(reason('sort-statement-twice', { verb }));
    seen.add(kind);
    if (kind === 'SORT' && `${subparameters(fields)}` !== 'COPY') {
      plan.mode = verb === 'SORT' ? 'sort' : 'merge';
      plan.keys = parseKeys(fields, common, symbols);
      if (plan.keys.length === 0) faulty(reason('sort-fields-missing', { verb }));
    }
    if (kind === 'SORT' || verb === 'OPTION' || verb === 'SUM') takeOptions(plan, operands);
    if (verb === 'DEBUG' && operands.includes('ABEND')) takeOptions(plan, ['ABEND']);
    if (kind === 'INCLUDE') plan.filter = parseFilter(verb, keywords.get('COND') ?? '', common, symbols);
    else if (verb === 'SUM') plan.sum = parseSum(fields, common, symbols);
    else if (verb === 'INREC') plan.inrec = parseReformat(operands, symbols);
    else if (verb === 'OUTREC') plan.outrec = parseReformat(operands, symbols);
    else if (verb === 'OUTFIL') plan.outfils.push(parseOutfil(operands, symbols));
    else if (!/^(SORT|OPTION|RECORD|DEBUG)$/.test(kind)) unsupported(reason('unsupported-sort-statement', { verb }));
  }
  if (plan.options.has('COPY')) Object.assign(plan, { mode: 'copy', keys: [] });
  else if (!seen.has('SORT')) faulty(reason('sort-statement-missing'));
  if (plan.mode === 'copy') plan.sum = undefined;
  const overlaps = (a: SortField, b: SortField): boolean =>
    a.offset < b.offset + b.size && b.offset < a.offset + a.size;
  if (plan.sum?.some((field) => plan.keys.some((key) => overlaps(field, key)))) faulty(reason('sort-sum-overlaps-key'));
  return plan;
}

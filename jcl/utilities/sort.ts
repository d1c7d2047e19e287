import { reason } from '../../contracts/reason.js';
import { padded } from '../../records/charset.js';
import { withConstantsSettled } from '../bytes/constants.js';
import type { ControlStatement, Symbols } from '../sort/control-cards.js';
import { readControlCards, unsupported } from '../sort/control-cards.js';
import type { Controls, JoinPlan } from '../sort/join-plan.js';
import { isOfJoin, parseJoin } from '../sort/join-plan.js';
import type { SortInput } from '../sort/run-join.js';
import { runJoin } from '../sort/run-join.js';
import type { SortResult } from '../sort/run-sort.js';
import { runSort } from '../sort/run-sort.js';
import { parseSort, type SortPlan } from '../sort/sort-plan.js';
import { flowOf, joinFlow, onlyReading } from './sort-flow.js';
import {
  endedWith,
  type Flow,
  type RecordFormat,
  type StepFiles,
  type Utility,
  type UtilityContext,
} from './utility.js';

/** S0C7, as a step's ending holds it. */
const DATA_EXCEPTION = 0x0c7 << 12;

/** A keyed dataset takes records only in the order of their keys, and no key twice. */
function canLoad(files: StepFiles, dd: string, records: readonly Buffer[], { codes }: UtilityContext): boolean {
  if (!files.format(dd).key) return true;
  const keys = records.map((record) => codes.ordered(files.keyOf(dd, record)));
  return keys.slice(1).every((key, at) => key.compare(keys[at] ?? key) > 0);
}

/** One call of DFSORT. `plain` are the DDs that get its records as they are, unless an OUTFIL names them. */
export interface SortCall {
  readonly plan: SortPlan;
  readonly join?: JoinPlan;
  readonly inputs: readonly string[];
  readonly plain: readonly string[];
}

function inputOf(files: StepFiles, dd: string): SortInput {
  const { length, variable } = files.format(dd);
  return { records: files.read(dd).map((record) => files.describe(dd)(record)), length: variable ? undefined : length };
}

/** Reads a call's inputs, and gives the records of its outputs. */
export function sortResult({ plan, join, inputs }: SortCall, files: StepFiles, context: UtilityContext): SortResult {
  const given = inputs.map((dd) => inputOf(files, dd));
  if (join) {
    const joined = runJoin(join, given, context);
    return 'code' in joined ? joined : runSort(plan, [joined.records], joined.length, context);
  }
  const lengths = given.map(({ length }) => length);
  const longest = lengths.every((length) => length !== undefined) ? Math.max(...lengths) : undefined;
  return runSort(
    plan,
    given.map(({ records }) => records),
    longest,
    context,
  );
}

function linksOf({ plan, join, inputs }: SortCall, outputs: readonly string[]): Utility['links'] {
  const links = inputs.flatMap((from, side) => {
    const flowTo = (to: string | undefined, format: RecordFormat): Flow =>
      join ? joinFlow(join, side, format, (joined) => flowOf(plan, to, joined)) : flowOf(plan, to, format);
    const isWritten = outputs.length > 0 && (!join || join.fields || join.sides[side]?.keepsUnpaired);
    if (isWritten) return outputs.map((to) => ({ from, to, flow: (format: RecordFormat) => flowTo(to, format) }));
    return [{ from, flow: (format: RecordFormat) => onlyReading(flowTo(undefined, format), format) }];
  });
  // The last link to a DD tells its order, and that is mostly F1's.
  return join ? links.toReversed() : links;
}

export function callOfSort(call: SortCall): Utility {
  const { plan, join, inputs, plain } = call;
  const outfilled = plan.outfils.flatMap(({ dds }) => dds);
  const outputs = [...new Set([...outfilled, ...plain])];
  return {
    accesses: [
      ...inputs.map((dd) => ({ dd, kind: 'read' as const })),
      ...outputs.map((dd) => ({ dd, kind: 'write' as const })),
    ],
    links: linksOf(call, outputs),
    mayReorderTies: [plan, ...(join?.sides.map((side) => side.plan) ?? [])].some(({ options }) =>
      options.has('NOEQUALS'),
    ),
    run(files, context) {
      const result = sortResult(call, files, context);
      if (result.abends) return { outcome: 'abend', code: DATA_EXCEPTION };
      let { code } = result;
      for (const dd of outputs) {
        const format = files.format(dd);
        // Only OUTFIL pads with blanks.
        const sized = (record: Buffer): Buffer =>
          format.variable || outfilled.includes(dd) ? record : padded(record, format.length, 0);
        const built = result.outputs.get(dd) ?? result.outputs.get('SORTOUT') ?? [];
        const records = built.map((record) => sized(withConstantsSettled(record, files.describe(dd), context.codes)));
        const isLoaded = canLoad(files, dd, records, context);
        files.write(dd, isLoaded ? records : []);
        if (isLoaded) continue;
        code = 16;
        context.note('sort-into-cluster');
        if (context.whole) context.note('sort-stopped');
      }
      if (code < 16 || !plan.options.has('ABEND')) return endedWith(code);
      context.note('sort-abend');
      return { outcome: 'abend', code: 0 };
    },
  };
}

/** The plan of some statements, and of the join that they may have. */
export function parseCall(
  statements: readonly ControlStatement[],
  controls: Controls,
  symbols: Symbols,
): Pick<SortCall, 'plan' | 'join'> {
  const join = parseJoin(statements, controls, symbols);
  const plan = parseSort(
    statements.filter((statement) => !isOfJoin(statement)),
    symbols,
  );
  if (join && plan.mode === 'merge')
    unsupported(reason('unsupported-in-statement', { word: 'MERGE', statement: 'JOINKEYS' }));
  return { plan, join };
}

/** DFSORT, or a product that takes its control statements. `dds` are those of the step. */
export function sortUtility(
  cards: readonly string[],
  controls: Controls,
  symbols: Symbols,
  dds: readonly string[],
): Utility {
  const { plan, join } = parseCall(readControlCards(cards), controls, symbols);
  const numbered = dds.filter((dd) => /^SORTIN\d\d$/.test(dd)).sort();
  const merged = numbered.length > 0 ? numbered : ['SORTIN01'];
  const inputs = join?.sides.map(({ dd }) => dd) ?? (plan.mode === 'merge' ? merged : ['SORTIN']);
  const plain = dds.includes('SORTOUT') || plan.outfils.length === 0 ? ['SORTOUT'] : [];
  return callOfSort({ plan, join, inputs, plain });
}

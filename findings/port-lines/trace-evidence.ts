import type { Difference } from '../../contracts/evidence.js';
import type { Hints } from '../../java/edits/edit.js';
import { likeness } from '../../java/edits/scope.js';
import {
  constantAround,
  descendants,
  isLiteral,
  type JavaNode,
  placeOf,
  statementAround,
} from '../../java/java-tree.js';
import { groupBy } from '../../system/group-by.js';
import { spread } from '../case-size.js';
import { ByteFollower } from './follow-bytes.js';
import { isCure, type LabCase, type Target } from './lab-cases.js';
import type { PortLab } from './port-lab.js';
import { PortTrace } from './port-trace.js';
import { LineEvidence } from './rank-lines.js';
import { weighSlice } from './weigh-slice.js';

/** How many tests are turned round, and how many cases that differ and that agree are compared for what they run. */
const EFFORTS = {
  quick: { flips: 150, cases: 40 },
  slow: { flips: 30, cases: 10 },
  process: { flips: 0, cases: 0 },
};
/** Of a test that is evaluated more often, only the last ones are turned round. */
const FLIPS_A_TEST = 4;

/** One finding, in the lab of its port. */
export interface Inquiry {
  readonly lab: PortLab;
  readonly target: Target;
  readonly own: LabCase;
  /** Cases near its own come first. */
  readonly others: readonly LabCase[];
  readonly hints: Hints;
}

export interface Traced {
  readonly evidence: LineEvidence;
  /** The code that the finding's case ran, and the constants that it read. */
  readonly reached: readonly JavaNode[];
}

function reachedNodes(lab: PortLab, ran: readonly JavaNode[]): JavaNode[] {
  const statements = new Set<JavaNode | undefined>();
  for (const node of ran) for (let one: JavaNode | undefined = node; one; one = one.parent) statements.add(one);
  const symbols = new Set(
    [...statements].flatMap((one) => (one?.type ? descendants(one) : [])).map(({ symbol }) => symbol),
  );
  const isRun = (node: JavaNode): boolean => {
    const statement = statementAround(node);
    return statements.has(statement) && (node.kind !== 'BLOCK' || statements.has(node));
  };
  return lab.nodes.filter((node) => {
    const constant = constantAround(node);
    return constant ? symbols.has(constant.symbol) : isRun(node);
  });
}

function addSlice(
  { lab }: Inquiry,
  trace: PortTrace,
  difference: Difference,
  evidence: LineEvidence,
): Map<JavaNode, number> {
  const weights = weighSlice(trace, new ByteFollower(trace, difference).path());
  const constants = lab.nodes.filter(({ kind, holder }) => kind === 'VARIABLE' && holder === 'constant');
  const declared = groupBy(constants, ({ symbol }) => [symbol]);
  for (const [node, weight] of weights) {
    evidence.add(placeOf(node), 'made', weight);
    for (const constant of declared.get(node.symbol) ?? []) evidence.add(placeOf(constant), 'made', 0.8 * weight);
  }
  for (const [rank, thrown] of (difference.crash?.places ?? []).entries()) {
    const [name, line] = thrown.split(':');
    const source = lab.sources.find(({ file }) => `/${file}`.endsWith(`/${name}`));
    if (source) evidence.add({ file: source.file, line: Number(line) }, 'throws', 1 - 0.1 * rank);
  }
  return weights;
}

async function addFlips(
  inquiry: Inquiry,
  trace: PortTrace,
  weights: ReadonlyMap<JavaNode, number>,
  evidence: LineEvidence,
): Promise<void> {
  const { lab, target, own } = inquiry;
  const tests = [...trace.byNode].filter(([node]) => node.type === 'boolean');
  const priority = ([node, runs]: (typeof tests)[number]): number => (weights.get(node) ?? 0) + 1 / runs.length;
  const flips = tests
    .sort((a, b) => priority(b) - priority(a))
    .flatMap(([node, runs]) => runs.map(({ site }, at) => ({ node, site, count: at + 1 })).slice(-FLIPS_A_TEST));
  for (const { node, ...flip } of flips.slice(0, EFFORTS[lab.pace].flips)) {
    const [effect] = await target.effects(lab, [own], { flip });
    if (isCure(effect)) evidence.add(placeOf(node), 'decides', effect === 'clears' ? 1 : 0.6);
  }
}

/** Ochiai's measure, less what code that always runs has of it. */
export function suspicion(failing: { ran: number; of: number }, passing: { ran: number; of: number }): number {
  const measure = (fails: number, passes: number): number => fails && fails / Math.sqrt(failing.of * (fails + passes));
  const always = measure(failing.of, passing.of);
  return always < 1 ? (measure(failing.ran, passing.ran) - always) / (1 - always) : 0;
}

async function addSpectrum({ lab, target, own, others }: Inquiry, evidence: LineEvidence): Promise<void> {
  const most = EFFORTS[lab.pace].cases;
  if (most === 0) return;
  const marksOf = async (cases: readonly LabCase[]): Promise<Buffer[]> => {
    const all: Buffer[] = [];
    for (const { trial } of cases)
      if ((await lab.run([trial], { mode: 'marking' }))[0]) all.push(lab.page.marks(lab.nodes.length));
    return all;
  };
  const failing = await marksOf([own, ...spread(others.filter(target.showsIn), most)]);
  const passing = await marksOf(
    spread(
      others.filter(({ before }) => before.length === 0),
      2 * most,
    ),
  );
  for (const [site, node] of lab.nodes.entries()) {
    for (const bit of [1, 2].filter((one) => (failing[0]?.[site] ?? 0) & one)) {
      const count = (all: readonly Buffer[]) => ({
        ran: all.filter((marks) => (marks[site] ?? 0) & bit).length,
        of: all.length,
      });
      evidence.add(placeOf(node), 'runs', suspicion(count(failing), count(passing)));
    }
  }
}

function addLikeness({ hints }: Inquiry, reached: readonly JavaNode[], evidence: LineEvidence): void {
  for (const node of reached.filter((one) => one.symbol || isLiteral(one))) {
    const place = placeOf(node);
    evidence.add(place, 'resembles', Math.min(1, 1.5 * likeness(node.source.lineText(place.line), hints.words)));
  }
}

/**
 * What the traced copy of a port shows of a finding. `sites` are the probes that the lab has loaded. Undefined if that
 * copy does not show the finding.
 */
export async function traceEvidence(inquiry: Inquiry, sites: ReadonlySet<number>): Promise<Traced | undefined> {
  const { lab, target, own } = inquiry;
  const [run] = await lab.run([own.trial], { mode: 'tracing' });
  const difference = run && lab.differencesIn(run).find(target.isOwn);
  if (!difference) return undefined;
  const events = lab.page.events().flatMap((event) => {
    const node = lab.nodes[event.site];
    return node ? [{ ...event, node }] : [];
  });
  const trace = new PortTrace(lab.sources, new Set(lab.nodes.filter((_, site) => sites.has(site))), events);
  const evidence = new LineEvidence();
  const reached = reachedNodes(lab, [...trace.byNode.keys()]);
  await addFlips(inquiry, trace, addSlice(inquiry, trace, difference, evidence), evidence);
  await addSpectrum(inquiry, evidence);
  addLikeness(inquiry, reached, evidence);
  return { evidence, reached };
}

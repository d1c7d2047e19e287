import type { Case } from '../../contracts/case.js';
import { type Finding, isDefect } from '../../contracts/evidence.js';
import type { Trial } from '../../contracts/observation.js';
import type { LegacySources } from '../../contracts/program-model.js';
import type { PortLine } from '../../contracts/root-cause.js';
import { placeOfEdit } from '../../java/edits/edit.js';
import type { JavaNode, JavaSource } from '../../java/java-tree.js';
import { traceProbes } from '../../java/trace-probes.js';
import { groupBy } from '../../system/group-by.js';
import { isLarge, spread } from '../case-size.js';
import type { TrialBench } from '../trial-bench.js';
import { joined } from '../write-up.js';
import { hintsOf, nearStatements } from './edit-hints.js';
import { isCure, Target } from './lab-cases.js';
import type { PortLab } from './port-lab.js';
import { type LabSetting, PortLabs } from './port-labs.js';
import type { RankedLine } from './rank-lines.js';
import { type Inquiry, type Traced, traceEvidence } from './trace-evidence.js';
import { fitOf, promisingEdits, type TriedEdit, triedBuilds } from './try-edits.js';

const MAX_FINDINGS = 6;
const NAMED = 3;
const MAX_TEXT = 160;
const EDITS = { quick: { edits: 300, builds: 4 }, slow: { edits: 80, builds: 2 }, process: { edits: 0, builds: 0 } };
const FROM_CORPUS = { files: 60, tables: 10 };
const CONSTANTS_TRIED = 4;
/** Of the edits that mend one finding, so many are put to the others. */
const CURES_SHARED = 4;

export interface LineSetting extends LabSetting {
  readonly bench: TrialBench;
  readonly sources: LegacySources;
  readonly corpus: readonly Case[];
}

/** The finding's own trial. Undefined if it has no case that the port can be given by itself. */
export function trialOf({ input, legacy, other_fills = [], target, recording }: Finding): Trial | undefined {
  const isUsable = target?.ending === 'exit' && recording === undefined && !input.after;
  return isUsable ? { input, legacy, other_fills, target } : undefined;
}

export function statementsOf(sources: LegacySources): LegacySources['statements'] {
  return (sources.parts ?? [sources]).flatMap(({ statements }) => statements);
}

/** The innermost method that holds a line. */
export function methodAt(source: JavaSource, line: number): JavaNode | undefined {
  return source.nodes.findLast(
    ({ kind, start, end }) => kind === 'METHOD' && source.lineAt(start) <= line && line <= source.lineAt(end - 1),
  );
}

function described({ sources }: PortLab, { file, line, why }: RankedLine): PortLine[] {
  const source = sources.find((one) => one.file === file);
  if (!source) return [];
  const method = methodAt(source, line);
  const name = `${method?.owner}.${method?.name.replace('<init>', 'new')}`;
  const text = source.lineText(line).trim().slice(0, MAX_TEXT);
  return [{ file, line, text, method: method && { name, line: source.lineAt(method.start) }, why }];
}

/**
 * Tries edits until some mend every case at hand, and returns those. They stay loaded. Of those that mend equally well,
 * the usual mistakes count for most.
 */
async function addEditEvidence(inquiry: Inquiry, traced: Traced, finding: Finding): Promise<TriedEdit[]> {
  const { evidence } = traced;
  for await (const tried of triedBuilds(inquiry, promisingEdits(inquiry, traced, finding), EDITS[inquiry.lab.pace])) {
    for (const { edit, effect, fit, cost } of tried) {
      const place = placeOfEdit(edit);
      const usualness = 1 - 0.25 * Math.max(0, Math.min(2, cost + 0.5));
      const wholeness = effect === 'clears' ? 1 : 0.6;
      if (isCure(effect)) evidence.add(place, 'mends', (0.15 + 0.85 * fit) * usualness * wholeness);
      if (isCure(effect) || effect === 'alters') evidence.add(place, 'sways', usualness);
    }
    const cures = tried.filter(({ fit }) => fit === 1);
    if (cures.length > 0) return cures;
  }
  return [];
}

/** Finds the lab of a finding's port, and the cases to compare its own with. */
export async function openInquiry(
  setting: LineSetting,
  labs: PortLabs,
  finding: Finding,
  { more, constants }: { readonly more: readonly Trial[]; readonly constants: number },
): Promise<Inquiry | undefined> {
  const { bench, sources } = setting;
  const trial = trialOf(finding);
  const [lead] = finding.differences;
  const located = trial && lead && (await labs.locate(trial, lead));
  const share = trial && located?.shareOf(trial);
  if (!trial || !lead || !located || !share) return undefined;
  const { lab } = located;
  const target = new Target(lead);
  const neighbours = isLarge(trial.input) ? [] : await bench.neighbours(bench.shown(trial));
  const others = [...neighbours.map((one) => one.trial), ...more].flatMap((one) => located.shareOf(one) ?? []);
  const hints = hintsOf(
    finding,
    nearStatements(finding, statementsOf(sources)),
    lab.subject.model.constants,
    constants,
  );
  return { lab, target, hints, own: target.caseOf(lab, share), others: others.map((one) => target.caseOf(lab, one)) };
}

interface Opened {
  readonly finding: Finding;
  readonly inquiry: Inquiry;
}

/** What the lab shows of a finding. */
interface Explained {
  readonly lines: PortLine[];
  /** The others that are gone with the edit that mends it. */
  readonly twins: readonly Finding[];
}

/** The most findings whose cases one of these edits leaves with no difference. */
async function clearedBy(cures: readonly TriedEdit[], others: readonly Opened[]): Promise<Finding[]> {
  let most: Finding[] = [];
  for (const { id } of cures.slice(0, CURES_SHARED)) {
    const cleared: Finding[] = [];
    for (const { finding, inquiry } of others) {
      const [effect] = await inquiry.target.effects(inquiry.lab, [inquiry.own], { edit: id });
      if (effect === 'clears' && (await fitOf(inquiry, id)) === 1) cleared.push(finding);
    }
    if (cleared.length > most.length) most = cleared;
  }
  return most;
}

async function explainInLab(lab: PortLab, opened: readonly Opened[]): Promise<Map<Finding, Explained>> {
  const sites = await lab.load(traceProbes(lab.nodes));
  const traces: (Traced | undefined)[] = [];
  for (const { inquiry } of opened) traces.push(sites && (await traceEvidence(inquiry, sites)));
  const explained = new Map<Finding, Explained>();
  const settled = new Set<Finding>();
  for (const [at, { finding, inquiry }] of opened.entries()) {
    const traced = traces[at];
    if (!traced || settled.has(finding)) continue;
    const cures = await addEditEvidence(inquiry, traced, finding);
    if (cures.length > 0) settled.add(finding);
    const others = opened.filter((other) => !settled.has(other.finding));
    const twins = await clearedBy(cures, others);
    for (const twin of twins) settled.add(twin);
    const ranked = traced.evidence.ranked().slice(0, NAMED);
    explained.set(finding, { lines: ranked.flatMap((line) => described(lab, line)), twins });
  }
  return explained;
}

async function explainAll(
  setting: LineSetting,
  labs: PortLabs,
  findings: readonly Finding[],
): Promise<Map<Finding, Explained>> {
  const { bench, corpus, model } = setting;
  const most = bench.runMode === 'process' ? 0 : FROM_CORPUS[model.database ? 'tables' : 'files'];
  const small = corpus.filter((input) => !isLarge(input));
  const more = (await bench.tryAll(most > 0 ? spread(small, most) : [])).map(({ trial }) => trial);
  const opened: Opened[] = [];
  for (const finding of findings) {
    const inquiry = await openInquiry(setting, labs, finding, { more, constants: CONSTANTS_TRIED });
    if (inquiry) opened.push({ finding, inquiry });
  }
  const explained: [Finding, Explained][] = [];
  for (const [lab, own] of groupBy(opened, ({ inquiry }) => [inquiry.lab]))
    explained.push(...(await explainInLab(lab, own)));
  return new Map(explained);
}

/** Adds to each port defect the lines of the port to look at. Those that one edit mends become one finding. */
export async function withPortLines(setting: LineSetting, findings: readonly Finding[]): Promise<Finding[]> {
  const isOpen = (one: Finding): boolean => isDefect(one.differences[0]) && one.accepted === undefined;
  const wanted = findings.filter((one) => isOpen(one) && trialOf(one)).slice(0, MAX_FINDINGS);
  const { target } = setting.spec;
  if (wanted.length === 0 || target?.trace === false || target?.command) return [...findings];
  const labs = new PortLabs(setting);
  try {
    const explained = await explainAll(setting, labs, wanted);
    const absorbed = new Set([...explained.values()].flatMap(({ twins }) => twins));
    return findings
      .filter((finding) => !absorbed.has(finding))
      .map((finding) => {
        const { lines, twins = [] } = explained.get(finding) ?? {};
        return { ...twins.reduce(joined, finding), port_lines: lines };
      });
  } catch {
    // The lines only explain a finding, so a copy of the port that fails must not cost the verdict.
    return [...findings];
  } finally {
    await labs.close();
  }
}

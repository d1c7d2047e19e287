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
import { hintsOf, nearStatements } from './edit-hints.js';
import { isCure, Target } from './lab-cases.js';
import type { PortLab } from './port-lab.js';
import { type LabSetting, PortLabs } from './port-labs.js';
import type { RankedLine } from './rank-lines.js';
import { type Inquiry, type Traced, traceEvidence } from './trace-evidence.js';
import { promisingEdits, triedBuilds } from './try-edits.js';

const MAX_FINDINGS = 6;
const NAMED = 3;
const MAX_TEXT = 160;
const EDITS = { quick: { edits: 300, builds: 4 }, slow: { edits: 80, builds: 2 }, process: { edits: 0, builds: 0 } };
const FROM_CORPUS = { files: 60, tables: 10 };
const CONSTANTS_TRIED = 4;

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

/** Tries edits until one mends every case at hand. Of those that mend equally well, the usual mistakes count for most. */
async function addEditEvidence(inquiry: Inquiry, traced: Traced, finding: Finding): Promise<void> {
  const { evidence } = traced;
  for await (const tried of triedBuilds(inquiry, promisingEdits(inquiry, traced, finding), EDITS[inquiry.lab.pace])) {
    for (const { edit, effect, fit, cost } of tried) {
      const place = placeOfEdit(edit);
      const usualness = 1 - 0.25 * Math.min(2, cost + 0.5);
      const wholeness = effect === 'clears' ? 1 : 0.6;
      if (isCure(effect)) evidence.add(place, 'mends', (0.15 + 0.85 * fit) * usualness * wholeness);
      if (isCure(effect) || effect === 'alters') evidence.add(place, 'sways', usualness);
    }
    if (tried.some(({ fit }) => fit === 1)) return;
  }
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

async function rankAll(
  setting: LineSetting,
  labs: PortLabs,
  findings: readonly Finding[],
): Promise<Map<Finding, PortLine[]>> {
  const { bench, corpus, model } = setting;
  const most = bench.runMode === 'process' ? 0 : FROM_CORPUS[model.database ? 'tables' : 'files'];
  const small = corpus.filter((input) => !isLarge(input));
  const more = (await bench.tryAll(most > 0 ? spread(small, most) : [])).map(({ trial }) => trial);
  const opened: { finding: Finding; inquiry: Inquiry }[] = [];
  for (const finding of findings) {
    const inquiry = await openInquiry(setting, labs, finding, { more, constants: CONSTANTS_TRIED });
    if (inquiry) opened.push({ finding, inquiry });
  }
  const named = new Map<Finding, PortLine[]>();
  for (const [lab, own] of groupBy(opened, ({ inquiry }) => [inquiry.lab])) {
    const sites = await lab.load(traceProbes(lab.nodes));
    const traces: (Traced | undefined)[] = [];
    for (const { inquiry } of own) traces.push(sites && (await traceEvidence(inquiry, sites)));
    for (const [at, { finding, inquiry }] of own.entries()) {
      const traced = traces[at];
      if (!traced) continue;
      await addEditEvidence(inquiry, traced, finding);
      const ranked = traced.evidence.ranked().slice(0, NAMED);
      named.set(
        finding,
        ranked.flatMap((line) => described(lab, line)),
      );
    }
  }
  return named;
}

/** Adds to each port defect the lines of the port to look at. */
export async function withPortLines(setting: LineSetting, findings: readonly Finding[]): Promise<Finding[]> {
  const isOpen = (one: Finding): boolean => isDefect(one.differences[0]) && one.accepted === undefined;
  const wanted = findings.filter((one) => isOpen(one) && trialOf(one)).slice(0, MAX_FINDINGS);
  const { target } = setting.spec;
  if (wanted.length === 0 || target?.trace === false || target?.command) return [...findings];
  const labs = new PortLabs(setting);
  try {
    const named = await rankAll(setting, labs, wanted);
    return findings.map((finding) => ({ ...finding, port_lines: named.get(finding) }));
  } catch {
    // The lines only explain a finding, so a copy of the port that fails must not cost the verdict.
    return [...findings];
  } finally {
    await labs.close();
  }
}

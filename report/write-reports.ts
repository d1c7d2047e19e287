import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { ReportContext } from '../contracts/handler.js';
import { runSettingsSchema } from '../contracts/program-spec.js';
import type { Results } from '../contracts/results.js';
import { SCHEMA_VERSION } from '../contracts/schema-version.js';
import { SESSION_METADATA } from '../contracts/session-metadata.js';
import { FindingLedger } from '../findings/finding-ledger.js';
import { currentPatch } from '../findings/repair/stored-patches.js';
import { recordExperience } from '../search/strategies/strategy-registry.js';
import { readArtifact } from '../state/artifacts.js';
import { writeAtomically } from '../system/write-atomically.js';
import { junitXml } from './formats/junit.js';
import { sarifLog, sarifResults } from './formats/sarif.js';
import { HtmlReport } from './html/html-report.js';
import { defectData, defectPage } from './pages/defect-page.js';
import { gather, type Reported } from './pages/reported.js';
import { sessionMetadata } from './pages/session-metadata.js';
import { summaryPage, summarySection } from './pages/summary-page.js';
import { ReproductionWriter } from './reproduction/reproduction-writer.js';
import { sealOf, standingsOf } from './signing/seal.js';
import { findSignatures } from './signing/stored-signatures.js';
import { Language } from './text/language.js';

function json(content: object): string {
  return `${JSON.stringify(content, null, 2)}\n`;
}

function writeDefects(
  program: ReportContext['programs'][number],
  { judged }: Reported,
  folder: string,
  reproductions: ReproductionWriter,
): void {
  if (!judged || judged.findings.length === 0) return;
  const sources = readArtifact(program, 'sources');
  for (const shown of judged.findings) {
    const { id } = shown.listed;
    const data = { schema_version: SCHEMA_VERSION, ...defectData(shown, program.name, judged) };
    writeAtomically(join(folder, `${id}.md`), defectPage(shown, program.name, judged));
    writeAtomically(join(folder, `${id}.json`), json(data));
    reproductions.write(id, shown.finding, { ...judged, sources });
  }
}

/** Writes what people and their scripts read. `results.json` comes last, so that it stands for a whole report. */
export async function writeReports({ out, settings: given, programs }: ReportContext): Promise<void> {
  const settings = runSettingsSchema.parse(given);
  const folder = join(out, 'defects');
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  const ledger = new FindingLedger(out);
  const reproductions = new ReproductionWriter(folder);
  const html = new HtmlReport(new Language(settings.lang ?? 'en'));
  const entries: (Omit<Reported, 'judged'> & { summary: string; sarif: object[] })[] = [];
  const matched = new Set(programs.flatMap(({ name, outcome }) => (outcome.verdict === 'matched' ? [name] : [])));
  for (const program of programs) {
    const reported = gather(program, ledger, matched, currentPatch(out, program));
    const { judged: _judged, ...kept } = reported;
    writeDefects(program, reported, folder, reproductions);
    html.add(reported);
    entries.push({ ...kept, summary: summarySection(reported), sarif: sarifResults(reported) });
    if (!kept.spec?.test_data) continue;
    const { writeTestData } = await import('./test-data/write-test-data.js');
    await writeTestData(out, program, kept.spec, kept.spec.test_data, Boolean(kept.result.black_box?.failure));
  }
  const specs = entries.flatMap(({ spec }) => spec ?? []);
  const registry = specs.find((spec) => spec.registry)?.registry;
  const experience = entries.flatMap((entry) => entry.experience ?? []);
  if (registry) recordExperience(registry, experience);

  const results: Results = {
    schema_version: SCHEMA_VERSION,
    isolation: settings.isolation,
    programs: entries.filter(({ isJob }) => !isJob).map(({ result }) => result),
    jobs: entries.filter(({ isJob }) => isJob).map(({ result }) => result),
  };
  const all = [...results.programs, ...results.jobs];
  const ids = all.flatMap(({ findings }) => findings.map(({ id }) => id));
  const metadata = sessionMetadata(out, settings, specs, ids);
  const seal = sealOf(metadata, results);
  const signatures = findSignatures(out);
  const standings = signatures && (seal ? standingsOf(signatures, seal) : []);
  const [summaries, sarif] = [entries.map(({ summary }) => summary), entries.flatMap((entry) => entry.sarif)];
  writeAtomically(join(out, 'summary.md'), summaryPage(all, summaries, settings));
  writeAtomically(
    join(out, 'report.html'),
    html.finish(settings, metadata, { seal, standings, notes: settings.notes }),
  );
  writeAtomically(join(out, 'junit.xml'), junitXml(results));
  writeAtomically(join(out, 'findings.sarif'), json(sarifLog(sarif, all, settings)));
  writeAtomically(join(out, SESSION_METADATA), json(metadata));
  writeAtomically(join(out, 'results.json'), json(results));
}

import { join, relative, resolve, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Difference } from '../../contracts/evidence.js';
import type { RunSettings } from '../../contracts/program-spec.js';
import { findingClassSchema, type ProgramResult } from '../../contracts/results.js';
import { repositoryOf } from '../../system/repository.js';
import { headline } from '../pages/differences.js';
import type { Reported } from '../pages/reported.js';
import { ENGLISH } from '../text/language.js';
import { plainText, present, visible } from './document.js';

const ROOT = 'SRCROOT';

/** GitHub reads every path from the top of the repository, whatever `uriBaseId` says. */
function sourceRoot(portfolio: string): string {
  return repositoryOf(portfolio) ?? portfolio;
}

function fileUri(path: string): string {
  return pathToFileURL(path).href.replaceAll('|', '%7C');
}

/** `file` is a path from the portfolio. */
export function artifactLocation(portfolio: string, file: string): { uri: string; uriBaseId?: string } {
  const path = resolve(portfolio, file);
  const steps = relative(sourceRoot(portfolio), path).split(sep);
  if (steps[0] === '..') return { uri: fileUri(path) };
  return { uri: steps.map(encodeURIComponent).join('/'), uriBaseId: ROOT };
}

/** In a message, brackets would make a link and braces a placeholder. */
function message(text: string): { text: string } {
  return { text: visible(text).replace(/[[\]]/g, '\\$&').replace(/[{}]/g, '$&$&') };
}

function location(root: string, { file, line }: { file: string; line: number }, text: string): object {
  const region = { startLine: Math.max(1, line) };
  return { physicalLocation: { artifactLocation: artifactLocation(root, file), region }, message: message(text) };
}

/**
 * A program's findings. Each lies at the port's likely method if there is one, and else in the COBOL. Accepted ones are
 * left out, since GitHub ignores `suppressions` and closes an alert only when its result is gone.
 */
export function sarifResults({ result: { name }, judged }: Reported): object[] {
  const open = (judged?.findings ?? []).filter(({ finding }) => finding.accepted === undefined);
  return open.map(({ listed, finding, method }) => {
    const [first] = finding.differences as [Difference];
    const { root = '', sources = [], job, diverge_on = [] } = judged?.spec ?? {};
    const statement = finding.cause.origin ?? finding.cause.statement;
    const start = job?.jcl ?? { file: relative(root, sources[0] ?? root), line: 1 };
    const [primary, ...related] = present([
      method && location(root, method, method.name),
      location(root, statement ?? start, statement?.text ?? name),
    ]);
    const counts = listed.class === 'port-defect' || diverge_on.includes(listed.class);
    const what = plainText(headline(listed, ENGLISH));
    return {
      ruleId: listed.class,
      level: counts ? 'error' : listed.class === 'representation' ? 'note' : 'warning',
      message: message(`${listed.id}: ${name}, ${what}. Expected '${first.expected}', actual '${first.actual}'.`),
      locations: [primary],
      relatedLocations: related.map((one, id) => ({ id, ...one })),
      partialFingerprints: { 'lockstep/v1': `${name}/${finding.fingerprint}` },
      baselineState: listed.status === 'known' ? 'unchanged' : 'new',
      properties: { id: listed.id, program: name, kind: listed.kind, severity: finding.severity },
    };
  });
}

/** `findings.sarif`. A program with no verdict on its port is a notification, so that no findings is not read as a pass. */
export function sarifLog(
  findings: readonly object[],
  results: readonly ProgramResult[],
  settings: RunSettings,
): object {
  const notifications = results
    .filter(({ verdict }) => verdict === 'blocked' || verdict === 'inconclusive')
    .map(({ name, verdict, reason }) => ({
      level: verdict === 'blocked' ? 'error' : 'warning',
      message: message(`${name} is ${verdict}: ${reason}`),
    }));
  const accepted = results.flatMap(({ name, findings }) =>
    findings.flatMap(({ id, accepted }) => (accepted === undefined ? [] : [{ id, program: name, reason: accepted }])),
  );
  const rules = findingClassSchema.options.map((id) => ({
    id,
    shortDescription: { text: plainText(ENGLISH.say(id)) },
  }));
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'Lockstep', version: settings.tools.lockstep, rules } },
        originalUriBaseIds: { [ROOT]: { uri: fileUri(join(sourceRoot(settings.root), sep)) } },
        invocations: [{ executionSuccessful: notifications.length === 0, toolExecutionNotifications: notifications }],
        results: findings,
        properties: { accepted },
      },
    ],
  };
}

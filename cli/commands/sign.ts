import { join } from 'node:path';
import { CommandError } from '../../contracts/command-error.js';
import { explainRunFolderError } from '../../orchestrator/run-folder-error.js';
import { verdictCounts } from '../../report/pages/summary-page.js';
import { changesBetween, standingsOf } from '../../report/signing/seal.js';
import { withSignatures } from '../../report/signing/signature-section.js';
import { addSignature } from '../../report/signing/stored-signatures.js';
import { Language } from '../../report/text/language.js';
import { lockRunFolder } from '../../state/run-lock.js';
import { readText } from '../../system/read-stored.js';
import { writeAtomically } from '../../system/write-atomically.js';
import { printable, shownPath, warn } from '../output/terminal.js';
import { ReopenedRun } from '../reopen-run.js';
import { checkSignatures, describeSignature, sealRun } from '../signed-run.js';

const NOT_SIGNED = 4;
const NAMED_FILES = 5;

interface SignOptions {
  readonly out: string;
  readonly role?: string;
  readonly note?: string;
  readonly check?: boolean;
}

async function check(out: string): Promise<void> {
  const statuses = await checkSignatures(out);
  const lines = statuses.length > 0 ? statuses.map(describeSignature) : ['Nobody has signed this run.'];
  for (const line of lines) console.log(printable(line));
  if (!statuses.some(({ status }) => status === 'current')) process.exitCode = NOT_SIGNED;
}

async function record(name: string, { out, role, note }: SignOptions): Promise<void> {
  const { run, results, reported, now } = await sealRun(out);
  const changes = changesBetween(reported, now);
  if (changes) {
    const what = (changes.files.length > 0 ? changes.files.slice(0, NAMED_FILES) : changes.parts).join(', ');
    throw new CommandError(`the report is older than a change to ${what}. Run \`lockstep verify\` again, then sign`);
  }
  const path = join(run.out, 'report.html');
  const html = readText(path);
  if (html === undefined) throw new CommandError(`${path} is gone. Run \`lockstep verify\` again, then sign`);
  const signatures = addSignature(run.out, { name, role, note, signed_at: new Date().toISOString(), ...reported });
  const language = new Language(run.metadata.lang ?? 'en');
  writeAtomically(path, withSignatures(html, standingsOf(signatures, reported), language));

  const counts = verdictCounts([...results.programs, ...results.jobs]).filter(([, count]) => count > 0);
  if (counts.some(([verdict]) => verdict !== 'matched')) warn('the signed results are not all matched');
  console.log(
    printable(`${name} has signed for ${counts.map(([verdict, count]) => `${count} ${verdict}`).join(', ')}.`),
  );
  for (const { name: part, hash } of [...reported.parts, { name: 'results', hash: reported.results }])
    console.log(`  ${hash}  ${part}`);
  console.log(`Report: ${printable(shownPath(path))}`);
}

/** Records a name against the hashes of a report, or with `check`, says whether the signatures still hold. */
export async function sign(name: string | undefined, options: SignOptions): Promise<void> {
  const { out } = new ReopenedRun(options.out);
  if (options.check && name !== undefined) throw new CommandError('--check takes no name. Leave one of them out');
  if (options.check) return check(out);
  if (!name?.trim()) throw new CommandError('give the name of the person who signs, as in: lockstep sign "Aiko Sato"');
  try {
    const lock = await lockRunFolder(out);
    await record(name.trim(), options).finally(() => lock.release());
  } catch (error) {
    throw explainRunFolderError(out, error);
  }
}

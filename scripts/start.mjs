// Verifies the example portfolio, shows its planted defect, and succeeds only if both ports came out as they should.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { sandboxLack } from '../dist/sandbox/isolation/choose-back-end.js';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const example = 'examples/payroll';
const out = join(example, '.lockstep');
const expected = { PAYSLIP: 'matched', OVERTIME: 'diverged' };
const EXIT_DIVERGED = 4;

// The example is our own code, so it may run where there is no sandbox.
const lack = process.env.LOCKSTEP_ISOLATION ? undefined : sandboxLack();
if (lack) console.log(`The example runs with no sandbox. Your own programs will need one: ${lack}.\n`);
const args = ['verify', example, '--out', out, ...(lack ? ['--isolation', 'process'] : [])];
console.log(`$ lockstep ${args.join(' ')}\n`);
const { status, signal } = spawnSync(process.execPath, ['dist/cli/main.js', ...args], { stdio: 'inherit' });

const resultsFile = join(out, 'results.json');
const programs = existsSync(resultsFile) ? JSON.parse(readFileSync(resultsFile, 'utf8')).programs : [];
const defect = programs.flatMap(({ findings }) => findings).find((finding) => finding.class === 'port-defect');
const defectFile = defect && join(out, 'defects', `${defect.id}.md`);

const surprises = Object.entries(expected).flatMap(([name, verdict]) => {
  const actual = programs.find((program) => program.name === name)?.verdict;
  return actual === verdict ? [] : [`${name} should be ${verdict}, but ${actual ? `is ${actual}` : 'has no verdict'}`];
});
if (status !== EXIT_DIVERGED) surprises.push(`lockstep should exit ${EXIT_DIVERGED}, but gave ${status ?? signal}`);
if (!defectFile || !existsSync(defectFile)) surprises.push('no defect was written up');

if (surprises.length > 0) {
  console.error(`\nThe example did not come out as it should: ${surprises.join('; ')}.`);
  process.exit(1);
}
console.log(`\n$ cat ${defectFile}\n\n${readFileSync(defectFile, 'utf8').trimEnd()}\n`);
console.log("The example came out as it should: PAYSLIP's port is faithful, and OVERTIME's has the defect above.");
console.log(`The results are in ${resolve(out)}: start with summary.md.`);

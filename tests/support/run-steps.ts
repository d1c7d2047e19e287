import type { Cobol } from './portfolio.js';
import { runCobol, type Setting } from './run-cobol.js';

/** Statements, and the lines that they display, joined by `|`. Or `?` and the entry that puts them in doubt. */
export type Step = readonly [statements: string, shown: string];

/** Runs each step as a case of one program, whose own procedure follows them. It answers in the form of the steps. */
export async function runSteps(program: Cobol, steps: readonly Step[], setting: Setting = {}): Promise<Step[]> {
  const arms = steps.map(([statements], at) => `WHEN ${at}\n${statements}`);
  const main = {
    ...program,
    storage: `01 STEP PIC 99.\n${program.storage}`,
    procedure: `ACCEPT STEP EVALUATE STEP\n${arms.join('\n')}\nEND-EVALUATE GOBACK.\n${program.procedure}`,
  };
  const cases = steps.map((_, at) => ({ SYSIN: [String(at).padStart(2, '0')] }));
  const runs = await runCobol(main, { ...setting, cases });
  return runs.map(({ doubt, stdout }, at) => [
    steps[at]?.[0] ?? '',
    doubt ? `?${doubt.kind}` : stdout.toString().replace(/\n$/, '').replaceAll('\n', '|'),
  ]);
}

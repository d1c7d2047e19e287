import type { Case } from '../../contracts/case.js';
import { AIDS, REPLIES, REQUESTS } from '../../contracts/online.js';
import type { ProgramSpec } from '../../contracts/program-spec.js';
import { LegacySide } from '../../runners/legacy/legacy-side.js';
import { readTurns } from '../../runners/legacy/turns.js';
import { readProgram } from '../../trials/reading/read-program.js';
import { type Cobol, TestPortfolio } from './portfolio.js';

export interface Conversation {
  /** The values of each request by name. `aid` is the name of a key. */
  readonly requests: Record<string, string>[];
  readonly files?: Record<string, string[]>;
  readonly fault?: Case['fault'];
}

/** Plans and reads the first of these programs as `verify` does, with other files of the portfolio beside them. */
export async function readOnline(programs: Record<string, Cobol>, others: Record<string, string> = {}) {
  const entries = Object.entries(programs).map(([name, cobol]) => [name, { cobol }]);
  const portfolio = new TestPortfolio(Object.fromEntries(entries), { clock: '2025-12-31T13:45:56' });
  for (const [path, text] of Object.entries(others)) portfolio.write(path, text);
  const planned = portfolio.plan().find(({ name }) => name === Object.keys(programs)[0]);
  if (!planned || planned.blocked) throw new Error(`It is not planned: ${JSON.stringify(planned?.blocked)}`);
  const spec = planned.spec as ProgramSpec;
  return { spec, folder: portfolio.root, ...(await readProgram(spec)) };
}

export async function runOnline(read: Awaited<ReturnType<typeof readOnline>>, conversations: readonly Conversation[]) {
  const { spec, model, sources, folder } = read;
  const indexOf = (name: string) => model.files.findIndex(({ dd }) => dd === name);
  const asked = model.files[indexOf(REQUESTS)]?.layouts[0]?.fields ?? [];
  const answered = model.files[indexOf(REPLIES)]?.written_layouts[0]?.fields ?? [];
  const request = ({ aid = 'ENTER', ...values }: Record<string, string>) =>
    asked.map(({ name, size }) => (name === 'aid' ? AIDS.get(aid) : (values[name] ?? '').padEnd(size))).join('');
  const cases = conversations.map(({ requests, files = {}, fault }) => ({
    fault,
    files: model.files.map(({ dd }) =>
      (dd === REQUESTS ? requests.map(request) : (files[dd] ?? [])).map((text) => ({
        layout: 0,
        bytes: Buffer.from(text, 'latin1'),
      })),
    ),
  }));
  const side = new LegacySide(
    spec,
    model,
    { ...sources, branch_probed: sources.probed },
    { cache: folder, scratch: folder },
  );
  const runs = await side.probed(cases, { outputs: true, offers: true }).finally(() => side.close());
  return runs.map((run) => {
    const recordsOf = (dd: string) => run.files[indexOf(dd)]?.records.map((one) => one.toString('latin1')) ?? [];
    const shown = (record: string) =>
      answered.map(({ name, offset, size }) => [name, record.slice(offset, offset + size).trimEnd()]);
    return {
      ...run,
      recordsOf,
      lines: run.stdout
        .toString('latin1')
        .split('\n')
        .slice(0, -1)
        .map((line) => line.trimEnd()),
      /** Without their blank fields. */
      replies: recordsOf(REPLIES).map((record) => Object.fromEntries(shown(record).filter(([, text]) => text !== ''))),
      turns: model.online ? readTurns(run.turns ?? [], model.online, 'ascii') : [],
    };
  });
}

import { expect, test } from 'vitest';
import type { Finding } from '../../../contracts/evidence.js';
import type { ProgramEvent, ProgramState } from '../../../contracts/pipeline-state.js';
import { standingProof } from '../../../findings/standing-proof.js';
import { transition } from '../../../state/transition.js';

function findingOf(records: number, kind: string): Finding {
  const rows = Array.from({ length: records }, () => ({ layout: 0, bytes: Buffer.from('1') }));
  return { input: { files: [[], rows] }, differences: [{ class: kind }] } as unknown as Finding;
}

test.each([
  ['a defect within the bound', findingOf(2, 'port-defect'), 'open'],
  ['a defect beyond it', findingOf(3, 'port-defect'), 'proved'],
  ['a difference that is no defect', findingOf(1, 'legacy-uncertain'), 'proved'],
])('a proof for two records, with %s', (_, finding, status) => {
  expect(standingProof({ status: 'proved', bound: 2, paths: 3 }, [finding]).status).toBe(status);
});

test.each([
  [true, 'prove'],
  [undefined, 'compare'],
])('where the executor wants a proof (%s), the next stage is %s', (wants_proof, next) => {
  const after = (state: ProgramState | undefined, event: ProgramEvent): ProgramState => {
    const result = transition('A', state, event);
    return 'program' in result ? result.program : expect.fail('refused');
  };
  let program = after(undefined, { type: 'planned', legacy_key: 'a', target_key: 'a', plan_block: null });
  for (const data of [{}, {}, {}, { wants_proof }]) {
    program = after(program, { type: 'posted' });
    program = after(program, { type: 'finished', serial: program.serial, data: { artifacts: {}, ...data } });
  }

  expect(program.stage).toBe(next);
});

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { ProgramSpec } from '../../../contracts/program-spec.js';
import { readConfig } from '../../../plan/config/read-config.js';
import { resolveTarget } from '../../../plan/config/resolve-target.js';
import { planSubprogram } from '../../../plan/plan-subprogram.js';
import { assumptionsOf } from '../../../report/pages/assumptions.js';
import { readProgram } from '../../../trials/reading/read-program.js';
import { DEFAULTS } from '../../support/model-of.js';
import { cobol } from '../../support/portfolio.js';
import { temporaryFolder } from '../../support/test-run.js';

async function planned(linkage: string, procedure: string, target: object, fields = {}) {
  const root = temporaryFolder();
  const path = join(root, 'SUB.cbl');
  const using = [...linkage.matchAll(/\b01 ([\w-]+)/g)].map(([, name]) => name).join(' ');
  writeFileSync(path, cobol('SUB', { linkage, using, procedure: `${procedure}\nGOBACK.` }));
  writeFileSync(join(root, 'lockstep.yaml'), JSON.stringify({ programs: { SUB: { target, fields } } }));
  const file = readConfig(root, undefined);
  const unit = { name: 'SUB', path, copybooks: [] } as unknown as Parameters<typeof planSubprogram>[0];
  const { settings } = planSubprogram(unit, root, file, 'SUB', resolveTarget(file, 'SUB'));
  const spec = {
    ...DEFAULTS,
    name: 'SUB',
    root,
    sources: [path],
    copybooks: [],
    stubs: [],
    ...settings,
  } as unknown as ProgramSpec;
  return { spec, ...(await readProgram(spec)) };
}

/** Each field of a call as the search sees it, with the values to which it is held. */
async function callOf(...given: Parameters<typeof planned>): Promise<string> {
  const { model } = await planned(...given);
  const forms = (model.files[0]?.layouts ?? []).map((layout) =>
    layout.fields
      .slice(0, -1)
      .map(({ name, rule }) => (rule?.values ? `${name}=${rule.values}` : name))
      .join(' '),
  );
  return [...new Set(forms)].join(' | ');
}

const method = (returns?: string, passed = ['L-IN']) => ({ method: { name: 'Port.run', arguments: passed, returns } });
const SERVICE = { main: 'Port', http: { path: '/run' } };
const GROUPS = `01 L-IN.\n05 I-NAME PIC X(4).\n05 I-QTY PIC 999.\n01 L-OUT.\n05 O-NAME PIC X(4).\n05 O-QTY PIC 999.`;
const TWINS = GROUPS.replace(/[IO]-(NAME|QTY)/g, 'A-$1');
const REDEFINED = `01 L-IN PIC X.\n01 L-OUT.\n05 O-TEXT PIC X(4).\n05 O-NUM REDEFINES O-TEXT PIC 9(4).`;
const TABLE = `01 L-IN PIC X.\n01 L-OUT.\n05 O-LINE OCCURS 2.\n10 O-SUM PIC 9.\n10 FILLER PIC X.`;
const SHARED = `01 L-AREA.\n05 L-IN PIC X(4).\n05 L-OUT REDEFINES L-IN PIC 9(4).`;
const TEXTS = '01 L-IN PIC X(4).\n01 L-OUT PIC X(8).';
const COPIES = 'MOVE L-IN TO L-OUT';

// biome-ignore format: a table
test.each<[string, string, string, object, string]>([
  ['a group that is moved to the result', GROUPS, COPIES, method('L-OUT'), 'I-NAME I-QTY O-NAME= O-QTY=0'],
  ['the same for a service', GROUPS, COPIES, SERVICE, 'I-NAME I-QTY O-NAME= O-QTY=0'],
  ['the same with both passed', GROUPS, COPIES, method(undefined, ['L-IN', 'L-OUT']), 'I-NAME I-QTY O-NAME O-QTY'],
  ['names that stand twice', TWINS, 'MOVE CORR L-IN TO L-OUT', method('L-OUT'), 'A-NAME A-QTY A-NAME= A-QTY=0'],
  ['the same for a service', TWINS, 'MOVE CORR L-IN TO L-OUT', SERVICE, 'A-NAME A-QTY A-NAME= A-QTY=0'],
  ['a redefined result', REDEFINED, 'MOVE 1 TO O-NUM', method('L-OUT'), 'L-IN O-TEXT='],
  ['a result that redefines', REDEFINED, 'MOVE 1 TO O-NUM', method('O-NUM'), 'L-IN O-NUM=0'],
  ['a result in the bytes of an argument', SHARED, 'MOVE 1 TO L-OUT', method('L-OUT'), 'L-OUT'],
  ['a table', TABLE, 'MOVE 1 TO O-SUM(2)', method('L-OUT'), 'L-IN O-SUM(1)=0 FILLER= O-SUM(2)=0 FILLER='],
  ['a text of which a part is replaced', TEXTS, 'MOVE L-IN TO L-OUT(3:4)', SERVICE, 'L-IN L-OUT'],
  ['the same after it is cleared', TEXTS, 'MOVE SPACES TO L-OUT MOVE L-IN TO L-OUT(3:4)', SERVICE, 'L-IN L-OUT='],
  ['a pointer', `${TEXTS}\n01 L-AT PIC 9.`, 'STRING L-IN DELIMITED SIZE INTO L-OUT\nWITH POINTER L-AT', SERVICE, 'L-IN L-OUT= L-AT'],
  ['a part of a text', TEXTS, "UNSTRING L-IN DELIMITED ',' INTO L-OUT", SERVICE, 'L-IN L-OUT='],
])('only what the port never sees is fixed: %s', async (_, linkage, procedure, target, fields) => {
  expect(await callOf(linkage, procedure, target)).toBe(fields);
});

test('`fields` counts first', async () => {
  const fields = { 'O-TEXT': { values: ['ZZ'] } };

  expect(await callOf('01 L-IN PIC X.\n01 O-TEXT PIC XX.', "MOVE 'A' TO O-TEXT", method('O-TEXT'), fields)).toBe(
    'L-IN O-TEXT=ZZ',
  );
});

test('only the rules that the user wrote are put down to the configuration', async () => {
  const linkage = '01 L-IN.\n05 I-KIND PIC 9.\n05 I-COUNT PIC 9.\n05 I-DAY PIC X OCCURS 1 TO 3 DEPENDING ON I-COUNT.';
  const { spec, model } = await planned(linkage, "MOVE 'A' TO I-DAY(1)", method(), { 'i-kind': { max: 4 } });
  const rules = assumptionsOf(spec, model).flatMap((one) => (one.kind === 'rule' ? `${one.field} ${one.basis}` : []));
  expect(rules).toEqual(['I-KIND configuration', 'I-COUNT caller', 'CALL-RETURN-CODE caller']);
});

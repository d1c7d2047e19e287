import { expect, onTestFinished, test } from 'vitest';
import { AIDS, REQUESTS } from '../../../contracts/online.js';
import { LegacySide } from '../../../runners/legacy/legacy-side.js';
import { CaseRunner } from '../../../search/case-runner.js';
import { CaseSpace } from '../../../search/case-space.js';
import { FormFiller } from '../../../search/form-filler.js';
import { Random } from '../../../search/random.js';
import { readOnline } from '../../support/run-online.js';

const MAPS = {
  'FORMS.bms': `FORMS    DFHMSD TYPE=MAP,MODE=INOUT,LANG=COBOL,TIOAPFX=YES
FORM     DFHMDI SIZE=(24,80)
BORN     DFHMDF POS=(1,1),LENGTH=4,ATTRB=(UNPROT,IC)
REGION   DFHMDF POS=(2,1),LENGTH=2,ATTRB=UNPROT
POSTAL   DFHMDF POS=(3,1),LENGTH=5,ATTRB=UNPROT
PHONE    DFHMDF POS=(4,1),LENGTH=7,ATTRB=UNPROT
         DFHMSD TYPE=FINAL`,
};
const MAP = "MAP('FORM') MAPSET('FORMS')";
const MAIN = {
  storage: `01 STEP PIC 9 VALUE 0. 01 R PIC S9(8) COMP.
    01 PLACE PIC X(4). 88 IS-KNOWN VALUE 'KY64'.
    COPY FORMS.
    COPY DFHBMSCA.`,
  linkage: '01 DFHCOMMAREA PIC 9.',
  procedure: `MOVE LOW-VALUES TO FORMI
    IF EIBCALEN > 0 EXEC CICS RECEIVE ${MAP} RESP(R) END-EXEC END-IF
    STRING REGIONI POSTALI (1:2) DELIMITED BY SIZE INTO PLACE
    MOVE DFHBMFSE TO BORNA REGIONA POSTALA PHONEA
    EVALUATE TRUE
      WHEN BORNI NOT NUMERIC OR BORNI (1:2) NOT = '19' MOVE -1 TO BORNL
      WHEN REGIONI NOT = 'KY' MOVE -1 TO REGIONL
      WHEN POSTALI NOT NUMERIC MOVE -1 TO POSTALL
      WHEN NOT IS-KNOWN MOVE -1 TO REGIONL
      WHEN PHONEI NOT NUMERIC MOVE -1 TO PHONEL
      WHEN OTHER DISPLAY 'COMPLETE'
    END-EVALUATE
    EXEC CICS SEND ${MAP} ERASE CURSOR END-EXEC
    EXEC CICS RETURN TRANSID('FORM') COMMAREA(STEP) END-EXEC.`,
};

test('a form is filled in by its cursor, also where two fields must agree', async () => {
  const { spec, model, sources, folder } = await readOnline({ MAIN }, MAPS);
  const side = new LegacySide(spec, model, sources, { cache: folder, scratch: folder });
  onTestFinished(() => side.close());
  const space = new CaseSpace(model, spec, new Random(1, 'form'));
  const runner = new CaseRunner(space, side.probed, () => false);
  const enter = { layout: 0, bytes: Buffer.from((AIDS.get('ENTER') ?? '').padEnd(19, '\0')) };

  await new FormFiller(space).fill(runner, { files: model.files.map(({ dd }) => (dd === REQUESTS ? [enter] : [])) });

  expect(runner.covered).toContain(model.branches.findIndex(({ label }) => label === 'WHEN OTHER'));
});

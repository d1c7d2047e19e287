import { expect, test } from 'vitest';
import { cobol, defectsOf, spoilt, TestPortfolio } from '../../support/portfolio.js';
import { SERIAL, SPECIMENS } from '../../support/programs.js';

test.each(Object.entries(SPECIMENS))(
  'the faithful port of %s is matched on every branch, and each defect is found',
  async (name, specimen) => {
    const defects = Object.entries(specimen.defects);
    const planted = defects.map(([, [find, replace]], index) => [`${name}${index}`, spoilt(specimen, find, replace)]);
    const portfolio = new TestPortfolio(
      { [name]: specimen, ...Object.fromEntries(planted) },
      { legacy: { charset: ['ascii'] } },
    );
    if (specimen.cobol.procedure.includes("CALL 'SERIAL'"))
      portfolio.write('cobol/SERIAL.cbl', cobol('SERIAL', SERIAL));
    const { results, verdicts } = await portfolio.verify();

    expect(results[name]).toMatchObject({ verdict: 'matched', search_ended: 'goals-met' });
    const { total, compared, dead, fault_only } = results[name]?.branches ?? {
      total: 0,
      compared: -1,
      dead: 0,
      fault_only: 0,
    };
    expect(compared).toBe(total - dead - fault_only);
    expect(defects.map(([title], index) => [title, verdicts[`${name}${index}`]])).toEqual(
      defects.map(([title]) => [title, 'diverged']),
    );
    const inFields = Object.values(results).flatMap((result) => defectsOf(result).filter(({ field }) => field));
    expect(inFields.filter(({ statement }) => !statement)).toEqual([]);
    expect(verdicts).not.toHaveProperty('SERIAL');
  },
);

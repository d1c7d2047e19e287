import { expect, test } from 'vitest';
import { defectsOf, filter, javaFilter, TestPortfolio } from '../../support/portfolio.js';

/** The port is wrong for one amount in a billion, which no constant of either side gives away. */
const NEEDLE = {
  cobol: filter('05 I-AMOUNT PIC 9(9).', '05 O-AMOUNT PIC 9(9).', 'MOVE I-AMOUNT TO O-AMOUNT WRITE OUT-REC'),
  java: javaFilter(9, 'long n = num(r, 0, 9); out.append(digits(n * 7 + 3 == 4271604942L ? 0 : n, 9));'),
};

test('the proof finds the one input that the search cannot, and the judge makes it a finding', async () => {
  const portfolio = new TestPortfolio({ NEEDLE });
  const { status, results } = await portfolio.verify('--budget', '2s', '--proof-budget', '200s', '--lang', 'ja');
  const [defect, ...others] = defectsOf(results.NEEDLE);

  expect(status).toBe(4);
  expect(results.NEEDLE?.proof).toMatchObject({ status: 'open', coded_reason: { code: 'proof-found-difference' } });
  expect([defect?.field, others]).toEqual(['O-AMOUNT', []]);
  expect(portfolio.read(`defects/${defect?.id}.md`)).toContain('610229277');
  expect(portfolio.read('report.html')).toContain('移植版の結果が異なる入力が見つかりました');
});

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { applyEdit, type Hints } from '../../../java/edits/edit.js';
import { listEdits } from '../../../java/edits/list-edits.js';
import { switchEdits, withoutTextBlock } from '../../../java/edits/switch-edits.js';
import type { JavaSource } from '../../../java/java-tree.js';
import { JavaWorkbench } from '../../../java/java-workbench.js';
import { KeptTool } from '../../../java/kept-tool.js';
import { traceProbes } from '../../../java/trace-probes.js';

const SOURCE = `import java.math.*;
import java.util.*;
class Fees {
  static final long CAP = 250;
  static final String CASH = "C";
  record Item(String code, long cents, int day) {}
  final Map<String, Long> seen = new HashMap<>();
  private final int limit;
  int visits;
  int lastDay;
  Fees(int limit) { this.limit = limit; }
  void setLastDay(int day) { lastDay = day; }
  String charge(Item item, BigDecimal rate, int count, Object other) {
    visits++;
    byte flag = 1;
    char mark = count > 0 ? 'Y' : 0;
    switch (item.code()) { case CASH: flag = 2; break; default: }
    if (other instanceof String text && text.isEmpty()) return text;
    long units = count * limit;
    BigDecimal fee = rate.multiply(rate).setScale(3, RoundingMode.HALF_EVEN);
    long tax = Math.round(item.cents() * 0.08);
    if (tax >= CAP && count > 1) seen.put(item.code(), tax);
    seen.keySet().forEach(code -> seen.get(code));
    boolean leap = count % 4 == 0;
    return String.format("%9.2f", fee) + item.code().split(";")[0] + "hhmmss" + units + flag + mark + leap;
  }
}
`;
const HINTS: Hints = { numbers: ['2.75'], texts: [], pictures: [{ whole: 3, scale: 2 }], words: ['visit', 'day'] };

const out = mkdtempSync(join(tmpdir(), 'lockstep-edits-'));
let workbench: JavaWorkbench;
let sources: JavaSource[];

beforeAll(async () => {
  workbench = await JavaWorkbench.open({ out }, [], []);
  ({ sources } = await workbench.parse(new Map([['Fees.java', SOURCE]])));
});

afterAll(async () => {
  await KeptTool.stopAll();
  rmSync(out, { recursive: true, force: true });
});

const nodes = () => sources.flatMap((source) => source.nodes);

test('each usual mistake has an edit that undoes it', () => {
  const texts = new Set(listEdits(sources, nodes(), HINTS).map(applyEdit));
  const changes: [string, string][] = [
    ['tax >= CAP', 'tax > CAP'],
    ['tax >= CAP && count > 1', 'tax >= CAP'],
    ['CAP = 250', 'CAP = 275'],
    ['HALF_EVEN', 'HALF_UP'],
    ['setScale(3', 'setScale(2'],
    ['Math.round(item.cents() * 0.08)', 'item.cents() * 8L / 100'],
    ['count * limit', '(long) count * limit'],
    ['count * limit', '(count * limit) % 100000'],
    ['count * limit', 'count * visits'],
    ['%9.2f', '%,9.2f'],
    ['hhmmss', 'HHmmss'],
    ['split(";")', 'split(";", -1)'],
    ['seen.put(', 'seen.putIfAbsent('],
    ['count % 4 == 0', 'java.time.Year.isLeap(count)'],
    ['    visits++;\n', ''],
    ['    visits++;\n', '    visits = 0;\n    visits++;\n'],
    ['    visits++;\n', '    setLastDay(item.day());\n    visits++;\n'],
  ];

  expect(changes.filter(([wrong, right]) => !texts.has(SOURCE.replace(wrong, right)))).toEqual([]);
});

test('javac takes every probe, around narrowed constants, bindings, labels and final fields too', async () => {
  const probes = traceProbes(nodes());

  expect(probes.length).toBeGreaterThan(50);
  expect((await workbench.compile(probes, []))?.refused).toEqual(new Set());
});

test('edits that javac refuses are left out, and most others still go into one build', async () => {
  const edits = listEdits(sources, nodes(), HINTS);
  const compiled = await workbench.compile(switchEdits(edits, nodes()), []);

  expect(Object.keys(compiled?.classes ?? {})).toContain('Fees$Item');
  expect(compiled?.refused.size).toBeGreaterThan(0);
  expect(compiled?.refused.size).toBeLessThan(edits.length / 4);
});

const LEDGER = `import java.math.*;
import java.sql.*;
import java.util.*;
class Ledger {
  static final String QUERY = """
      SELECT a."id", b.cap FROM account a
        JOIN caps b ON b.id = a.id
      """;
  static final String INSERT = "INSERT INTO entry VALUES (?)"
      + " ON CONFLICT DO NOTHING";
  Connection db;
  String group;
  void close(List<String> out) { out.add(group); }
  boolean post(List<String> out) throws SQLException {
    ResultSet rows = db.createStatement().executeQuery(QUERY);
    BigDecimal cap = null;
    while (rows.next()) {
      if (group != null && !group.equals(rows.getString(1))) {
        close(out);
      }
      group = rows.getString(1);
      cap = BigDecimal.valueOf(rows.getLong(2));
    }
    db.prepareStatement(INSERT).execute();
    return cap == null;
  }
}
`;

test('the usual mistakes with SQL and with the last group have edits, and javac takes them', async () => {
  const { sources: own } = await workbench.parse(new Map([['Ledger.java', LEDGER]]));
  const all = own.flatMap((source) => source.nodes);
  const edits = listEdits(own, all, HINTS).filter(({ family }) => family === 'sql' || family === 'last-group');
  const texts = new Set(edits.map(applyEdit));
  const changes: [string, string][] = [
    ['JOIN caps', 'LEFT JOIN caps'],
    ['"\n      + " ON CONFLICT DO NOTHING"', '"'],
    ['BigDecimal.valueOf(rows.getLong(2))', 'rows.getBigDecimal(2)'],
    ['    return cap', '    db.rollback();\n    return cap'],
    ['    db.prepare', '    if (group != null) { close(out); }\n    db.prepare'],
  ];

  expect(changes.filter(([wrong, right]) => !texts.has(LEDGER.replace(wrong, right)))).toEqual([]);
  expect((await workbench.compile(switchEdits(edits, all), []))?.refused).toEqual(new Set());
});

test.each([
  ['"""\n    SELECT "a"\n      FROM b\n    """', '"SELECT \\"a\\"\\n  FROM b\\n"'],
  ['"""\r\n  one \\\r\n  two\\t"""', '"one two\\t"'],
  ['"plain"', '"plain"'],
])('the text block %j is the literal %j', (block, literal) => {
  expect(withoutTextBlock(block)).toBe(literal);
});

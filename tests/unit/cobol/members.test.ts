import { expect, test } from 'vitest';
import { knownByMember } from '../../../cobol/portfolio/member-names.js';

/** Sources as `path=PROGRAM-ID`, each with the names that it calls. */
function renamed(sources: string, settled: Record<string, string> = {}): string {
  const units = sources.split(', ').map((source) => {
    const [path = '', name = '', ...called] = source.split(/[= ]/);
    const calls = called.map((callee) => ({ name: callee, place: { file: path, line: 1 } }));
    return { path, name, calls, isCalledInSource: false };
  });
  const sameText = (a: string, b: string): boolean => [a, b].some((path) => path.includes('copy'));
  return [...knownByMember(units, new Map(Object.entries(settled)), sameText)].map(({ path }) => path).join();
}

test.each([
  ['a PROGRAM-ID of its own', 'a.cbl=X, b.cbl=Y', ''],
  ['one PROGRAM-ID', 'a.cbl=X, b.cbl=X', 'a.cbl,b.cbl'],
  ['one PROGRAM-ID, which is the name of one', 'x.cbl=X, b.cbl=X', 'b.cbl'],
  ['one name', 'new/a.cbl=X, old/a.cbl=X', ''],
  ['a copy', 'a.cbl=X, copy.cbl=X', ''],
  ['a CALL of the member', 'm.cbl=M A, a.cbl=X', 'a.cbl'],
  ['a CALL of the PROGRAM-ID', 'm.cbl=M X, a.cbl=X', ''],
  ['a CALL of a member whose name another has as its PROGRAM-ID', 'm.cbl=M A, a.cbl=X, b.cbl=A', 'a.cbl,b.cbl'],
])('members with %s', (_, sources, expected) => {
  expect(renamed(sources)).toBe(expected);
});

test('the configuration settles which source has a name', () => {
  expect(renamed('a.cbl=X, b.cbl=X', { X: 'a.cbl' })).toBe('');
  expect(renamed('m.cbl=M A, a.cbl=X, stub.cbl=A', { A: 'stub.cbl' })).toBe('');
});

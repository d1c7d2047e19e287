// Rows of calls to MQ or IMS, all in one program and each on the same queues or databases.
import { expect } from 'vitest';
import type { Case } from '../../contracts/case.js';
import type { ImsDefinitions } from '../../contracts/middleware.js';
import { abendName } from '../../contracts/observation.js';
import { ImsLibrary } from '../../plan/ims/ims-library.js';
import { planIms } from '../../plan/ims/plan-ims.js';
import { readMacros } from '../../plan/ims/read-macros.js';
import type { Cobol } from './portfolio.js';
import { type Ran, runCobol } from './run-cobol.js';
import { programOfRows } from './run-rows.js';

/** What it is about, its statements, and the lines that it displays. `left` has what some outputs hold at the end. */
export type CallRow = readonly [
  what: string,
  statements: string,
  shown: string,
  more?: { left?: Record<string, string>; fault?: Case['fault'] },
];

interface Setting {
  readonly inputs: Record<string, string[]>;
  readonly ims?: ImsDefinitions;
  /** How a record is written in `left`. */
  spell(record: string): string;
}

/** Each word is a paragraph to perform, but `item=value` is a MOVE. */
export function steps(text: string): string {
  return text.replace(/\S+/g, (word) => {
    const [item, value] = word.split('=');
    return value ? `MOVE ${value} TO ${item}\n` : `PERFORM ${word}\n`;
  });
}

export const CALLER = { name: 'MAIN', embedded: [], calls: [{ name: 'CBLTDLI', line: 1, file: '' }] };

export function libraryOf(...sources: string[]): ImsLibrary {
  return new ImsLibrary(sources.map((source, at) => readMacros(source.split('\n'), `source${at + 1}`)));
}

export function definitionsOf(psb: string, ...sources: string[]): ImsDefinitions | undefined {
  return planIms([CALLER], { configured: psb }, () => libraryOf(...sources)).ims;
}

function shownBy({ lines, doubt, ending, code, message }: Ran): string {
  const abend = ending === 'abend' ? abendName(code) : `${ending} ${message}`;
  const end = doubt ? [`?${doubt.kind}`] : [abend].filter(() => ending !== 'normal');
  return [...lines.map((line) => line.trim().replace(/ +/g, ' ')), ...end].join('|');
}

/** The `procedure` of the parts holds the paragraphs that the rows perform. */
export async function expectCalls(parts: Cobol, rows: readonly CallRow[], { inputs, ims, spell }: Setting) {
  const program = programOfRows(
    parts,
    rows.map(([, statements, shown]) => [statements, shown]),
  );
  const runs = await runCobol(
    { ...program, procedure: `${program.procedure}\n${parts.procedure}` },
    {
      ims,
      cases: rows.map((_, row) => ({ ...inputs, ROWS: [String(row + 1).padStart(4, '0')] })),
      faults: rows.map(([, , , more]) => more?.fault),
    },
  );
  const found = runs.map((run, at) => {
    const [what, , , more] = rows[at] ?? [];
    const left = Object.keys(more?.left ?? {}).map((dd) => [dd, run.recordsOf(dd).map(spell).join(' ')]);
    return [what, shownBy(run), Object.fromEntries(left)];
  });
  expect(found).toEqual(rows.map(([what, , shown, more]) => [what, shown, more?.left ?? {}]));
}

import { mutantJudge } from '../../compare/same-run.js';
import type { Case } from '../../contracts/case.js';
import type { LegacySources, ProgramModel } from '../../contracts/program-model.js';
import { type ProgramSpec, programSpecSchema } from '../../contracts/program-spec.js';
import type { TracedStatement } from '../../contracts/traced-statement.js';
import type { Sides } from '../both-sides.js';

const MAX_CASES = { hosted: 600, slow: 60 };

export interface Program {
  readonly spec: ProgramSpec;
  readonly model: ProgramModel;
  readonly sources: LegacySources;
}

function ordersText({ source, operands }: TracedStatement): boolean {
  if (source.verb === 'SORT' || source.verb === 'MERGE') return true;
  const hasText = operands.some(({ use, type }) => use === 'steers' && (type?.kind ?? 'text') === 'text');
  return hasText && (source.verb === 'EVALUATE' || /[<>]|\b(GREATER|LESS)\b/.test(source.text.replaceAll('<>', '')));
}

/** Whether the order of characters is not said, and may matter. Any other program is spared the build that would show it. */
export function mayDependOnOrder({ spec, model, sources }: Program): boolean {
  if (spec.dialect.collation !== undefined) return false;
  const sorts = model.job?.steps.some(({ utility }) => utility?.kind === 'sort');
  const hasRange = ({ text }: LegacySources['plain'][number]): boolean => /['"]\s+(THRU|THROUGH)\s/.test(text);
  return (
    sorts || (sources.parts ?? [sources]).some((part) => part.statements.some(ordersText) || part.plain.some(hasRange))
  );
}

function inEbcdic(spec: ProgramSpec): ProgramSpec {
  const programs = Object.entries(spec.job?.programs ?? {}).map(([name, own]) => [
    name,
    inEbcdic(programSpecSchema.parse(own)),
  ]);
  const job = spec.job && { ...spec.job, programs: Object.fromEntries(programs) };
  return { ...spec, job, dialect: { ...spec.dialect, collation: 'ebcdic' } };
}

/** Why the port cannot be passed, if some case gives another result in the mainframe's order of characters. */
export async function checkCollation(
  program: Program,
  sides: Sides,
  corpus: readonly Case[],
): Promise<string | undefined> {
  const { spec, model } = program;
  const cases = corpus.slice(0, sides.legacy.realFiles || model.database ? MAX_CASES.slow : MAX_CASES.hosted);
  const usual = await sides.legacy.probed(cases, { outputs: true });
  const other = await sides.rebuilt({ ...program, spec: inEbcdic(spec) }).legacy.probed(cases, { outputs: true });
  const differ = mutantJudge(model, spec);
  const count = usual.filter((run, at) => !run.doubt && other[at] && differ(run, other[at])).length;
  if (count === 0) return undefined;
  const found = `the results depend on the order of characters: ${count} of ${cases.length} cases give others in EBCDIC's, which the mainframe uses`;
  return `${found}. To hold the port to it, set legacy.dialect.collation: ebcdic. If ASCII's was agreed, set legacy.dialect.collation: ascii`;
}

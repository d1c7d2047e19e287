import { afterBrackets, MutatedSource, type Range, type Switch } from '../../cobol/mutants/mutated-source.js';
import type { Mutant } from '../../contracts/mutant.js';
import type { LegacySources, ProgramModel } from '../../contracts/program-model.js';
import type { SourceStatement } from '../../contracts/root-cause.js';
import { sha256 } from '../../system/hash.js';

/** A mutant, and with it a statement or condition that can be amended. */
export interface Site {
  /** Made from the program, the paragraph and the site's own words, so that edits elsewhere do not change it. */
  readonly key: string;
  /** Its number in the model. */
  readonly number: number;
  readonly mutant: Mutant;
  /** The statement that it is, or the last that starts before it. */
  readonly statement?: SourceStatement;
  readonly source: MutatedSource;
  readonly switch: Switch;
  /** The text of its mutant. */
  readonly changed: Range;
  /** The first mutant of a statement or condition stands for all of it. */
  readonly isFirst: boolean;
}

/** The build with mutants of a program, or of one part of a job. */
export interface Part {
  /** What the model adds to the numbers of its mutants. */
  readonly first: number;
  readonly sources: readonly MutatedSource[];
  readonly sites: readonly Site[];
}

type Sources = Pick<LegacySources, 'mutated' | 'statements'>;

function statementFinder({ statements }: Sources): (mutant: Mutant) => SourceStatement | undefined {
  const byLine = new Map(statements.toReversed().map(({ source }) => [`${source.file}:${source.line}`, source]));
  return ({ file, line }) => {
    let at = line;
    while (at > 0 && !byLine.has(`${file}:${at}`)) at -= 1;
    return byLine.get(`${file}:${at}`);
  };
}

/** A condition has the same key whether or not an operand is marked for its order. */
function unmarked(tokens: readonly string[]): readonly string[] {
  const marker = tokens.findIndex((token) => token.startsWith('"LOCKSTEP:OC'));
  if (marker < 0) return tokens;
  const end = afterBrackets(tokens, marker - 1);
  return unmarked([...tokens.slice(0, marker - 3), ...tokens.slice(marker + 2, end - 1), ...tokens.slice(end)]);
}

function readPart(mutants: readonly Mutant[], first: number, given: Sources): Part {
  const sources = given.mutated.map((source) => new MutatedSource(source));
  const statementOf = statementFinder(given);
  const found = sources.flatMap((source) =>
    source.switches.flatMap((one) =>
      [...one.mutants].flatMap(([number, changed], index) => {
        const mutant = mutants[number];
        if (!mutant) return [];
        const statement = statementOf(mutant);
        const words = unmarked([...source.slice(one.original), ...source.slice(changed)]).join(' ');
        const unnumbered = words.replace(/(LOCKSTEP-MARK (?:NOT )?= "\w)\d+/g, '$1');
        const name = [statement?.program, statement?.paragraph, unnumbered].join('\n');
        return [
          { name, number: first + number, mutant, statement, source, switch: one, changed, isFirst: index === 0 },
        ];
      }),
    ),
  );
  const namesakes = new Map<string, number[]>();
  for (const { name, number } of found) namesakes.set(name, [...(namesakes.get(name) ?? []), number]);
  // With their count in it, a key is lost when a paragraph gains a like statement, and never passes to that one.
  const sites = found.map(({ name, ...site }) => {
    const all = namesakes.get(name) ?? [];
    return { ...site, key: sha256(`${name}\n${all.indexOf(site.number)} of ${all.length}`).slice(0, 8) };
  });
  return { first, sources, sites };
}

export function readParts({ job, mutants }: Pick<ProgramModel, 'job' | 'mutants'>, sources: LegacySources): Part[] {
  if (!job) return [readPart(mutants, 0, sources)];
  return job.parts.map(({ model, first }, at) => readPart(model.mutants, first.mutant, sources.parts?.[at] ?? sources));
}

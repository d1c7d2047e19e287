import type { EmittedSource } from '../../contracts/program-model.js';
import { MutatedSource } from './mutated-source.js';

/** The C compiler needs about 100 KB of memory for each mutant of one source. */
const MUTANTS_A_PART = 4000;

/** A build that has some of the mutants. All keep their numbers. */
export interface MutantPart {
  readonly sources: readonly EmittedSource[];
  readonly has: (mutant: number) => boolean;
}

function countMutants({ text }: EmittedSource): number {
  return text.split('LOCKSTEP-MARK = "M').length - 1;
}

/** Builds that have every mutant between them. Only a source with very many is divided. */
export function inParts(sources: readonly EmittedSource[], mostAPart = MUTANTS_A_PART): MutantPart[] {
  const count = Math.ceil(Math.max(0, ...sources.map(countMutants)) / mostAPart);
  if (count <= 1) return [{ sources, has: () => true }];
  const read = sources.map((source) => new MutatedSource(source));
  return Array.from({ length: count }, (_, part) => {
    const own = new Set<number>();
    const printed = read.map((source) => {
      const { switches } = source;
      const isOwn = (index: number): boolean => Math.floor((index * count) / switches.length) === part;
      for (const { mutants } of switches.filter((_, index) => isOwn(index)))
        for (const mutant of mutants.keys()) own.add(mutant);
      return source.print(
        new Map(),
        switches.flatMap(({ spare }, index) => (isOwn(index) ? [] : [spare])),
      );
    });
    return { sources: printed, has: (mutant) => own.has(mutant) };
  });
}

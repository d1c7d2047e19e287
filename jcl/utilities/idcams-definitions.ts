// The alternate indexes and clusters that IDCAMS commands define, wherever in the portfolio those stand.
import { UserError } from '../../contracts/user-error.js';
import { type Parameter, parseCommands } from './idcams-commands.js';

export interface KeyPlace {
  readonly offset: number;
  readonly size: number;
}

export interface Definition {
  readonly kind: 'cluster' | 'unique-index' | 'nonunique-index';
  /** The name of the cluster, or of the one that the index belongs to. */
  readonly cluster: string;
  readonly key: KeyPlace;
  readonly file: string;
  readonly line: number;
}

const DEFINE = /(?<![\w.$#@-])DEF(INE)?(?![\w.$#@])/i;

export function find(parameters: readonly Parameter[], ...words: string[]): Parameter | undefined {
  return parameters.find(({ word }) => words.includes(word));
}

function definitionOf([entry, ...others]: readonly Parameter[]): Omit<Definition, 'file' | 'line'> | undefined {
  const parameters = [...(find(others, 'DATA')?.list ?? []), ...(entry?.list ?? [])];
  const [size = 64, offset = 0] = find(parameters, 'KEYS')?.list.map(({ word }) => Number(word)) ?? [];
  const isCluster = /^(CL|CLUSTER)$/.test(entry?.word ?? '');
  if (!isCluster && !/^(AIX|ALTERNATEINDEX)$/.test(entry?.word ?? '')) return undefined;
  const cluster = find(entry?.list ?? [], ...(isCluster ? ['NAME'] : ['RELATE', 'REL']))?.list[0]?.word;
  if (!cluster || !Number.isInteger(size + offset)) return undefined;
  // NONUNIQUEKEY is the default.
  const index = find(parameters, 'UNIQUEKEY', 'UNQK') ? 'unique-index' : 'nonunique-index';
  return { kind: isCluster ? 'cluster' : index, cluster, key: { offset, size } };
}

/** Each DEFINE is read by itself, so that no other command or JCL statement in the file is in the way. */
export function definitionsIn(lines: readonly string[], file: string): Definition[] {
  const cards = lines.map((line) =>
    /^(\/\/|\/?\*)/.test(line) ? '' : line.slice(0, 72).replace(/\/\*.*?(\*\/|(?=[-+] *$)|$)/g, ' '),
  );
  return cards.flatMap((card, start) => {
    const column = card.search(DEFINE);
    if (column < 0) return [];
    const end = cards.findIndex((other, at) => at >= start && !/[-+] *$/.test(other));
    try {
      const [command] = parseCommands([card.slice(column), ...cards.slice(start + 1, end < 0 ? undefined : end + 1)]);
      const definition = command?.kind === 'function' ? definitionOf(command.parameters) : undefined;
      return definition ? [{ ...definition, file, line: start + 1 }] : [];
    } catch (error) {
      // IDCAMS would refuse it too, so it defines nothing.
      if (error instanceof UserError) return [];
      throw error;
    }
  });
}

// The clusters, alternate indexes and paths that IDCAMS commands define, wherever in the portfolio those stand.
import { UserError } from '../../contracts/user-error.js';
import { type Parameter, parseCommands } from './idcams-commands.js';

export interface KeyPlace {
  readonly offset: number;
  readonly size: number;
}

export interface Definition {
  readonly kind: 'cluster' | 'unique-index' | 'nonunique-index' | 'path';
  readonly name: string;
  /** The name of the cluster, of the one that the index belongs to, or of the index that the path leads to. */
  readonly cluster: string;
  readonly key: KeyPlace;
  readonly is_keyed: boolean;
  /** Present if every record has this size. */
  readonly size?: number;
  readonly file: string;
  readonly line: number;
}

const DEFINE = /(?<![\w.$#@-])DEF(INE)?(?![\w.$#@])/i;

export function find(parameters: readonly Parameter[], ...words: string[]): Parameter | undefined {
  return parameters.find(({ word }) => words.includes(word));
}

function kindOf(entry: string, parameters: readonly Parameter[]): Definition['kind'] | undefined {
  if (/^(CL|CLUSTER)$/.test(entry)) return 'cluster';
  if (entry === 'PATH') return 'path';
  if (!/^(AIX|ALTERNATEINDEX)$/.test(entry)) return undefined;
  // NONUNIQUEKEY is the default.
  return find(parameters, 'UNIQUEKEY', 'UNQK') ? 'unique-index' : 'nonunique-index';
}

function definitionOf([entry, ...others]: readonly Parameter[]): Omit<Definition, 'file' | 'line'> | undefined {
  const parameters = [...(find(others, 'DATA')?.list ?? []), ...(entry?.list ?? [])];
  const [size = 64, offset = 0] = find(parameters, 'KEYS')?.list.map(({ word }) => Number(word)) ?? [];
  const own = (...words: string[]): string | undefined => find(entry?.list ?? [], ...words)?.list[0]?.word;
  const kind = kindOf(entry?.word ?? '', parameters);
  const name = own('NAME') ?? '';
  const cluster = kind === 'cluster' ? name : own('RELATE', 'REL', 'PATHENTRY', 'PENT');
  if (!kind || !cluster || !Number.isInteger(size + offset)) return undefined;
  const [average, most] = find(parameters, 'RECORDSIZE', 'RECSZ')?.list.map(({ word }) => Number(word)) ?? [];
  const is_keyed = !find(parameters, 'NONINDEXED', 'NIXD', 'NUMBERED', 'NUMD', 'LINEAR', 'LIN');
  return { kind, name, cluster, key: { offset, size }, is_keyed, size: average === most ? most : undefined };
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

import type { JclStep, JobStep } from '../../contracts/job.js';
import { reason } from '../../contracts/reason.js';
import { UserError } from '../../contracts/user-error.js';
import { readControlCards, readSymbols, unsupported } from '../sort/control-cards.js';
import type { Controls } from '../sort/join-plan.js';
import { optionsIn } from '../sort/sort-plan.js';
import { cardsOf } from '../step-program.js';
import { icetoolUtility } from './icetool.js';
import { idcamsUtility } from './idcams.js';
import { sortUtility } from './sort.js';
import { endedWith, plainCopy, type Utility } from './utility.js';

export type UtilityCall = NonNullable<JobStep['utility']>;

const KINDS: Readonly<Record<string, UtilityCall['kind']>> = {
  SORT: 'sort',
  DFSORT: 'sort',
  ICEMAN: 'sort',
  SYNCSORT: 'sort',
  ICETOOL: 'icetool',
  SYNCTOOL: 'icetool',
  IEBGENER: 'iebgener',
  ICEGENER: 'iebgener',
  IEFBR14: 'iefbr14',
  IDCAMS: 'idcams',
};

export function isUtility(program: string): boolean {
  return Object.hasOwn(KINDS, program);
}

/** The utility of a step with its control statements, or undefined if the step runs none that Lockstep has. */
export function utilityCall(step: JclStep): UtilityCall | undefined {
  const kind = isUtility(step.program) ? KINDS[step.program] : undefined;
  const cards = (dd: string): string[] => {
    const found = kind === 'iefbr14' ? [] : cardsOf(step, dd);
    if (found) return found;
    const dsn = step.dds.find(({ name }) => name === dd)?.parts.find((part) => !part.cards)?.dsn;
    throw new UserError(reason('control-statements-missing', { dsn: dsn ?? dd }));
  };
  if (!kind) return undefined;
  const symbols = cards('SYMNAMES');
  const named = step.dds.map(({ name }) => name).filter((name) => /^.{4}CNTL$/.test(name));
  const controlsOf = (dds: readonly string[]) => Object.fromEntries(dds.map((dd) => [dd, cards(dd)]));
  if (kind === 'icetool') return { kind, cards: cards('TOOLIN'), symbols, controls: controlsOf([...named, 'DFSPARM']) };
  const options = kind === 'sort' ? optionsIn(step.parm) : [];
  const controls = kind === 'sort' ? controlsOf(named.filter((name) => /^..F[12]/.test(name))) : undefined;
  return { kind, cards: [...options, ...cards('DFSPARM'), ...cards('SYSIN')], symbols, controls };
}

function iebgener(cards: readonly string[]): Utility {
  if (cards.some((card) => card.trim() !== '' && !card.startsWith('*')))
    unsupported(reason('unsupported-iebgener-editing'));
  return {
    accesses: [
      { dd: 'SYSUT1', kind: 'read' },
      { dd: 'SYSUT2', kind: 'write' },
    ],
    links: [plainCopy('SYSUT1', 'SYSUT2')],
    run(files) {
      files.write('SYSUT2', files.read('SYSUT1'));
      return endedWith(0);
    },
  };
}

/** `dds` are the names of the step's DD statements. */
export function openUtility({ kind, cards, symbols, controls }: UtilityCall, dds: readonly string[]): Utility {
  const statementsOf: Controls = (dd) => readControlCards(controls?.[dd] ?? []);
  if (kind === 'sort') return sortUtility(cards, statementsOf, readSymbols(symbols), dds);
  if (kind === 'icetool') return icetoolUtility(cards, statementsOf, readSymbols(symbols), Object.keys(controls ?? {}));
  if (kind === 'idcams') return idcamsUtility(cards);
  return kind === 'iebgener' ? iebgener(cards) : { accesses: [], links: [], run: () => endedWith(0) };
}

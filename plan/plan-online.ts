import { statSync } from 'node:fs';
import type { CsdEntry } from '../cobol/cics/read-csd.js';
import { COMMAREA } from '../cobol/cics/translate-tokens.js';
import type { Closure, Portfolio } from '../cobol/portfolio/portfolio.js';
import type { Unit } from '../cobol/portfolio/survey.js';
import type { TargetConfig } from '../contracts/config.js';
import type { OnlineFacts, OnlineFileFacts } from '../contracts/online.js';
import { type Reason, reason } from '../contracts/reason.js';
import { mayBeSame } from '../jcl/duplicate-keys.js';
import type { Definition } from '../jcl/utilities/idcams-definitions.js';
import type { ConfigFile } from './config/read-config.js';
import { planSubprogram } from './plan-subprogram.js';
import { screensOnWaysBack } from './ways-back.js';

/** Under which a program runs that is linked to from outside its region. */
const MIRROR_TRANSACTION = 'CSMI';

export interface OnlinePlan {
  readonly closure: Closure;
  readonly online: OnlineFacts;
  /** The BMS sources of its screens. */
  readonly mapsets: readonly string[];
}

function fileFacts(name: string, csd: readonly CsdEntry[], definitions: readonly Definition[]): OnlineFileFacts {
  const files = csd.filter(({ type }) => type === 'FILE');
  const datasetOf = (file: CsdEntry | undefined): string => file?.attributes.get('DSNAME') ?? '';
  const defining = (dataset: string): Definition | undefined =>
    definitions.find((one) => one.name === dataset) ??
    definitions.find((one) => dataset !== '' && mayBeSame(one.name, dataset));
  const own = files.find((file) => file.name === name);
  const named = defining(datasetOf(own));
  const index = named?.kind === 'path' ? defining(named.cluster) : undefined;
  const cluster = index ? defining(index.cluster) : named;
  const base = (index && cluster && files.find((file) => defining(datasetOf(file)) === cluster)) || own;
  const isKeyed = cluster?.kind === 'cluster' && cluster.is_keyed;
  return {
    dd: base?.name ?? name,
    primary: isKeyed ? cluster.key : undefined,
    alternate: index && { ...index.key, duplicates: index.kind === 'nonunique-index' },
    size: cluster?.size,
    is_recoverable: base?.attributes.get('RECOVERY') !== 'NONE',
  };
}

/** With no port, only the screens that lead back to a program are run with it. Each of the others has a run of its own. */
function closureAlone(portfolio: Portfolio, main: Unit): Closure {
  const hasScreen = (unit: Unit): boolean => unit === main || (unit.online?.returns.length ?? 0) > 0;
  const isOwnSubject = (unit: Unit): boolean => hasScreen(unit) && !portfolio.isSubprogram(unit);
  const known = new Map<Unit, Unit[]>();
  const next = (unit: Unit): Unit[] => {
    const own =
      known.get(unit) ?? portfolio.closureOf(unit, isOwnSubject).units.flatMap((one) => portfolio.successorsOf(one));
    known.set(unit, own);
    return own.filter((one) => isOwnSubject(one) && !portfolio.closureOf(one, isOwnSubject).obstacle);
  };
  const kept = screensOnWaysBack({ next, sizeOf: ({ path }) => statSync(path).size }, main);
  return portfolio.closureOf(main, (unit) => isOwnSubject(unit) && !kept.has(unit));
}

function whyNotStarted({ name, takesArguments }: Unit, inJob: boolean): Reason | undefined {
  if (inJob) return reason('cics-in-job', { name });
  return takesArguments ? reason('cics-subprogram', { name }) : undefined;
}

/** `definitions` are those of IDCAMS. */
export function planOnline(
  portfolio: Portfolio,
  main: Unit,
  { hasPort, inJob }: { hasPort: boolean; inJob: boolean },
  definitions: readonly Definition[],
): OnlinePlan {
  const { csd, transactions } = portfolio.definitions;
  const { units, obstacle } = hasPort ? portfolio.closureOf(main) : closureAlone(portfolio, main);
  const closure = { units, obstacle: obstacle ?? whyNotStarted(main, inJob) };
  const named = (key: 'files' | 'mapsets' | 'inquired'): string[] => [
    ...new Set(units.flatMap(({ online }) => online?.[key] ?? [])),
  ];
  const others = [
    ...units.flatMap((unit) => portfolio.successorsOf(unit)),
    ...named('inquired').flatMap((name) => portfolio.find(name) ?? []),
  ];
  const transaction = transactions.of(main) ?? MIRROR_TRANSACTION;
  const profile = csd
    .find(({ type, name }) => type === 'TRANSACTION' && name === transaction)
    ?.attributes.get('PROFILE');
  const appliesToTerminal = ({ type, name }: CsdEntry): boolean =>
    type === 'TYPETERM' || (type === 'PROFILE' && name === profile);
  const online = {
    transaction,
    transactions: Object.fromEntries([
      ...units.flatMap((unit) => transactions.namedBy(unit)),
      [transaction, main.name],
    ]),
    left_out: [...new Set(others.filter((unit) => !units.includes(unit)).map(({ name }) => name))],
    capitals: csd.some((entry) => appliesToTerminal(entry) && entry.attributes.get('UCTRAN') === 'YES'),
    files: Object.fromEntries(named('files').map((name) => [name, fileFacts(name, csd, definitions)])),
    recoverable_queues: csd
      .filter(({ attributes }) => attributes.get('RECOVSTATUS') === 'LOGICAL')
      .map(({ name }) => name),
  };
  return { closure, online, mapsets: portfolio.mapSetsNamed(named('mapsets')) };
}

/** Its replies come on standard output. A method is called by a main class of Lockstep's, with the COMMAREA. */
export function onlineTarget(
  unit: Unit,
  root: string,
  file: ConfigFile,
  key: string,
  given: TargetConfig,
): { target: TargetConfig; obstacle?: Reason } {
  const target: TargetConfig = { ...given, stdout: 'ignore' };
  if (!target.method) return { target };
  const method = {
    ...target.method,
    arguments: target.method.arguments.length > 0 ? target.method.arguments : [COMMAREA],
  };
  const { target: called, obstacle } = planSubprogram(unit, root, file, key, { ...target, method });
  return { target: { ...called, main: 'lockstep.calls.CallTransaction', files: target.files }, obstacle };
}

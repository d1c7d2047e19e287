import type { MutatedSource, Switch } from '../../cobol/mutants/mutated-source.js';
import { mark, markTrue } from '../../cobol/probes/markers.js';
import type { Amendment, Edit } from '../../contracts/amendment.js';
import type { EmittedSource, LegacySources, ProgramModel } from '../../contracts/program-model.js';
import { applyEdit, guardTokens } from './apply-edit.js';
import { type Part, readParts, type Site } from './sites.js';

/** The order in which several edits of one statement are made. */
const ORDER: readonly Edit['kind'][] = ['mutant', 'rounding', 'operand', 'result'];
/** Each combination of the amendments of one statement is written out. */
const MAX_AT_A_SITE = 4;

/** An amendment at one of its sites, with the condition under which it is in force. */
interface Placed {
  readonly site: Site;
  readonly edit: Edit;
  readonly condition: readonly string[];
  readonly isOnTrial: boolean;
}

/** The COBOL with amendments. */
export interface AmendedBuild {
  readonly model: ProgramModel;
  readonly sources: LegacySources;
}

function edited(placed: readonly Placed[], { source, switch: { original } }: Site): string[] {
  const rank = ({ edit }: Placed): number => ORDER.indexOf(edit.kind);
  let tokens = source.slice(original);
  for (const { edit, site } of placed.toSorted((a, b) => rank(a) - rank(b)))
    tokens = edit.kind === 'mutant' ? source.slice(site.changed) : (applyEdit(source, tokens, edit) ?? tokens);
  return tokens;
}

/** The largest first. */
function subsets<T>(all: readonly T[]): T[][] {
  return all
    .reduce<T[][]>((found, one) => found.flatMap((some) => [[...some, one], some]), [[]])
    .sort((a, b) => b.length - a.length);
}

/** The ways in which one statement or condition may be changed, of which the first whose condition holds is taken. */
function alternatives(placed: readonly Placed[]): { condition: string[]; tokens: string[] }[] {
  const standing = subsets(placed.filter(({ isOnTrial }) => !isOnTrial).slice(0, MAX_AT_A_SITE));
  const tried = placed.filter(({ isOnTrial }) => isOnTrial).flatMap((one) => standing.map((some) => [...some, one]));
  return [...tried, ...standing].flatMap((together) => {
    const tokens = together[0] && edited(together, together[0].site);
    const condition = together.flatMap((one) => ['AND', ...one.condition]).slice(1);
    return tokens ? [{ condition, tokens }] : [];
  });
}

function amendedSource(source: MutatedSource, placed: readonly Placed[], keepsMutants: boolean): EmittedSource {
  const insertions = new Map<number, string[]>();
  const insert = (at: number, tokens: readonly string[]): void => {
    insertions.set(at, [...(insertions.get(at) ?? []), ...tokens]);
  };
  const bySwitch = new Map<Switch, Placed[]>();
  for (const one of placed.filter(({ site }) => site.source === source))
    bySwitch.set(one.site.switch, [...(bySwitch.get(one.site.switch) ?? []), one]);
  for (const [{ kind, start, original }, own] of bySwitch) {
    for (const { condition, tokens } of alternatives(own)) {
      if (kind === 'statement') insert(start, ['WHEN', ...condition, ...tokens]);
      else {
        insert(start, ['(', ...condition, 'AND', ...tokens, 'OR', 'NOT', '(', ...condition, ')', 'AND', '(']);
        insert(original.to, [')', ')']);
      }
    }
  }
  return source.print(insertions, keepsMutants ? [] : source.switches.map(({ spare }) => spare));
}

/**
 * Writes amendments into the build with mutants, and numbers them on from the model's mutants. To ask for the number of
 * one that stands turns it off, and to ask for the number of one that is on trial turns it on.
 */
export class Amender {
  private read?: readonly Part[];
  private all?: readonly Site[];

  constructor(
    private readonly model: ProgramModel,
    private readonly sources: LegacySources,
  ) {}

  private get parts(): readonly Part[] {
    this.read ??= readParts(this.model, this.sources);
    return this.read;
  }

  get sites(): readonly Site[] {
    this.all ??= this.parts.flatMap(({ sites }) => sites);
    return this.all;
  }

  /** One for each of its keys that the COBOL still has. */
  sitesOf({ sites: keys }: Amendment): Site[] {
    const { sites } = this;
    return keys.flatMap((key) => sites.find((site) => site.key === key) ?? []);
  }

  /** Whether the COBOL has all that an amendment names. */
  fits(amendment: Amendment): boolean {
    const { edit, when } = amendment;
    const sites = this.sitesOf(amendment);
    const fitsAt = ({ source, switch: { original } }: Site): boolean => {
      const tokens = source.slice(original);
      const isEdited = edit.kind === 'mutant' || applyEdit(source, tokens, edit) !== undefined;
      return isEdited && when.every((guard) => guardTokens(source, tokens, guard));
    };
    return sites.length === amendment.sites.length && sites.every(fitsAt);
  }

  /** `index` counts those that stand, and then those on trial. */
  numberOf(index: number): number {
    return this.model.mutants.length + index;
  }

  /** All must fit. A build with some on trial has none of the model's own mutants, and so is quicker to compile. */
  build(standing: readonly Amendment[], onTrial: readonly Amendment[] = []): AmendedBuild {
    const all = [...standing, ...onTrial];
    const amended = this.parts.map((part) => {
      const placed = all.flatMap(({ sites, edit, when }, index) => {
        const isOnTrial = index >= standing.length;
        const probe = (isOnTrial ? mark : markTrue)('mutant', this.numberOf(index) - part.first);
        return part.sites
          .filter(({ key }) => sites.includes(key))
          .map((site) => {
            const near = site.source.slice(site.switch.original);
            const guards = when.flatMap((guard) => ['AND', ...(guardTokens(site.source, near, guard) ?? [])]);
            return { site, edit, condition: [probe, ...guards], isOnTrial };
          });
      });
      const text = part.sources.map((source) => amendedSource(source, placed, onTrial.length === 0));
      return { plain: text, probed: text, branch_probed: text, mutated: text };
    });
    const { model, sources } = this;
    const parts = sources.parts?.map((own, at) => ({ ...own, ...amended[at] }));
    return {
      model: withNumbers(model, this.numberOf(all.length)),
      sources: model.job ? { ...sources, parts } : { ...sources, ...amended[0] },
    };
  }
}

/** A job hands a part only the numbers that the part's model has. */
function withNumbers(model: ProgramModel, count: number): ProgramModel {
  if (!model.job) return model;
  const unused = { file: '', line: 0, change: '' };
  const parts = model.job.parts.map((part) => {
    const mutants = Array.from({ length: count }, (_, number) => part.model.mutants[number] ?? unused);
    return { ...part, model: { ...part.model, mutants } };
  });
  return { ...model, job: { ...model.job, parts } };
}

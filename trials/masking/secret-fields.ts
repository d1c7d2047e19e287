// Which recorded values may leave a recording's run as they are.

import { withoutSubscripts } from '../../contracts/field.js';
import type { LegacySources, ProgramModel, Slot } from '../../contracts/program-model.js';
import type { ProgramSpec } from '../../contracts/program-spec.js';
import { nameMatcher } from '../../datafiles/mask/mask-field.js';
import { isSetting } from '../../resources/kinds.js';

export interface Secrets {
  /** The input fields whose values are replaced. */
  readonly masked: ReadonlySet<Slot>;
  /** Those of them that `sensitive` reaches, in which even a constant of the program is replaced. */
  readonly sensitive: ReadonlySet<Slot>;
  /** Any output may come from any input, or hold its bytes by mistake. So its values are shown only if all fields are. */
  readonly showsOutputs: boolean;
}

type Files = Pick<ProgramModel, 'files'>;

const inputLayouts = ({ files }: Files) =>
  files.flatMap((file) => (file.input && !isSetting(file) ? file.layouts : []));

const allSlots = ({ files }: Files): Slot[] =>
  files
    .filter((file) => !isSetting(file))
    .flatMap((file) => [...file.layouts, ...file.written_layouts].flatMap(({ fields }) => fields));

/** The input fields that a sensitive value may lie in. `words` are those of the program's source. */
function sensitiveSlots(model: Files, sensitive: readonly string[], words: readonly string[]): Set<Slot> {
  if (sensitive.length === 0) return new Set();
  const layouts = inputLayouts(model);
  const inputs = layouts.flatMap(({ fields }) => fields);
  const slots = allSlots(model);
  const namedBy = (patterns: readonly string[]): Slot[] => {
    const isNamed = nameMatcher(patterns);
    return slots.filter(({ name, aliases }) => [name, ...aliases].some(isNamed));
  };
  const links = new Set(namedBy(sensitive).map(({ link }) => link));
  // A sensitive item that is no copy of an input may be worked out from any of them.
  const isDerived =
    [...links].some((link) => !inputs.some((slot) => slot.link === link)) ||
    words.some(nameMatcher(sensitive.filter((pattern) => namedBy([pattern]).length === 0)));
  if (isDerived) return new Set(inputs);
  // What the program never takes apart may hold anything.
  const opaque = layouts.flatMap(({ fields }) =>
    fields.length === 1 ? fields : fields.filter(({ name }) => name === 'FILLER'),
  );
  return new Set([...inputs.filter(({ link }) => links.has(link)), ...opaque]);
}

/** A number that the program also takes apart has its parts among its aliases, and a part does not show the whole. */
function isShown({ name, aliases, size }: Slot, shown: ReadonlyMap<string, number>): boolean {
  return shown.has(withoutSubscripts(name)) || aliases.some((alias) => (shown.get(alias) ?? 0) >= size);
}

/** The words of a program's source, or of those of a job. */
export function wordsOf(sources: LegacySources): string[] {
  const text = (sources.parts ?? [sources]).flatMap(({ plain }) => plain.map((source) => source.text)).join('\n');
  return [...new Set(text.match(/[^\s.,;:()'"]+/g))];
}

export function findSecrets(
  model: Files,
  spec: Pick<ProgramSpec, 'shown' | 'sensitive'>,
  words: readonly string[],
): Secrets {
  const shown = new Map(Object.entries(spec.shown ?? {}));
  const sensitive = sensitiveSlots(model, spec.sensitive ?? [], words);
  const inputs = inputLayouts(model).flatMap(({ fields }) => fields);
  const masked = new Set(inputs.filter((slot) => sensitive.has(slot) || !isShown(slot, shown)));
  const showsAll = shown.size > 0 && allSlots(model).every((slot) => isShown(slot, shown));
  const hasSensitive = sensitive.size > 0 || words.some(nameMatcher(spec.sensitive ?? []));
  return { masked, sensitive, showsOutputs: showsAll && !hasSensitive };
}

import type { Case, Row } from '../contracts/case.js';
import type { Recipe } from '../contracts/recipe.js';
import type { CaseSpace } from './case-space.js';
import type { Domain } from './domain.js';
import { carried } from './draft.js';

function valueFor(space: CaseSpace, recipe: Recipe, domain: Domain, row: number): Buffer {
  const { values } = space;
  const { range, slot } = domain;
  const constants = domain.listed ?? domain.constants;
  const constant = constants[row % Math.max(1, constants.length)];
  const wanted = {
    typical: () => undefined,
    varied: () => values.varied(domain),
    'each-constant': () => constant,
    'around-constants': () => constant && values.near(domain, constant),
    zero: () => (slot.decides && !range ? undefined : values.plain(domain)),
    greatest: () => (range ? domain.fromNumber(range.max) : slot.decides ? undefined : Buffer.alloc(slot.size, 'W')),
    least: () => range && domain.fromNumber(range.min < 0n ? range.min : range.min + 1n),
  }[recipe.values]();
  return wanted && domain.accepts(wanted) ? wanted : values.typical(domain);
}

/** The links that lie in a key, in a sort order, or in a comparison between files. */
export function keyLinks({ model }: CaseSpace): Set<number> {
  const links = new Set([...model.traits.matches, ...model.traits.breaks].map(({ link }) => link));
  for (const file of model.files) {
    for (const { offset, link, is_key } of file.layouts.flatMap(({ fields }) => fields)) {
      if (is_key) links.add(link);
      if ([...file.keys, ...file.sorted_by].some((key) => offset >= key.offset && offset < key.offset + key.size))
        links.add(link);
    }
  }
  return links;
}

/** Carries out a recipe. The nth record of each file has the nth value of every key, so that the files join. */
export function seedCase(space: CaseSpace, recipe: Recipe): Case {
  const { random, values } = space;
  const keys = keyLinks(space);
  const pools = new Map<string, { value: Buffer; domain: Domain }>();
  const keyFor = (file: number, row: number, domain: Domain): Buffer | undefined => {
    const { link } = domain.slot;
    const length = recipe.runs.find((run) => run.file === file && run.link === link)?.length ?? 1;
    const isOwn = recipe.keys === 'distinct' || (recipe.keys === 'some-shared' && random.chance(0.3));
    const name = `${link} ${Math.floor(row / length)} ${isOwn ? file : ''}`;
    const known = pools.get(name) ?? { value: values.typical(domain), domain };
    pools.set(name, known);
    return carried(known.value, known.domain, domain);
  };
  const files: Row[][] = [];
  for (const file of space.inputs) {
    files[file] = Array.from({ length: Math.min(recipe.counts[file] ?? 0, space.mostRows(file)) }, (_, row) =>
      space.makeRow(
        file,
        space.pickLayout(file),
        (domain) => (keys.has(domain.slot.link) && keyFor(file, row, domain)) || valueFor(space, recipe, domain, row),
      ),
    );
  }
  return space.settle(files);
}

import type { DataItem } from '../data/data-item.js';
import { functionsIn } from '../procedure/walk.js';
import type { Application } from '../program/application.js';

interface Links {
  readonly deciding: Set<DataItem>;
  join(a: DataItem, b: DataItem): void;
}

/** Links each argument of a user-defined function with its parameter, so that it is given the constants met there. */
export function linkArguments({ members }: Application, links: Links): void {
  const statements = members.flatMap(({ program, statements }) =>
    program.procedure.invoked.size > 0 ? statements : [],
  );
  for (const { user, parts } of statements.flatMap(functionsIn)) {
    for (const [at, { item: parameter }] of user?.signature?.parameters.entries() ?? []) {
      const argument = parts[at];
      if (argument?.kind !== 'reference' || !argument.item) continue;
      links.deciding.add(argument.item);
      if (argument.item.type && parameter.type) links.join(argument.item, parameter);
    }
  }
}

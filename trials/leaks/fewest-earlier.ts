/** Each try starts a service. */
const MOST_HALVINGS = 9;

/**
 * Few cases after which a service goes wrong, or undefined if even all of `earlier` do not make it. The usual causes
 * come first: any earlier request at all, the last one, and what it took in as it started.
 */
export async function fewestEarlier<T>(
  own: T,
  earlier: readonly T[],
  goesWrongAfter: (cases: readonly T[]) => Promise<boolean>,
): Promise<readonly T[] | undefined> {
  const singles = new Set([own, ...earlier.slice(-1), ...earlier.slice(0, 1)]);
  for (const one of singles) if (await goesWrongAfter([one])) return [one];
  if (earlier.length < 2 || !(await goesWrongAfter(earlier))) return undefined;
  let fewest = earlier;
  for (let step = 0; step < MOST_HALVINGS && fewest.length > 1; step += 1) {
    const middle = Math.ceil(fewest.length / 2);
    const older = fewest.slice(0, middle);
    const newer = fewest.slice(middle);
    if (await goesWrongAfter(newer)) fewest = newer;
    else if (await goesWrongAfter(older)) fewest = older;
    else break;
  }
  return fewest;
}

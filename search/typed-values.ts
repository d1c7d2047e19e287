// What a user may type into a field of a screen.
import type { CaseSpace } from './case-space.js';
import type { Domain } from './domain.js';

const CONSTANTS_A_TRY = 4;
/** A longer field may be an amount. */
const MOST_FOR_CODES = 4;

/** What checks most often take, and then what they most often refuse. */
export function typedValues({ random, values }: CaseSpace, domain: Domain): Buffer[] {
  const { size } = domain.slot;
  const digits = (count: number): string => random.text('123456789', count);
  const texts = [
    digits(1).padStart(size, '0'),
    `19${digits(size)}`,
    digits(size),
    digits(Math.min(size, 3)),
    random.text('ABCDEFGHIJKLMNOPQRSTUVWXYZ', size),
    '0'.repeat(size),
    '9'.repeat(size),
    '#',
    ...(size > MOST_FOR_CODES
      ? [`${digits(1)}.${digits(2)}`, `${digits(1)}.${digits(3)}`, '1.2.3', '-1', '.', `${digits(1)}.`]
      : []),
  ];
  const all = [
    ...random.sample(domain.constants, CONSTANTS_A_TRY),
    ...texts.map((text) => values.fromText(domain, text)),
    values.varied(domain),
    Buffer.alloc(size),
  ];
  return all.filter((bytes) => domain.accepts(bytes));
}

/** A code is often held against another field by its first two digits, as a postal code is against a region. */
export function everyPrefix({ random, values }: CaseSpace, domain: Domain): Buffer[] {
  const rest = random.text('123456789', Math.max(0, domain.slot.size - 2));
  const all = Array.from({ length: 100 }, (_, at) => values.fromText(domain, String(at).padStart(2, '0') + rest));
  return all.filter((bytes) => domain.accepts(bytes));
}

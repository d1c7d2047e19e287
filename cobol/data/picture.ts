import type { Reason } from '../../contracts/reason.js';
import { reason } from '../../contracts/reason.js';
import { IF_REFUSED, type Place, UserError } from '../../contracts/user-error.js';
import { DATA_LIMITS, type DataOptions } from './data-options.js';

/** What a picture string describes. `length` counts character positions, so S, V and P add nothing. */
export type Picture = { readonly length: number } & (
  | { readonly category: 'alphabetic' | 'text' | 'national' | 'dbcs' | 'utf-8' }
  | {
      readonly category: 'numeric' | 'edited';
      readonly digits: number;
      readonly scale: number;
      readonly signed: boolean;
      /** With its repetitions written out. */
      readonly symbols: string;
      readonly currency?: string;
    }
);

/** A portfolio uses the same few hundred pictures over and over. */
const known = new Map<string, Picture>();

export function parsePicture(text: string, options: DataOptions, place: Place): Picture {
  const key =
    options.decimalComma || options.currency !== '$' ? `${text} ${options.decimalComma} ${options.currency}` : text;
  let picture = known.get(key);
  if (!picture) {
    picture = readPicture(text, options, place);
    known.set(key, picture);
  }
  return picture;
}

function readPicture(text: string, options: DataOptions, place: Place): Picture {
  const fail = (fault: Reason): never => {
    throw new UserError(reason('picture-invalid', { picture: text.slice(0, 60), fault, cure: IF_REFUSED }), place);
  };
  const currencies = `$${options.currency.toUpperCase()}`;
  const runs = [...text.matchAll(/(CR|DB|.)(?:\((\d+)\))?/gs)].map(([, symbol = '', times = '1']) => ({
    symbol,
    count: Number(times),
  }));
  for (const { symbol, count } of runs) {
    if (!/^(?:[ABEGNPSVXZU90/,.+*-]|CR|DB)$/.test(symbol) && !currencies.includes(symbol)) {
      fail(symbol === '(' ? reason('picture-count-invalid') : reason('picture-symbol-unknown', { symbol }));
    }
    if (count === 0) fail(reason('picture-count-zero'));
  }
  const own = runs.map(({ symbol }) => (currencies.includes(symbol) ? '$' : symbol)).join('');
  const length = runs.reduce((sum, { symbol, count }) => sum + ('SVP'.includes(symbol) ? 0 : count * symbol.length), 0);
  if (length === 0) fail(reason('picture-empty'));

  if (/^[NB0/]*N[NB0/]*$/.test(own)) return { category: 'national', length };
  if (/^B*G[GB]*$/.test(own)) return { category: 'dbcs', length };
  if (/^U+$/.test(own)) return { category: 'utf-8', length };
  if (/^A+$/.test(own)) return { category: 'alphabetic', length };
  if (/[AXNGU]/.test(own))
    return /^[AX9B0/]+$/.test(own) ? { category: 'text', length } : fail(reason('picture-mixed'));
  // An external floating-point number is only ever moved as characters.
  if (own.includes('E')) return { category: 'text', length };

  if (runs.reduce((sum, { count }) => sum + count, 0) > DATA_LIMITS.editedBytes) fail(reason('picture-too-long'));
  const symbols = runs.map(({ symbol, count }) => symbol.repeat(count)).join('');
  const currency = runs.find(({ symbol }) => currencies.includes(symbol))?.symbol;
  const numeric = /^[S9VP]+$/.test(own);
  const point = options.decimalComma ? ',' : '.';
  // The first of a floating string holds the symbol; each of the others can hold a digit.
  let positions = currency ? symbols.replace(currency, '').replaceAll(currency, '9') : symbols;
  positions = positions
    .replace(/[+-]/, '')
    .replace(/[Z*+-]/g, '9')
    .replaceAll(point, 'V')
    .replace(/[^9VP]/g, '');
  if (symbols.lastIndexOf('S') > 0 || (!numeric && own.includes('S'))) fail(reason('picture-sign-misplaced'));
  if (!/^(?:9*V?9*|V?P+9+|9+P+V?)$/.test(positions)) fail(reason('picture-point-misplaced'));
  const digits = positions.replace(/[VP]/g, '').length;
  if (digits > DATA_LIMITS.digits) fail(reason('picture-too-many-digits', { limit: DATA_LIMITS.digits }));
  if (digits === 0) return { category: 'text', length };
  const signed = /[S+-]|CR|DB/.test(own);
  return {
    category: numeric ? 'numeric' : 'edited',
    length,
    digits,
    scale: scaleOf(positions),
    signed,
    symbols,
    currency,
  };
}

function scaleOf(positions: string): number {
  if (/^V?P/.test(positions)) return positions.replace('V', '').length;
  if (positions.includes('P')) return -positions.replace(/[9V]/g, '').length;
  return positions.split('V')[1]?.length ?? 0;
}

// The characters of a file that is text.
import { type Reason, reason } from '../../../contracts/reason.js';
import { UserError } from '../../../contracts/user-error.js';
import { codePage } from '../../code-page.js';
import { quoted } from '../plain-value.js';

/** ASCII says nothing about other bytes, so each is taken for the character with its number. */
const pageOf = (encoding: string) => codePage(codePage(encoding).name === 'ascii' ? 'latin1' : encoding);

/** Bytes that are no character become U+FFFD, which agrees with no field. */
export function decodeFile(data: Buffer, encoding: string): string {
  return pageOf(encoding)
    .decode(data)
    .replace(/^\ufeff/, '');
}

export function encodeFile(text: string, encoding: string): Buffer {
  const bytes = pageOf(encoding).encode(text);
  if (!bytes) throw new UserError(reason('mapping-names-outside-charset', { encoding }));
  return bytes;
}

export function whyNotEncodable(text: string, encoding: string): Reason | undefined {
  if (/^[ -Z]*$/.test(text) || pageOf(encoding).encode(text)) return undefined;
  return reason('misfit-outside-charset', { value: quoted(text), encoding });
}

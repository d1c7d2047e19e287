// A credential for a service comes from the environment, and is put into a header only as the request is sent.
import { TOKEN, TOKEN_VARIABLE } from '../../../../contracts/http-config.js';
import { reason } from '../../../../contracts/reason.js';
import { UserError } from '../../../../contracts/user-error.js';

type Headers = Readonly<Record<string, string>>;

/** A shorter one could be part of any output by chance. */
const LEAST_LENGTH = 12;

export class ServiceToken {
  /** Undefined if no header takes it. */
  private readonly value?: string;

  constructor(headers: Headers = {}, given = process.env[TOKEN_VARIABLE]) {
    if (!Object.values(headers).some((text) => text.includes(TOKEN))) return;
    this.value = given?.trim() ?? '';
    if (this.value.length < LEAST_LENGTH || !/^[ -~]*$/.test(this.value))
      throw new UserError(reason('service-token-missing', { variable: TOKEN_VARIABLE, count: LEAST_LENGTH }));
  }

  fill(headers: Headers): Headers {
    const { value } = this;
    if (value === undefined) return headers;
    return Object.fromEntries(Object.entries(headers).map(([name, text]) => [name, text.split(TOKEN).join(value)]));
  }

  /** What a service has printed, written or answered, fit to be stored. */
  hide(bytes: Buffer): Buffer {
    const { value } = this;
    if (value === undefined || !bytes.includes(value)) return bytes;
    return Buffer.from(bytes.toString('latin1').replaceAll(value, TOKEN), 'latin1');
  }
}

import type { Row } from '../../contracts/case.js';
import { OWN_FIELDS } from '../../contracts/online.js';
import type { ResourceKind } from '../resource-kind.js';
import { isTerminal, packRequest, requestJson, SPELT, showRequestField } from './request-lines.js';

/** The requests of an online program, and its replies. The port has them as lines, and runners/online reads its own back. */
export const CONVERSATION: ResourceKind = {
  organizations: { requests: 24, replies: 25 },
  holds: 'data',
  isShared: false,
  isTyped: true,
  hasPath: false,

  isLines: () => false,
  uniqueKeys: () => [],

  conventions(file, { http, method }, legacy) {
    const isJson = file.input && (isTerminal(file) || !(http ?? method));
    return { framing: isJson ? 'lines' : 'fixed', resultFraming: 'fixed', legacy, target: legacy };
  },

  fill(file, rows, { framing, legacy }) {
    const lineOf = (row: Row): string => {
      if (row.layout === SPELT) return row.bytes.toString();
      return framing === 'lines' ? requestJson(file, row, legacy) : packRequest(row);
    };
    return { stdin: Buffer.from(rows.map((row) => `${lineOf(row)}\n`).join('')) };
  },

  fault: () => undefined,

  describe: (file) =>
    isTerminal(file)
      ? `what a user does at a 3270 terminal, a record for each key in ${OWN_FIELDS.aid}. The first record only starts the transaction, and a blank field is left alone`
      : 'requests to a CICS program, a record for each',
  shownFields: (_file, fields) => fields,
  showField: (_file, record, field, style) => showRequestField(record, field, style),
};

import { expect, test } from 'vitest';
import { isMadeBySystem } from '../../../compare/made-up-values.js';
import { modelOf } from '../../support/model-of.js';
import { naming, RELAY, relay } from '../../support/queue-programs.js';

const GIVEN = `ACCEPT GIVEN-NAME ${naming('GIVEN-NAME')}`;

test.each([
  ['literals', RELAY, ['ASK_Q in', 'ANSWER_Q']],
  [
    'a name that is put together',
    relay(`MOVE 'A.B' TO GIVEN-NAME ${naming('GIVEN-NAME')}`, `${naming("'A.B'")} MOVE '.C' TO MQOD-OBJECTNAME(4:2)`),
    ['A_B in', 'A_B_C'],
  ],
  ['names that come at run time', relay(GIVEN, GIVEN), ['RUNTIME_INPUT in', 'RUNTIME_OUTPUT']],
  ['the reply queue of each message', relay(naming("'ASK.Q'"), naming('MQMD-REPLYTOQ')), ['ASK_Q in', 'REPLY_TO']],
])('the queues of a program are found from %s', (_, program, expected) => {
  const queues = modelOf(program).model.files.filter(({ queue }) => queue);
  expect(queues.map(({ dd, input }) => (input ? `${dd} in` : dd))).toEqual(expected);
});

test.each([
  [false, 'CSQ LOCKSTEP000000000010', true],
  [false, 'ORDER-1', false],
  [true, 'ORDER-1', true],
])('with a broker %s, whether any id will do in place of %s: %s', (has_broker, id, expected) => {
  const fields = modelOf(RELAY, { has_broker }).model.files[1]?.written_layouts[0]?.fields ?? [];
  const excused = fields.map((field) => isMadeBySystem(field, Buffer.from(id), 'ascii'));
  expect(excused).toEqual([expected, id.startsWith('CSQ'), false]);
});

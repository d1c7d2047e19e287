import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import type { Case } from '../../../contracts/case.js';
import type { ProgramSpec } from '../../../contracts/program-spec.js';
import { frame } from '../../../records/framing.js';
import { PortRunner } from '../../../runners/port/port-runner.js';
import { DEFAULTS, modelOf } from '../../support/model-of.js';
import { TestPortfolio } from '../../support/portfolio.js';
import { RELAY } from '../../support/queue-programs.js';

/** It answers each message in a transaction. `exit` ends it before the commit, and `wait` makes it wait for ever. */
const PORT = `import javax.jms.*;
public class Port {
  public static void main(String[] arguments) throws Exception {
    Connection connection = new org.apache.activemq.ActiveMQConnectionFactory(System.getProperty("jms.url")).createConnection();
    try {
      connection.start();
      Session session = connection.createSession(true, Session.SESSION_TRANSACTED);
      MessageConsumer questions = session.createConsumer(session.createQueue("ASK.Q"));
      MessageProducer answers = session.createProducer(session.createQueue("ANSWER.Q"));
      long wait = 60000;
      for (TextMessage question; (question = (TextMessage) questions.receive(wait)) != null; session.commit()) {
        Message answer = session.createTextMessage(question.getText().toUpperCase());
        answer.setJMSCorrelationID(question.getJMSMessageID());
        answers.send(answer);
        if (question.getText().equals("exit")) System.exit(8);
        if (question.getText().equals("wait")) wait = 0;
      }
    } finally {
      connection.close();
    }
  }
}`;

const id = (text: string): string => text.padEnd(24, '\0');
const asked = (text: string): Buffer => Buffer.from(id(`of ${text}`) + id('') + text);
const caseOf = (texts: string[], fault?: Case['fault']): Case => ({
  files: [texts.map((text) => ({ bytes: asked(text), layout: 0 })), []],
  fault,
});

test('a JMS port finds the messages of each case in a broker, and leaves what it has committed', async () => {
  const { model, folder: base } = modelOf(RELAY);
  const out = join(base, 'out');
  const folders = { cache: join(out, 'cache'), scratch: join(out, 'scratch') };
  for (const folder of [folders.scratch, join(base, 'java')]) mkdirSync(folder, { recursive: true });
  writeFileSync(join(base, 'java/Port.java'), PORT);
  const target = { sources: ['java'], main: 'Port', jms: 'text' as const };
  const port = await PortRunner.open({ ...DEFAULTS, base } as ProgramSpec, target, model, out, folders);
  onTestFinished(() => port.close());

  const runs = await port.run([
    caseOf(['ping', 'pong']),
    caseOf(['ping', 'exit', 'pong']),
    caseOf([]),
    caseOf([], { operation: 0, status: 35, file: 0 }),
    caseOf(['ping'], { operation: 0, status: 34, file: 1 }),
    caseOf(['wait', 'ping']),
  ]);

  const answersIn = (bytes?: Buffer | null) => bytes?.toString('latin1').match(/of \w+\0+[A-Z]{4}/g) ?? [];
  const answered = (...texts: string[]) => texts.map((text) => id(`of ${text}`) + text.toUpperCase());
  const left = (...texts: string[]) => frame(texts.map(asked), 'rdw', 'ascii');
  expect(runs.map((run) => [run?.status, run?.files[0], answersIn(run?.files[1])])).toEqual([
    [0, left(), answered('ping', 'pong')],
    [8, left('exit', 'pong'), answered('ping')],
    [0, left(), []],
    [1, null, []],
    [1, left('ping'), []],
    [0, left(), answered('wait', 'ping')],
  ]);
});

test('a port that listens for its messages is blocked, and not called wrong', () => {
  const listening = (java: string) =>
    new TestPortfolio({ RELAY: { cobol: RELAY, java, settings: { target: { jms: 'text' } } } }).plan()[0]?.blocked;
  expect(listening('consumer.setMessageListener(null);')).toMatchObject({
    code: 'jms-port-listens',
    values: { file: 'java/RELAY.java' },
  });
  expect(listening('// It has no setMessageListener.')).toBeUndefined();
});

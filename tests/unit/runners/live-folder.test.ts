import {
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HeldFolder } from '../../../runners/port/drivers/http/held-folder.js';
import { LiveFolder } from '../../../runners/port/drivers/http/live-folder.js';
import { temporaryFolder } from '../../support/test-run.js';

function open() {
  const base = temporaryFolder();
  const outside = join(base, 'outside');
  mkdirSync(outside);
  writeFileSync(join(outside, 'A'), 'kept');
  const root = join(base, 'case');
  const inputs = join(root, 'in');
  const input = join(inputs, 'A');
  const live = new LiveFolder({ root, folders: [inputs], watched: [input] });
  const staged = {
    args: [],
    env: {},
    properties: [],
    stdin: Buffer.alloc(0),
    inputs: [{ path: input, bytes: Buffer.from('new') }],
  };
  live.create(staged);
  return { outside, inputs, input, refill: () => live.fill(staged) };
}

const contentOf = (folder: string) =>
  readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]);

test.each<[string, (paths: ReturnType<typeof open>) => void]>([
  [
    'a link for a folder',
    ({ outside, inputs }) => {
      rmSync(inputs, { recursive: true });
      symlinkSync(outside, inputs);
    },
  ],
  [
    'a link for an input',
    ({ outside, input }) => {
      rmSync(input);
      symlinkSync(join(outside, 'A'), input);
    },
  ],
  [
    'a hard link for an input',
    ({ outside, input }) => {
      rmSync(input);
      linkSync(join(outside, 'A'), input);
    },
  ],
  [
    'a folder for an input',
    ({ outside, input }) => {
      rmSync(input);
      mkdirSync(input);
      symlinkSync(outside, join(input, 'B'));
    },
  ],
  ['a name that is not UTF-8', ({ inputs }) => writeFileSync(Buffer.from([...Buffer.from(`${inputs}/`), 0xff]), '')],
])('a service that leaves %s gets the next case, and nothing outside changes', (_, leave) => {
  const paths = open();
  leave(paths);

  paths.refill();

  expect(contentOf(paths.inputs)).toEqual([['A', 'new']]);
  expect(contentOf(paths.outside)).toEqual([['A', 'kept']]);
});

test('a folder that becomes a link while it is cleared is not followed', () => {
  const { outside, inputs } = open();

  HeldFolder.hold(inputs, (held) => {
    const { entries } = held;
    renameSync(inputs, `${inputs}-moved`);
    symlinkSync(outside, inputs);
    for (const entry of entries) held.remove(entry);
    held.write('B', Buffer.from('new'));
  });

  expect(contentOf(`${inputs}-moved`)).toEqual([['B', 'new']]);
  expect(contentOf(outside)).toEqual([['A', 'kept']]);
});

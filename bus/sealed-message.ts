// A message is a JSON file and, written after it, a `.done` marker that holds the file's hash.
// It does not exist until the marker does, and is not believed unless the hash agrees. So a task or a result
// need not wait for the disk: one that a power cut has damaged only has its task done again.

import { renameSync, rmSync } from 'node:fs';
import type { ZodType } from 'zod';
import type { Reason } from '../contracts/reason.js';
import { reason } from '../contracts/reason.js';
import { sha256 } from '../system/hash.js';
import { listFolder, parseJson, readText } from '../system/read-stored.js';
import { unlessMissing } from '../system/system-error.js';
import { writeUnsynced } from '../system/write-atomically.js';

const MARKER = '.done';

/** The two files of a message, in the order in which they must appear. */
export const MESSAGE_SUFFIXES = ['', MARKER] as const;

export type Reading<T> = { readonly ok: true; readonly message: T } | { readonly ok: false; readonly problem: Reason };

export function writeMessage(path: string, message: object, write = writeUnsynced): void {
  const text = `${JSON.stringify(message, null, 2)}\n`;
  write(path, text);
  write(path + MARKER, `${sha256(text)}\n`);
}

export function readMessage<T>(path: string, schema: ZodType<T>): Reading<T> {
  const text = readText(path);
  if (text === undefined) return { ok: false, problem: reason('message-without-content') };
  if (readText(path + MARKER)?.trim() !== sha256(text)) {
    return { ok: false, problem: reason('message-hash-differs') };
  }
  const parsed = schema.safeParse(parseJson(text));
  if (parsed.success) return { ok: true, message: parsed.data };
  const issues = parsed.error.issues.map(({ path, message }) => `${path.join('.') || 'message'}: ${message}`);
  return { ok: false, problem: reason('message-off-schema', { issues: issues.join('; ') }) };
}

/** The names of the messages in a folder that have their marker. */
export function listMessages(folder: string): string[] {
  return listFolder(folder)
    .filter((name) => name.endsWith(MARKER))
    .map((name) => name.slice(0, -MARKER.length));
}

/** Moves whichever of the two files are there. */
export function moveMessage(from: string, to: string): void {
  for (const suffix of MESSAGE_SUFFIXES) unlessMissing(() => renameSync(from + suffix, to + suffix));
}

export function removeMessage(path: string): void {
  for (const suffix of MESSAGE_SUFFIXES.toReversed()) rmSync(path + suffix, { force: true });
}

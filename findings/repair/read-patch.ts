import { z } from 'zod';
import type { Texts } from '../../java/java-workbench.js';
import { objectsWith } from '../../search/llm/read-reply.js';

const editSchema = z.object({ file: z.string(), find: z.string().min(1), replace: z.string() });

/** A stretch of a source that the model was shown. */
interface Shown {
  readonly source: { readonly file: string; readonly text: string };
  readonly start: number;
  readonly end: number;
}

function place({ file, find, replace }: z.infer<typeof editSchema>, shown: readonly Shown[]) {
  const own = shown.filter(({ source }) => source.file === file);
  const text = own[0]?.source.text ?? '';
  const inStyle = (lines: string): string => lines.replace(/\r?\n/g, text.includes('\r\n') ? '\r\n' : '\n');
  const old = inStyle(find);
  const starts: number[] = [];
  for (let at = text.indexOf(old); at >= 0; at = text.indexOf(old, at + 1))
    if (own.some(({ start, end }) => start <= at && at + old.length <= end)) starts.push(at);
  const [start = -1] = starts.length === 1 ? starts : [];
  return { file, text, start, end: start + old.length, replace: inStyle(replace) };
}

/** The texts with a reply's edits made. Undefined unless each has one place of its own, within what was shown. */
export function readPatch(reply: string, shown: readonly Shown[]): Texts | undefined {
  const edits = z.array(editSchema).safeParse(objectsWith('find', reply)).data ?? [];
  const placed = edits.map((edit) => place(edit, shown));
  const texts = new Map<string, string>();
  const changedFrom = new Map<string, number>();
  // From the end back, so that no edit moves the place of another.
  for (const { file, text, start, end, replace } of placed.sort((a, b) => b.start - a.start)) {
    if (start < 0 || end > (changedFrom.get(file) ?? text.length)) return undefined;
    const now = texts.get(file) ?? text;
    texts.set(file, now.slice(0, start) + replace + now.slice(end));
    changedFrom.set(file, start);
  }
  return placed.some(({ file, text }) => texts.get(file) !== text) ? texts : undefined;
}

import { enclosing, type JavaNode, type JavaSource } from './java-tree.js';

/** Text that is put around a stretch of a source. It has no line break, so every line keeps its number. */
export interface Wrap {
  /** Of the probe or the edit that it is for. Several wraps may have one. */
  readonly id: number;
  readonly node: JavaNode;
  readonly start: number;
  readonly end: number;
  readonly before: string;
  readonly after: string;
}

/** Where a wrap starts in the woven text, where its `before` ends, and where it ends. */
interface Span {
  readonly wrap: Wrap;
  start: number;
  middle: number;
  end: number;
}

export const PROBE = 'lockstep.port.Probe';

export function around(node: JavaNode, id: number, before: string, after: string): Wrap {
  return { id, node, start: node.start, end: node.end, before, after };
}

/** A source with its wraps in it. Of two around the same stretch, the earlier is the outer. */
export class Woven {
  readonly text: string;
  private readonly spans: Span[];

  constructor(
    readonly source: JavaSource,
    wraps: readonly Wrap[],
  ) {
    // What is only inserted comes before whatever starts at its place.
    const reach = ({ start, end }: Wrap): number => (start === end ? source.text.length : end);
    const ordered = wraps.toSorted((a, b) => a.start - b.start || reach(b) - reach(a));
    this.spans = ordered.map((wrap) => ({ wrap, start: 0, middle: 0, end: 0 }));
    const open: Span[] = [];
    let text = '';
    let copied = 0;
    const copyTo = (position: number): void => {
      for (let last = open.at(-1); last && last.wrap.end <= position; last = open.at(-1)) {
        text += source.text.slice(copied, last.wrap.end) + last.wrap.after;
        copied = last.wrap.end;
        last.end = text.length;
        open.pop();
      }
      text += source.text.slice(copied, position);
      copied = position;
    };
    for (const span of this.spans) {
      copyTo(span.wrap.start);
      span.start = text.length;
      text += span.wrap.before;
      span.middle = text.length;
      open.push(span);
    }
    copyTo(source.text.length);
    this.text = text;
  }

  /** The wraps that a compiler's error most likely comes from: the fewest that lie around it or near it. */
  blame({ position, line }: { readonly position: number; readonly line: number }): Wrap[] {
    const { source, spans } = this;
    const holding = spans.filter(({ start, end }) => start <= position && position < end);
    const innermost = holding.at(-1)?.wrap;
    const covers = (node: JavaNode | undefined): boolean =>
      node !== undefined && source.lineAt(node.start) <= line && line <= source.lineAt(node.end);
    const circles: ((span: Span) => boolean)[] = [
      ({ start, middle }) => start <= position && position < middle,
      ({ wrap }) => wrap.node === innermost?.node && wrap.node.type !== '',
      ({ wrap }) => source.lineAt(wrap.start) === line,
      ({ wrap }) => wrap.node.type === '' && covers(enclosing(wrap.node, 'METHOD')),
      ({ wrap }) => covers(enclosing(wrap.node, 'METHOD')),
    ];
    for (const isWithin of circles) {
      const found = spans.filter(isWithin);
      if (found.length > 0) return found.map(({ wrap }) => wrap);
    }
    return spans.map(({ wrap }) => wrap);
  }
}

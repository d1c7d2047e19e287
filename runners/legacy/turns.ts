// What the host says of each request of a conversation beside its reply. See cobol-host/cics-screen.c.
import { fieldNamesOf, keyNamed, type OnlineModel, type ScreenMap } from '../../contracts/online.js';
import { codePage } from '../../records/code-page.js';
import { WireReader } from '../wire.js';

/** A request as the terminal sent it. */
export interface Sent {
  readonly aid: string;
  /** Every unprotected field, as it stands after typing. */
  readonly fields: Readonly<Record<string, string>>;
  /** What was typed on a screen with no fields. */
  readonly text?: string;
}

export interface Turn {
  /** Empty unless the task abended. */
  readonly abend: string;
  /** These are absent for a program with no terminal. */
  readonly sent?: Sent;
  readonly screen?: {
    readonly cursor: number;
    readonly maps: readonly ScreenMap[];
    /** The fields that do not show their text. */
    readonly dark: ReadonlySet<string>;
  };
}

function untilEnd<T>(wire: WireReader, read: (index: number) => T): T[] {
  const items: T[] = [];
  for (let index = wire.word(); index >= 0; index = wire.word()) items.push(read(index));
  return items;
}

export function readTurns(turns: readonly Buffer[], { has_terminal, maps }: OnlineModel, encoding: string): Turn[] {
  const names = fieldNamesOf(maps);
  const page = codePage(encoding === 'ascii' ? 'latin1' : encoding);
  return turns.map((bytes) => {
    const wire = new WireReader(bytes);
    if (!has_terminal) return { abend: wire.text() };
    const aid = keyNamed(String.fromCharCode(wire.word()));
    const fields = Object.fromEntries(untilEnd(wire, (place) => [names[place], page.decode(wire.bytes())]));
    const text = page.decode(wire.bytes()) || undefined;
    const abend = wire.text();
    const cursor = wire.word();
    const shown = untilEnd(wire, (index) => ({
      map: maps[index],
      dark: untilEnd(wire, (place) => names[place] ?? ''),
    }));
    const screen = {
      cursor,
      maps: shown.flatMap(({ map }) => map ?? []),
      dark: new Set(shown.flatMap(({ dark }) => dark)),
    };
    return { abend, sent: { aid, fields, text }, screen };
  });
}

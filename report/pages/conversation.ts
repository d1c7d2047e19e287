// A finding's conversation at a terminal, with each screen as its user would see it.
import type { Finding } from '../../contracts/evidence.js';
import { type OnlineModel, OUTCOMES, OWN_FIELDS, REPLIES } from '../../contracts/online.js';
import type { ProgramModel, Slot } from '../../contracts/program-model.js';
import { type Reason, reason } from '../../contracts/reason.js';
import { legacyEncoding } from '../../records/charset.js';
import { readTurns, type Sent, type Turn } from '../../runners/legacy/turns.js';
import { type Blocks, section } from '../formats/document.js';
import type { Language } from '../text/language.js';
import { drawScreen } from './draw-screen.js';

const MAX_REQUESTS = 12;

interface Setting {
  readonly online: OnlineModel;
  readonly slots: readonly Slot[];
  readonly encoding: string;
  readonly language: Language;
}

function describeRequest({ aid: key, fields, text }: Sent, number: number, starts: boolean): Reason {
  if (starts) return reason('request-starts', { number });
  const all = Object.entries({ ...fields, text: text ?? '' });
  const typed = all.filter(([, value]) => value !== '').map(([name, value]) => `${name} = ${JSON.stringify(value)}`);
  return typed.length > 0 ? reason('request-typed', { number, key, typed }) : reason('request-key', { number, key });
}

function screenBlocks(record: Buffer | undefined, turn: Turn, marked: ReadonlySet<string>, setting: Setting): Blocks {
  const { online, slots, encoding, language } = setting;
  const said = (what: Reason): Blocks[number] => ({ paragraph: language.reason(what) });
  if (!record) return [said(reason('screen-is-missing'))];
  const values = new Map(slots.map(({ name, offset, size }) => [name, record.subarray(offset, offset + size)]));
  const textOf = (name: string): string => values.get(name)?.toString('latin1').trim() ?? '';
  const outcome = textOf(OWN_FIELDS.outcome);
  if (outcome === OUTCOMES.abend) return [said(reason('screen-has-abended', { code: turn.abend }))];
  const shown = turn.screen?.maps ?? [];
  const isNamed = ({ name }: { name: string }): boolean => name === textOf(OWN_FIELDS.map);
  const maps = shown.some(isNamed) ? shown : online.maps.filter(isNamed);
  const listing = drawScreen({ maps, values, dark: turn.screen?.dark ?? new Set(), marked, encoding });
  return [listing.length > 0 && { listing }, outcome === OUTCOMES.end && said(reason('screen-has-ended'))];
}

/** Nothing for a program with no terminal, whose requests and replies are records like any other. */
export function conversationBlocks(
  { legacy, target, differences }: Finding,
  model: ProgramModel,
  language: Language,
): Blocks {
  const { online, files } = model;
  const index = files.findIndex(({ dd }) => dd === REPLIES);
  const [layout] = files[index]?.written_layouts ?? [];
  if (!online?.has_terminal || !layout) return [];
  const encoding = legacyEncoding(model.charset);
  const setting = { online, slots: layout.fields, encoding, language };
  const turns = readTurns(legacy.turns ?? [], online, encoding);
  const expected = legacy.files[index]?.records ?? [];
  const said = (what: Reason): Blocks[number] => ({ paragraph: language.reason(what) });
  const skipped = Math.max(0, turns.length - MAX_REQUESTS);

  const blocks = turns.flatMap((turn, at): Blocks => {
    if (at < skipped || !turn.sent) return [];
    const before = expected[at - 1]?.toString('latin1', 0, layout.fields[0]?.size).trim();
    const request = said(describeRequest(turn.sent, at + 1, before !== ''));
    const own = target?.files[index]?.subarray(at * layout.size, (at + 1) * layout.size);
    const here = differences.filter(({ output, record }) => output === REPLIES && record === at + 1);
    const marked = new Set(here.flatMap(({ field }) => field ?? []));
    const cobol = screenBlocks(expected[at], turn, marked, setting);
    const isAlike = own !== undefined && expected[at]?.equals(own) === true;
    if (isAlike || !target) return [request, said(reason(isAlike ? 'screen-of-both' : 'screen-of-cobol')), ...cobol];
    const port = screenBlocks(own?.length ? own : undefined, { ...turn, abend: '' }, marked, setting);
    return [request, said(reason('screen-of-cobol')), ...cobol, said(reason('screen-of-port')), ...port];
  });
  const title = language.reason(reason('conversation'));
  return [section(title, [skipped > 0 && said(reason('requests-not-shown', { count: skipped })), ...blocks])];
}

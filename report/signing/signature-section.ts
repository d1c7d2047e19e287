import { type Inline, joined, plainText } from '../formats/document.js';
import { type Markup, markup } from '../formats/markup.js';
import { badge, inline } from '../html/render-blocks.js';
import type { Language } from '../text/language.js';
import type { Changes, Standing } from './seal.js';

const NAMED_FILES = 5;
/** Users' text is escaped, so neither mark can stand anywhere else in a report. */
const SECTION = /<section id="signatures">.*?<\/section>/s;

/** An instant to the minute, as every reader can take it. */
export function shownTime(iso: string): string {
  return `${iso.slice(0, 16).replace('T', ' ')} UTC`;
}

export function describeChanges({ parts, files }: Changes, { say, fullStop }: Language): Inline {
  const named = joined(files.slice(0, NAMED_FILES).map((code) => ({ code })));
  const more = files.length > NAMED_FILES ? [' ', say('andMore', files.length - NAMED_FILES)] : [];
  const what = say('changedSince', joined(parts.map((part) => say(`part-${part}`))));
  return files.length > 0 ? [what, fullStop, say('changedFiles', named), ...more] : [what, fullStop.trim()];
}

function card({ signature, changes }: Standing, language: Language): Markup {
  const { name, role, note, signed_at } = signature;
  const tone = changes ? 'diverged' : 'matched';
  const state = badge(tone, plainText(language.say(changes ? 'signatureStale' : 'signed')));
  const why = changes && markup`<p>${inline(describeChanges(changes, language))}</p>`;
  return markup`<div class="signature ${tone}">${state} <b>${name}</b> ${role} <span class="quiet">${shownTime(signed_at)}</span>${note && markup`<p>${note}</p>`}${why}</div>`;
}

/** `standings` is undefined if they cannot be read. */
export function signatureSection(standings: readonly Standing[] | undefined, language: Language): Markup {
  const { say } = language;
  const isSigned = standings?.some(({ changes }) => !changes);
  const advice = standings ? say('howToSign', { code: 'lockstep sign NAME' }) : say('signaturesDamaged');
  const unsigned = markup`<div class="signature inconclusive">${badge('inconclusive', plainText(say('unsigned')))} ${inline(advice)}</div>`;
  return markup`<section id="signatures">${!isSigned && unsigned}${standings?.map((one) => card(one, language))}</section>`;
}

/** A written report with other signatures. */
export function withSignatures(html: string, standings: readonly Standing[], language: Language): string {
  return html.replace(SECTION, () => signatureSection(standings, language).text);
}

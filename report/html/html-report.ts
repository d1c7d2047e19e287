import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import type { RunSettings } from '../../contracts/program-spec.js';
import type { SessionMetadata } from '../../contracts/session-metadata.js';
import { Markup, markup } from '../formats/markup.js';
import type { Reported } from '../pages/reported.js';
import { signOffNotes } from '../signing/sign-off-notes.js';
import { type Signing, signOffPage } from '../signing/sign-off-page.js';
import type { Language } from '../text/language.js';
import { type Entry, overview } from './overview.js';
import { programPage } from './program-page.js';
import { inline } from './render-blocks.js';

/** Up to this many characters, pages are plain HTML that needs no script. The rest are packed, and unpacked when opened. */
const PLAIN_BUDGET = 2_000_000;

function asset(name: string): { content: Markup; hash: string } {
  const text = readFileSync(new URL(name, import.meta.url), 'utf8');
  return { content: new Markup(text), hash: `sha256-${createHash('sha256').update(text).digest('base64')}` };
}

/** `report.html`: one file that asks for nothing from anywhere. */
export class HtmlReport {
  private readonly entries: Entry[] = [];
  private readonly pages: Markup[] = [];
  private size = 0;

  constructor(private readonly language: Language) {}

  add(reported: Reported): void {
    const anchor = `p${this.entries.length + 1}`;
    const page = programPage(reported, anchor, this.language);
    const notes = signOffNotes(reported, this.language);
    this.entries.push({ result: reported.result, isJob: reported.isJob, anchor, notes });
    this.size += page.text.length;
    this.pages.push(
      this.size <= PLAIN_BUDGET
        ? markup`<article id="${anchor}">${page}</article>\n`
        : markup`<script type="application/gzip" id="${anchor}">${gzipSync(page.text).toString('base64')}</script>\n`,
    );
  }

  finish(settings: RunSettings, metadata: SessionMetadata, signing: Signing = { standings: [] }): string {
    const { language } = this;
    const [style, script] = [asset('page.css'), asset('page.js')];
    const unread = this.size > PLAIN_BUDGET && markup`<noscript>${inline(language.say('needsScripts'))}</noscript>`;
    return markup`<!doctype html>
<html lang="${language.code}"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src '${style.hash}'; script-src '${script.hash}'">
<title>${inline(language.say('title'))}</title>
<style>${style.content}</style><script>${script.content}</script></head>
<body><main><article id="sign-off" class="shown">${signOffPage(this.entries, metadata, signing, language)}</article>
<article id="home">${overview(this.entries, settings, metadata, language)}</article>
${this.pages}${unread}</main></body></html>
`.text;
  }
}

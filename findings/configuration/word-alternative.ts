import type { TargetConfig } from '../../contracts/config.js';
import type { ProgramModel } from '../../contracts/program-model.js';
import { type Reason, reason } from '../../contracts/reason.js';
import type { RecordStyle } from '../../records/style.js';
import { conventionsOf } from '../../resources/kinds.js';
import type { Alternative, Change } from './alternative.js';

export interface Configured {
  readonly name: string;
  readonly files: ProgramModel['files'];
  readonly target: TargetConfig;
  readonly style: RecordStyle;
}

function scalar(value: unknown): string {
  return /^[\w-]+$/.test(String(value)) ? String(value) : JSON.stringify(value);
}

function settingsText(change: Change): string {
  return Object.entries(change)
    .map(([key, value]) => `${key}: ${scalar(value)}`)
    .join(', ');
}

function lineFor(program: string, { files }: Alternative): string {
  const entries = Object.entries(files).map(([dd, change]) => `${scalar(dd)}: {${settingsText(change)}}`);
  return `programs.${program}.target.files: {${entries.join(', ')}}`;
}

/** What holds now of the settings that the alternative changes. */
function asSet({ files, target, style }: Configured, alternative: Alternative): Alternative {
  const entries = files.flatMap((file): [string, Change][] => {
    const change = alternative.files[file.dd];
    if (!change) return [];
    const { framing, resultFraming, target: own } = conventionsOf(file, target, style);
    if (change.sign) return [[file.dd, { sign: own.sign }]];
    if (change.encoding) return [[file.dd, { encoding: own.encoding }]];
    return [[file.dd, { framing: file.input ? framing : resultFraming }]];
  });
  return { files: Object.fromEntries(entries) };
}

/** The alternative in words, with the line that sets it and the line that rules it out. */
export function wordAlternative(
  configured: Configured,
  alternative: Alternative,
): { settings: Reason[]; line: string; otherwise: string } {
  const { name } = configured;
  const { files, text } = alternative;
  if (text) {
    const line = (value: string): string => `programs.${name}.target.method.text: ${value}`;
    const settings = [reason('verbatim', { text: `text: ${text}` })];
    return { settings, line: line(text), otherwise: line(text === 'padded' ? 'trimmed' : 'padded') };
  }
  return {
    settings: Object.entries(files).map(([dd, change]) =>
      reason('setting-for-file', { setting: settingsText(change), dd }),
    ),
    line: lineFor(name, alternative),
    otherwise: lineFor(name, asSet(configured, alternative)),
  };
}

import type { FileSettings, TargetConfig } from '../../contracts/config.js';
import type { DataFile } from '../../contracts/program-model.js';
import { codePage } from '../../records/code-page.js';
import { fileSettings } from '../../records/conventions.js';
import { isMapped } from '../../records/mappings/open-mapping.js';
import { isSetting, kindOf } from '../../resources/kinds.js';
import { withText } from '../../runners/port/drivers/method/method-target.js';

export type Change = Pick<
  FileSettings,
  'framing' | 'result_framing' | 'sign' | 'encoding' | 'format' | 'delimiter' | 'header'
>;

/** Settings other than the user's: for files by their DD names, and for the texts that a method is given. */
export interface Alternative {
  readonly files: Readonly<Record<string, Change>>;
  readonly text?: 'padded' | 'trimmed';
}

/** The commonest first. They differ from it in brackets, the exclamation mark and national letters. */
export const EBCDIC_PAGES = ['cp037', 'cp1047', 'cp500', 'cp273', 'cp930', 'cp939'];

export const AS_SET: Alternative = { files: {} };

export function withChange(alternative: Alternative, dd: string, change: Change): Alternative {
  return { ...alternative, files: { ...alternative.files, [dd]: { ...alternative.files[dd], ...change } } };
}

export function targetUnder(target: TargetConfig, { files, text }: Alternative): TargetConfig {
  const changed = Object.entries(files).map(([dd, change]) => [dd, { ...fileSettings(target, dd), ...change }]);
  const isChanged = (name: string): boolean => Object.keys(files).some((dd) => dd.toUpperCase() === name.toUpperCase());
  const kept = Object.entries(target.files ?? {}).filter(([dd]) => !isChanged(dd));
  return { ...(text ? withText(target, text) : target), files: Object.fromEntries([...kept, ...changed]) };
}

/** Whether the port has the file as records at a path, and so in a form that the settings may have wrong. */
export function isRecordFile(file: DataFile, target: TargetConfig): boolean {
  const settings = fileSettings(target, file.dd);
  return kindOf(file).hasPath && !isSetting(file) && !isMapped(settings) && settings.table === undefined;
}

/** Whether every record is unreadable without it. Other signs or accents spoil only some values, as a defect does. */
export function changesForm({ framing, result_framing, format, encoding }: Change): boolean {
  return (framing ?? result_framing ?? format) !== undefined || (encoding !== undefined && codePage(encoding).ebcdic);
}

/** Whether it goes against what the user has said of one of these very files. */
export function overrules({ files }: Alternative, target: TargetConfig): boolean {
  return Object.entries(files).some(([dd, change]) => {
    const own = fileSettings(target, dd);
    const reframes = (change.format ?? change.result_framing) !== undefined && own.framing !== undefined;
    return reframes || Object.keys(change).some((key) => Object.hasOwn(own, key));
  });
}

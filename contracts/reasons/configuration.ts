// The messages about settings that do not suit the port.
import type { Wording } from './wording.js';

export const CONFIGURATION = {
  'port-agrees-with': [
    'the port agrees with {settings}, and not with the settings that it has. {cure}',
    '移行先は現在の設定では一致しませんが、{settings} とすると一致します。{cure}',
  ],
  'port-mostly-agrees-with': [
    'the port agrees with {settings} in {agreed} of {compared} cases, and with the settings that it has in far fewer. The rest may be defects. {cure}',
    '移行先は現在の設定ではほとんど一致しませんが、{settings} とすると {compared} 件中 {agreed} 件のケースで一致します。残りは不具合の可能性があります。{cure}',
  ],
  'port-has-form': [
    'the port seems to have {settings}, and no mapping says so. {cure}',
    '移行先は {settings} の形式のようですが、マッピングが設定されていません。{cure}',
  ],
  'setting-for-file': ['{setting} for {dd}', '{dd} を {setting}'],
  'set-form-or-insist': [
    'If that is meant, set {line}. To have it reported as a defect, set {otherwise}',
    '意図した形式であれば {line} を設定してください。不具合として報告するには {otherwise} を設定してください',
  ],
  'agrees-against-setting': [
    'the port agrees with {settings}. The configuration says otherwise, so the differences are reported as defects',
    '移行先は {settings} とすると一致します。設定がそれと異なるため、差異を不具合として報告します',
  ],
} as const satisfies Wording;

import { type Block, type Inline, joined, place, section, table } from '../formats/document.js';
import { type Assumption, assumptionsOf, type Basis, type Claim } from '../pages/assumptions.js';
import type { Judged } from '../pages/reported.js';
import type { Language } from './language.js';

/** In English and in Japanese. */
const WORDS = {
  intro: [
    'Every valid case obeys these. The verdict says nothing of data that does not, so check each against your real data.',
    '有効なケースはすべて次の前提に従います。前提に合わないデータについて、判定は何も示しません。実データと照らして確認してください。',
  ],
  data: ['Data', 'データ'],
  assumption: ['Assumption', '前提'],
  basis: ['From', '根拠'],
  allData: ['All inputs', 'すべての入力'],
  unique: ['No two records have the same {0}', '{0} が同じレコードは存在しない'],
  allDiffer: ['No two records are the same', '内容が同じレコードは存在しない'],
  repeats: ['Several records may have the same {0}', '{0} が同じレコードは複数存在しうる'],
  sorted: ['Records are in the order of {0}', 'レコードは {0} の順に並んでいる'],
  descending: ['{0} (descending)', '{0}（降順）'],
  digits: [
    'Text that the program uses as a number has digits there: {0}',
    '数値として使われる文字項目は、その位置に数字を持つ: {0}',
  ],
  numbers: [
    'Numbers that are not tested with NUMERIC hold only digits: {0}',
    'NUMERIC で検査されない数字項目は数字だけを持つ: {0}',
  ],
  'not-null': ['Never NULL: {0}', 'NULL にならない: {0}'],
  rule: ['{0}: {1}', '{0}: {1}'],
  values: ['one of {0}', '{0} のいずれか'],
  min: ['at least {0}', '{0} 以上'],
  max: ['at most {0}', '{0} 以下'],
  format: ['a date or time that exists, as {0}', '実在する日付または時刻（{0}）'],
  validNumber: ['a valid number', '有効な数値'],
  ruleCharset: ['characters of {0}', '{0} の文字'],
  oneLength: ['Every record has {0} bytes', 'レコード長は常に {0} バイト'],
  lengths: ['Records have from {0} to {1} bytes', 'レコード長は {0}～{1} バイト'],
  forms: ['Each record has one of {0} forms', '各レコードは {0} 種類の形式のいずれかである'],
  refers: ['{0} refers to a row that is in {1}', '{0} は {1} に存在する行を参照する'],
  ordered: ['{0} is no greater than {1}', '{0} は {1} 以下である'],
  oneParm: ['The PARM is {0}', 'PARM は {0} である'],
  parms: ['The PARM is one of {0}', 'PARM は {0} のいずれかである'],
  charset: ['Text holds only printable characters of {0}', '文字項目は {0} の印字可能な文字だけを持つ'],
  preferred: ['A signed number has the sign C or D', '符号付き数字項目の符号は C または D である'],
  any: [
    'A signed number has the sign C, D or F, or none',
    '符号付き数字項目の符号は C、D、F のいずれか、または符号なしである',
  ],
} as const;

const BASES: Readonly<Record<Basis, readonly [string, string]>> = {
  configuration: ['lockstep.yaml', 'lockstep.yaml'],
  jcl: ['The JCL', 'JCL'],
  source: ['The SELECT, the FD or the record’s description', 'SELECT 句、FD またはレコード記述'],
  use: ['How the program uses it', 'プログラムでの使われ方'],
  caller: ['What any caller is relied on for', '呼び出し元が守るとみなす条件'],
  ddl: ['The DDL', 'DDL'],
  design: ['A design document', '設計書'],
  default: ['Lockstep’s default', 'Lockstep の既定値'],
};

function codes(names: readonly (string | number)[]): Inline {
  return joined(names.map((name) => ({ code: String(name) })));
}

class Wording {
  private readonly column: 0 | 1;

  constructor({ code }: Pick<Language, 'code'>) {
    this.column = code === 'en' ? 0 : 1;
  }

  say(phrase: keyof typeof WORDS, ...values: readonly Inline[]): Inline {
    return WORDS[phrase][this.column]
      .split(/\{(\d)\}/)
      .map((part, at) => (at % 2 === 1 ? (values[Number(part)] ?? '') : part));
  }

  private rule({ values, min, max, format, charset }: Extract<Claim, { kind: 'rule' }>['rule']): Inline {
    const parts = [
      values && this.say('values', codes(values)),
      min && this.say('min', min),
      max && this.say('max', max),
      format && this.say('format', codes([format])),
      charset && this.say('ruleCharset', codes(charset)),
    ];
    if (!parts.some(Boolean)) return this.say('validNumber');
    return joined(
      parts.flatMap((part) => (part ? [part] : [])),
      '; ',
    );
  }

  claim(claim: Claim): Inline {
    switch (claim.kind) {
      case 'sorted': {
        const keys = claim.keys.map(({ name, descending }) =>
          descending ? this.say('descending', codes([name])) : codes([name]),
        );
        return this.say('sorted', joined(keys));
      }
      case 'rule':
        return this.say('rule', codes([claim.field]), this.rule(claim.rule));
      case 'lengths':
        return this.say(claim.least === claim.most ? 'oneLength' : 'lengths', claim.least, claim.most);
      case 'forms':
        return this.say('forms', claim.count);
      case 'refers':
        return this.say('refers', codes(claim.fields), codes([claim.table]));
      case 'ordered':
        return this.say('ordered', codes([claim.lower]), codes([claim.higher]));
      case 'parm':
        return this.say(
          claim.values.length === 1 ? 'oneParm' : 'parms',
          codes(claim.values.map((value) => `'${value}'`)),
        );
      case 'charset':
        return this.say('charset', codes(claim.names));
      case 'signs':
        return this.say(claim.signs);
      default:
        return claim.fields.length === 0 ? this.say('allDiffer') : this.say(claim.kind, codes(claim.fields));
    }
  }

  row(one: Assumption): Inline[] {
    const subject = one.kind === 'parm' ? (one.step ?? 'PARM') : one.file;
    const basis = BASES[one.basis][this.column];
    return [
      subject ? codes([subject]) : this.say('allData'),
      this.claim(one),
      one.place ? [basis, ': ', place(one.place)] : basis,
    ];
  }
}

export function assumptionHeads(language: Language): Inline[] {
  return (['data', 'assumption', 'basis'] as const).map((phrase) => new Wording(language).say(phrase));
}

export function assumptionRows({ spec, model }: Pick<Judged, 'spec' | 'model'>, language: Language): Inline[][] {
  const wording = new Wording(language);
  return assumptionsOf(spec, model).map((one) => wording.row(one));
}

/** A section of summary.md and report.html. */
export function assumptionsSection(judged: Pick<Judged, 'spec' | 'model'>, language: Language): Block | undefined {
  const intro = { paragraph: new Wording(language).say('intro') };
  return section(language.say('assumptions'), [
    intro,
    table(assumptionHeads(language), assumptionRows(judged, language)),
  ]);
}

// The messages about the control statements of SORT, IDCAMS and IEBGENER.
import type { Wording } from './wording.js';

export const UTILITIES = {
  'utility-faulty': ['{what}', '{what}'],
  'sort-field-expected': [
    '{item} stands where a field belongs, and is no symbol of SYMNAMES',
    'フィールドを書く位置に {item} がありますが、SYMNAMES のシンボルではありません',
  ],
  'sort-field-missing': ['a field is missing', 'フィールドの指定がありません'],
  'utility-unsupported': ['{what} is not supported', '{what} には対応していません'],
  'unsupported-in-statement': ['{word} in {statement}', '{statement} の {word}'],
  'sort-hex-invalid': ['{item} is no hexadecimal string', '{item} は 16 進文字列ではありません'],
  'sort-field-invalid': ['{field} is no field of a record', '{field} はレコードのフィールドとして正しくありません'],
  'sort-format-missing': [
    'the field {position},{size} has no format',
    'フィールド {position},{size} に形式の指定がありません',
  ],
  'unsupported-sort-format': ['the format {word}', '形式 {word}'],
  'unsupported-sort-constant': ['the constant {item}', '定数 {item}'],
  'sort-constant-invalid': ['{item} is no constant or symbol', '{item} は定数でもシンボルでもありません'],
  'sort-operands-unlike': [
    'a field of format {format} cannot be compared with {item}',
    '形式 {format} のフィールドは {item} と比較できません',
  ],
  'unsupported-sort-comparison': ['the comparison {word}', '比較演算子 {word}'],
  'sort-substring-needs-string': ['a test of format SS needs a string', '形式 SS の条件には文字列が必要です'],
  'sort-connective-expected': ['{word} stands where AND or OR belongs', 'AND か OR を書く位置に {word} があります'],
  'sort-length-out-of-range': ['LENGTH must be from 1 to 44', 'LENGTH は 1 から 44 の範囲で指定します'],
  'unsupported-sort-number-length': ['a {format} number of this length', 'この長さの {format} 形式の数値'],
  'unsupported-sort-mask': ['the mask {mask}', '編集マスク {mask}'],
  'sort-seqnum-incomplete': ['SEQNUM needs a length and a numeric format', 'SEQNUM には長さと数値形式が必要です'],
  'sort-copied-field-has-format': [
    'the field {position},{size} is copied, and so takes no format',
    'フィールド {position},{size} はそのままコピーされるため、形式は指定できません',
  ],
  'unsupported-sort-item': ['{item} in a reformatted record', 'レコードの再編集での {item}'],
  'sort-column-invalid': [
    'column {column} lies within the item before it, or is no column',
    '桁 {column} は直前の項目と重なっているか、桁の指定として正しくありません',
  ],
  'sort-order-missing': [
    'the key {position},{size} needs A or D after it',
    'キー {position},{size} の後には A か D が必要です',
  ],
  'sort-sum-field-invalid': [
    'SUM cannot add the field {position},{size},{format}',
    'フィールド {position},{size},{format} は SUM で合計できません',
  ],
  'unsupported-sort-option': ['the option {name}', 'オプション {name}'],
  'sort-statement-twice': [
    '{verb} follows another statement of its kind',
    '{verb} の前に同じ種類のステートメントがあります',
  ],
  'sort-fields-missing': ['{verb} has no FIELDS', '{verb} に FIELDS がありません'],
  'unsupported-sort-statement': ['the statement {verb}', 'ステートメント {verb}'],
  'sort-statement-missing': [
    'there is no SORT, MERGE or OPTION COPY statement',
    'SORT、MERGE、OPTION COPY のどのステートメントもありません',
  ],
  'sort-sum-overlaps-key': ['a SUM field overlaps a key', 'SUM のフィールドがキーと重なっています'],
  'sort-field-beyond-inrec': [
    'a field ends at byte {reach}, and the records that INREC builds have {length}',
    'フィールドが {reach} バイト目で終わりますが、INREC が作るレコードは {length} バイトです',
  ],
  'sort-count-invalid': [
    '{name} takes a whole number, and not {value}',
    '{name} には整数を指定します ({value} は不可)',
  ],
  'sort-byte-invalid': ['{name} takes one byte, and not {value}', '{name} には 1 バイトを指定します ({value} は不可)'],
  'sort-vtof-without-build': ['VTOF needs a BUILD', 'VTOF には BUILD が必要です'],
  'unsupported-split': ['SPLIT of a report, or of records of several lines', 'レポートまたは複数行のレコードの SPLIT'],
  'join-side-missing': [
    'a join needs exactly one JOINKEYS for {file}',
    '結合には {file} の JOINKEYS がちょうど 1 つ必要です',
  ],
  'join-keys-unlike': [
    'the keys of F1 and F2 differ in number, length or order',
    'F1 と F2 でキーの数、長さ、順序のいずれかが異なります',
  ],
  'join-reformat-missing': ['this join needs a REFORMAT statement', 'この結合には REFORMAT ステートメントが必要です'],
  'join-field-without-file': [
    'the first field of REFORMAT needs F1: or F2:',
    'REFORMAT の最初のフィールドには F1: か F2: が必要です',
  ],
  'join-field-beyond': [
    'a field ends at byte {reach}, and the records that REFORMAT builds have {length}',
    'フィールドが {reach} バイト目で終わりますが、REFORMAT が作るレコードは {length} バイトです',
  ],
  'unsupported-variable-join': ['a position with no length in REFORMAT', 'REFORMAT の長さのない位置指定'],
  'unsupported-variable-splice': ['SPLICE of variable records', '可変長レコードの SPLICE'],
  'unsupported-icetool-operator': ['the operator {operator}', '演算子 {operator}'],
  'unsupported-icetool-sort': [
    'a SORT under {operator} that does not start with its ON fields',
    'ON のフィールドで始まらない {operator} の SORT',
  ],
  'icetool-operand-missing': ['{operator} has no {name}', '{operator} に {name} がありません'],
  'icetool-using-missing': [
    'USING names {dd}, and the step has no such DD',
    'USING が指す DD {dd} がステップにありません',
  ],
  'sql-statement-too-long': ['a statement has more than {most} bytes', '{most} バイトを超える文があります'],
  'sql-listing-read': [
    'a later step uses its SYSPRINT, which Lockstep does not write',
    '後続のステップが SYSPRINT を使いますが、Lockstep はこれを出力しません',
  ],
  'idcams-parenthesis-not-closed': [
    'a parenthesis is not closed. If the command goes on, end its line with -',
    '括弧が閉じていません。コマンドが次の行に続く場合は、行末に - を付けてください',
  ],
  'idcams-parenthesis-not-opened': ['a parenthesis is closed that was never opened', '開いていない括弧を閉じています'],
  'idcams-test-unreadable': [
    'IF and SET take LASTCC or MAXCC, a sign and a number',
    'IF と SET には、LASTCC または MAXCC、演算子、数値を指定します',
  ],
  'idcams-if-without-then': ['an IF has no THEN', 'IF に THEN がありません'],
  'idcams-else-without-if': ['an ELSE has no IF', 'ELSE に対応する IF がありません'],
  'unsupported-generic-name': ['the generic name {word}', '総称名 {word}'],
  'idcams-numbers-invalid': [
    'KEYS and RECORDSIZE take two numbers each',
    'KEYS と RECORDSIZE には、それぞれ 2 つの数値を指定します',
  ],
  'idcams-name-missing': ['DEFINE {kind} has no NAME', 'DEFINE {kind} に NAME がありません'],
  'idcams-delete-names-nothing': ['DELETE names nothing', 'DELETE に対象の指定がありません'],
  'unsupported-idcams-command': ['the command {verb}', 'コマンド {verb}'],
  'repro-key-missing': ['{word} names no key', '{word} にキーの指定がありません'],
  'repro-dataset-missing': [
    'REPRO has no {side}FILE or {side}DATASET',
    'REPRO に {side}FILE も {side}DATASET もありません',
  ],
  'control-statements-missing': [
    'its control statements, {dsn}, are missing. Add that member under legacy.jcl',
    '制御ステートメント {dsn} がありません。そのメンバーを legacy.jcl の下に追加してください',
  ],
  'unsupported-iebgener-editing': ['editing by control statements', '制御ステートメントによる編集'],
} as const satisfies Wording;

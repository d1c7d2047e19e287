import type { RegisterEntry } from './entry.js';

export const REFERENCE = 'Db2 for z/OS SQL Reference';

export const CORRECTED: readonly Omit<RegisterEntry, 'state'>[] = [
  {
    id: 'sql-integer-arithmetic',
    construct: 'arithmetic on integers in SQL',
    mainframe: 'Gives an INTEGER, or a BIGINT if an operand is one. A result that does not fit is SQLCODE -802.',
    japanese: {
      construct: 'SQL での整数の演算',
      mainframe:
        '結果は INTEGER で、オペランドに BIGINT があれば BIGINT です。収まらない結果は SQLCODE -802 になります。',
    },
    recognised: 'The precompiler works out the type of each operand.',
    source: `${REFERENCE}, Arithmetic with two integer operands`,
    basis: 'manual',
  },
  {
    id: 'sql-decimal-arithmetic',
    construct: 'arithmetic on decimals in SQL',
    mainframe:
      'Takes the precision and scale of a result from those of its operands, under DEC15 or DEC31. Further decimals are cut off, and further whole digits are SQLCODE -802.',
    japanese: {
      construct: 'SQL での 10 進数の演算',
      mainframe:
        '結果の精度と位取りは、DEC15 または DEC31 に従ってオペランドから決まります。それを超える小数部は切り捨てられ、整数部があふれると SQLCODE -802 になります。',
    },
    recognised: 'The precompiler works out the type of each operand.',
    source: `${REFERENCE}, Decimal multiplication and Decimal division`,
    basis: 'manual',
  },
  {
    id: 'sql-sum-average',
    construct: 'SUM or AVG',
    mainframe:
      'The average of integers is an integer, and that of decimals is cut to a scale that DEC15 or DEC31 gives. A sum that does not fit its type is SQLCODE -802.',
    japanese: {
      construct: 'SUM または AVG',
      mainframe:
        '整数の平均は整数です。10 進数の平均は、DEC15 または DEC31 で決まる位取りに切り捨てられます。型に収まらない合計は SQLCODE -802 になります。',
    },
    recognised: 'The precompiler works out the type of the argument.',
    source: `${REFERENCE}, AVG and SUM`,
    basis: 'manual',
  },
  {
    id: 'sql-error-with-indicator',
    construct: 'a zero divisor or an overflow in a select list, with an indicator variable',
    mainframe: 'Gives SQLCODE +802 for that row, sets the indicator to -2, and assigns the other values.',
    japanese: {
      construct: '標識変数がある選択リストでのゼロ除算またはオーバーフロー',
      mainframe: 'その行は SQLCODE +802 になり、標識変数に -2 を設定して、ほかの値は代入します。',
    },
    recognised: 'The value is marked in the result of the query.',
    source: 'Db2 for z/OS Codes, +802',
    basis: 'manual',
  },
  {
    id: 'sql-text-order',
    construct: 'text that SQL sorts or compares by order',
    mainframe: "Uses EBCDIC's order, with the shorter text padded with blanks.",
    japanese: {
      construct: 'SQL がソートまたは大小比較する文字列',
      mainframe: '短い方を空白で埋め、EBCDIC の順序で比較します。',
    },
    recognised: 'ORDER BY, <, >, BETWEEN, MIN or MAX has text for its operand.',
    source: `${REFERENCE}, String comparisons`,
    basis: 'memory',
  },
  {
    id: 'sql-ccsid',
    construct: 'the order of text in a table whose CCSID is UNICODE or ASCII',
    mainframe: "Uses the order of the table's own bytes, in which digits come before letters.",
    japanese: {
      construct: 'CCSID が UNICODE または ASCII の表での文字列の順序',
      mainframe: 'その表のバイト順を使います。数字は英字より前になります。',
    },
    recognised: 'The DDL of the table, its table space or its database names the CCSID.',
    source: `${REFERENCE}, Conversion rules for comparisons`,
    basis: 'memory',
  },
  {
    id: 'sql-unasked-order',
    construct: 'GROUP BY, DISTINCT or UNION with no ORDER BY',
    mainframe: 'Promises no order, but sorts the rows to do the work, and programs rely on that.',
    japanese: {
      construct: 'ORDER BY のない GROUP BY、DISTINCT、UNION',
      mainframe: '順序は保証されませんが、処理のために行をソートするため、その順序に依存するプログラムがあります。',
    },
    recognised: 'The precompiler sees the query.',
    source: 'Db2 for z/OS Managing Performance, Sorts of data',
    basis: 'memory',
  },
  {
    id: 'sql-hex-constant',
    construct: 'a hexadecimal constant in SQL',
    mainframe: "Its bytes are EBCDIC's, so X'40' is a blank.",
    japanese: {
      construct: 'SQL の 16 進定数',
      mainframe: "バイトは EBCDIC です。X'40' は空白になります。",
    },
    recognised: 'The precompiler sees the constant.',
    source: `${REFERENCE}, Character string constants`,
    basis: 'memory',
  },
  {
    id: 'sql-unique-null',
    construct: 'a change of a unique index that has a nullable column',
    mainframe: 'Takes two NULLs to be equal, so the second is SQLCODE -803, unless the index says WHERE NOT NULL.',
    japanese: {
      construct: 'NULL 可能な列を含むユニーク索引の変更',
      mainframe:
        '2 つの NULL を等しいとみなします。索引に WHERE NOT NULL がなければ、2 件目は SQLCODE -803 になります。',
    },
    recognised: 'The DDL has such an index.',
    source: `${REFERENCE}, CREATE INDEX`,
    basis: 'memory',
  },
  {
    id: 'sql-key-at-end',
    construct: 'an UPDATE that works out new values for a unique key',
    mainframe: 'Checks the key when the statement ends, so SET K = K + 1 succeeds in any order of rows.',
    japanese: {
      construct: 'ユニーク・キーの新しい値を計算する UPDATE',
      mainframe: 'キーは文の終了時に検査されるため、SET K = K + 1 は行の順序にかかわらず成功します。',
    },
    recognised: 'A column of a key is set to an expression.',
    source: `${REFERENCE}, UPDATE`,
    basis: 'memory',
  },
  {
    id: 'sql-substr',
    construct: 'SUBSTR',
    mainframe: 'A part that goes past the declared length of the string is SQLCODE -138.',
    japanese: {
      construct: 'SUBSTR',
      mainframe: '文字列の宣言された長さを超える部分を指定すると、SQLCODE -138 になります。',
    },
    recognised: 'The precompiler works out the declared length.',
    source: 'Db2 for z/OS Installation and Migration, SUBSTR COMPATIBILITY field',
    basis: 'manual',
  },
  {
    id: 'sql-date-strings',
    construct: 'the function DATE with a string',
    mainframe: 'Takes yyyyddd and yyyymmddhhmmss too. A date that starts with a blank is SQLCODE -180.',
    japanese: {
      construct: '文字列を渡された DATE 関数',
      mainframe: 'yyyyddd と yyyymmddhhmmss の形式も受け付けます。空白で始まる日付は SQLCODE -180 になります。',
    },
    recognised: 'The precompiler sees the call.',
    source: `${REFERENCE}, DATE and String representations of datetime values`,
    basis: 'memory',
  },
  {
    id: 'sql-date-range',
    construct: 'a duration that is added to a date or taken from one',
    mainframe: 'A result outside the years 1 to 9999 is SQLCODE -183.',
    japanese: {
      construct: '日付に対する期間の加算または減算',
      mainframe: '結果が 1 年から 9999 年の範囲を外れると、SQLCODE -183 になります。',
    },
    recognised: 'The precompiler sees the duration.',
    source: 'Db2 for z/OS Codes, -183',
    basis: 'memory',
  },
  {
    id: 'sql-fraction-of-second',
    construct: 'a timestamp that is stored with fewer than six decimals',
    mainframe: 'Cuts the fraction of a second off, as it does for CURRENT TIME. It never rounds.',
    japanese: {
      construct: '小数部 6 桁未満で格納されるタイム・スタンプ',
      mainframe: 'CURRENT TIME と同様に、秒の端数を切り捨てます。丸めることはありません。',
    },
    recognised: 'The type of the column.',
    source: `${REFERENCE}, Datetime assignments`,
    basis: 'memory',
  },
  {
    id: 'sql-sequence-range',
    construct: 'the next value of a sequence',
    mainframe: 'Past the end of its range, it starts again under CYCLE, and is SQLCODE -359 otherwise.',
    japanese: {
      construct: 'シーケンスの次の値',
      mainframe: '範囲の終わりを超えると、CYCLE があれば先頭に戻り、なければ SQLCODE -359 になります。',
    },
    recognised: 'The precompiler sees the expression.',
    source: `${REFERENCE}, CREATE SEQUENCE`,
    basis: 'memory',
  },
  {
    id: 'sql-warning-flags',
    construct: 'a warning in SQLWARN',
    mainframe:
      'Sets SQLWARN2 where SUM, AVG or COUNT leaves out a NULL, SQLWARN3 where host variables are too few, and SQLWARN6 where a date is moved to the end of its month.',
    japanese: {
      construct: 'SQLWARN の警告',
      mainframe:
        'SUM、AVG、COUNT が NULL を除外すると SQLWARN2 を、ホスト変数が足りないと SQLWARN3 を、日付が月末に調整されると SQLWARN6 を設定します。',
    },
    recognised: 'The database tells of each as the statement runs.',
    source: `${REFERENCE}, Description of SQLCA fields`,
    basis: 'memory',
  },
  {
    id: 'sql-rowset',
    construct: 'a FETCH, INSERT or MERGE of many rows',
    mainframe:
      'Counts the rows in SQLERRD(3). A short rowset comes with +100. An error undoes the whole change, unless it is NOT ATOMIC.',
    japanese: {
      construct: '複数行の FETCH、INSERT、MERGE',
      mainframe:
        '行数を SQLERRD(3) に入れます。行セットが満たない場合は +100 になります。NOT ATOMIC でなければ、エラーで変更全体が取り消されます。',
    },
    recognised: 'The statement has ROWSET or FOR n ROWS.',
    source: `${REFERENCE}, FETCH and INSERT`,
    basis: 'memory',
  },
  {
    id: 'sql-dynamic',
    construct: 'a statement that the program prepares',
    mainframe:
      'Reads the text when it is prepared. A parameter marker has the type of the other operand, so a number may lose decimals.',
    japanese: {
      construct: 'プログラムが PREPARE する文',
      mainframe:
        'PREPARE の時点で文を解釈します。パラメーター・マーカーは相手のオペランドの型になるため、小数部が切り捨てられることがあります。',
    },
    recognised: 'PREPARE or EXECUTE IMMEDIATE is run.',
    source: `${REFERENCE}, PREPARE`,
    basis: 'memory',
  },
];

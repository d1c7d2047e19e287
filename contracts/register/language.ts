import type { RegisterEntry } from './entry.js';

const REFERENCE = 'Enterprise COBOL Language Reference';

export const LANGUAGE: readonly RegisterEntry[] = [
  {
    id: 'json',
    construct: 'a JSON statement',
    mainframe:
      'Converts between items and JSON text in UTF-8, and sets JSON-CODE and JSON-STATUS. GnuCOBOL parses nothing, and leaves tables out.',
    japanese: {
      construct: 'JSON 文',
      mainframe:
        '項目と UTF-8 の JSON テキストを相互に変換し、JSON-CODE と JSON-STATUS を設定します。GnuCOBOL は解析せず、テーブルを省きます。',
    },
    recognised: 'By the statement.',
    state: 'corrected',
    source: `${REFERENCE}, JSON GENERATE and JSON PARSE. The matching of names, the form of numbers and the exception codes were read`,
    basis: 'memory',
  },
  {
    id: 'json-generate',
    construct: 'a rare form of JSON GENERATE',
    mainframe:
      'Writes floating-point, DBCS and P-scaled packed items, control characters, unnamed groups, INDICATING phrases, tables with suppressed entries, and a part of a text that does not fit.',
    japanese: {
      construct: 'JSON GENERATE のまれな使い方',
      mainframe:
        '浮動小数点項目、DBCS 項目、P を含むパック 10 進数項目、制御文字、名前のないグループ、INDICATING 句、要素が抑止されたテーブル、収まらないテキストの一部を書き出します。',
    },
    recognised:
      'By the statement, or as the program runs. A text that does not fit counts unless the program tests for the exception.',
    state: 'not-modelled',
    source: `${REFERENCE}, JSON GENERATE`,
    basis: 'memory',
  },
  {
    id: 'json-parse',
    construct: 'a rare form of JSON PARSE',
    mainframe:
      'Fills edited text, DBCS and P-scaled packed items, and takes INDICATING phrases. Releases differ on a string with a sign or a point for a number, and on the code for true or false. An exception may leave some items filled.',
    japanese: {
      construct: 'JSON PARSE のまれな使い方',
      mainframe:
        '英数字編集項目、DBCS 項目、P を含むパック 10 進数項目に値を入れ、INDICATING 句を扱います。符号や小数点を含む文字列を数値に入れる場合や、true と false に対するコードは、リリースによって異なります。例外のときは一部の項目だけが変更されることがあります。',
    },
    recognised:
      'By the statement, or as the program runs. Partly filled items count unless the program tests for the exception.',
    state: 'not-modelled',
    source: `${REFERENCE}, JSON PARSE`,
    basis: 'memory',
  },
  {
    id: 'xml',
    construct: 'an XML statement',
    mainframe:
      'Converts items to XML text, or runs the processing procedure for each event of z/OS XML System Services. GnuCOBOL parses nothing, and leaves tables out.',
    japanese: {
      construct: 'XML 文',
      mainframe:
        '項目を XML テキストに変換するか、z/OS XML System Services のイベントごとに処理プロシージャーを実行します。GnuCOBOL は解析せず、テーブルを省きます。',
    },
    recognised: 'By the statement.',
    state: 'corrected',
    source: `${REFERENCE}, XML GENERATE and XML PARSE. The phrases, the trimming and the events of a simple document were read`,
    basis: 'memory',
  },
  {
    id: 'xml-generate',
    construct: 'a rare form of XML GENERATE',
    mainframe:
      'Writes floating-point, DBCS and P-scaled packed items, unnamed groups, the EBCDIC bytes of an item that holds control characters, and a part of a text that does not fit.',
    japanese: {
      construct: 'XML GENERATE のまれな使い方',
      mainframe:
        '浮動小数点項目、DBCS 項目、P を含むパック 10 進数項目、名前のないグループ、制御文字を含む項目の EBCDIC のバイト、収まらないテキストの一部を書き出します。',
    },
    recognised:
      'By the statement, or as the program runs. A text that does not fit counts unless the program tests for the exception.',
    state: 'not-modelled',
    source: `${REFERENCE}, XML GENERATE`,
    basis: 'memory',
  },
  {
    id: 'xml-parse',
    construct: 'a rare form of XML PARSE',
    mainframe:
      'Validates against a schema, reads a document type, takes a segment that ends inside markup, and has other events under XMLPARSE(COMPAT).',
    japanese: {
      construct: 'XML PARSE のまれな使い方',
      mainframe:
        'スキーマによる妥当性検査、文書型の読み取り、マークアップの途中で終わるセグメントの処理を行います。XMLPARSE(COMPAT) ではイベントが異なります。',
    },
    recognised: 'By the statement and the option, or as the program runs.',
    state: 'not-modelled',
    source: `${REFERENCE}, XML PARSE`,
    basis: 'memory',
  },
  {
    id: 'xml-malformed',
    construct: 'an XML document that is not well formed',
    mainframe: 'Gives some events and then an exception, whose XML-CODE has the reason code of the parser.',
    japanese: {
      construct: '整形式でない XML 文書',
      mainframe: 'いくつかのイベントの後で例外になり、XML-CODE にはパーサーの理由コードが入ります。',
    },
    recognised: 'Each document is checked as the program runs.',
    state: 'not-modelled',
    source: `Enterprise COBOL Programming Guide, XML PARSE exceptions with XMLPARSE(XMLSS) in effect`,
    basis: 'manual',
  },
  {
    id: 'utf-8',
    construct: 'a UTF-8 item, or ULENGTH or one of its kin',
    mainframe: 'Converts what is moved to the item, cuts it between characters, and counts positions in characters.',
    japanese: {
      construct: 'UTF-8 項目、または ULENGTH などの関数',
      mainframe: '転記する値を変換して文字の境界で切り捨て、位置は文字単位で数えます。',
    },
    recognised: 'A statement names such an item or function.',
    state: 'corrected',
    source: `${REFERENCE}, UTF-8 data items`,
    basis: 'memory',
  },
  {
    id: 'utf-8-use',
    construct: 'a rare use of UTF-8 text',
    mainframe:
      'Counts characters beyond ASCII in STRING, UNSTRING, INSPECT and most functions, and converts them in a comparison. Invalid UTF-8 and a position beyond the text give no defined result.',
    japanese: {
      construct: 'UTF-8 テキストのまれな使い方',
      mainframe:
        'STRING、UNSTRING、INSPECT、多くの関数で ASCII 以外の文字も 1 文字と数え、比較では変換します。不正な UTF-8 やテキストの範囲外の位置では、結果は定義されていません。',
    },
    recognised: 'The operands are checked as the program runs. SQL and INITIALIZE REPLACING always count.',
    state: 'not-modelled',
    source: `${REFERENCE}, UTF-8 data items`,
    basis: 'memory',
  },
  {
    id: 'dynamic-length',
    construct: 'a dynamic-length item',
    mainframe: 'Gives it the length of what is moved to it, up to its LIMIT.',
    japanese: {
      construct: '動的長項目',
      mainframe: 'LIMIT を上限として、転記された値の長さになります。',
    },
    recognised: 'A statement names such an item.',
    state: 'corrected',
    source: `${REFERENCE}, dynamic-length items`,
    basis: 'manual',
  },
  {
    id: 'dynamic-length-use',
    construct: 'a rare use of a dynamic-length item',
    mainframe:
      'Holds its text apart from its group, lets it grow beyond 32,768 bytes, and gives no defined result for a part beyond its length.',
    japanese: {
      construct: '動的長項目のまれな使い方',
      mainframe:
        'テキストはグループとは別の場所に置かれ、32,768 バイトを超えて伸ばせます。長さを超える部分の結果は定義されていません。',
    },
    recognised:
      'Lengths are checked as the program runs. A use of its whole group counts, as do UNSTRING, ACCEPT, READ and SQL into it, and a STRING that ends before its old length.',
    state: 'not-modelled',
    source: `${REFERENCE}, dynamic-length items`,
    basis: 'memory',
    mayAbend: true,
  },
  {
    id: 'function-mismatch',
    construct: 'a user-defined function that has no definition for its arguments',
    mainframe: 'Does not compile or link the program.',
    japanese: {
      construct: '引数に合う定義のないユーザー定義関数',
      mainframe: 'プログラムのコンパイルまたはリンクができません。',
    },
    recognised: 'The function is invoked, and is missing or has another count of parameters.',
    state: 'not-modelled',
    source: `${REFERENCE}, user-defined functions`,
    basis: 'memory',
    mayAbend: true,
  },
];

import { expect, test } from 'vitest';
import { runSteps, type Step } from '../../support/run-steps.js';

const storage = `01 DOC PIC X(400). 01 N PIC 9(4). 01 TINY PIC X(9). 01 WIDE PIC N(60). 01 GROWN PIC X DYNAMIC.
  01 Sale.
  05 Id-No PIC 9(4) VALUE 42.
  05 amount PIC S9(3)V99 COMP-3 VALUE -0.5.
  05 FILLER PIC X VALUE '*'.
  05 NOTE-1 PIC X(8) VALUE 'a<"b"'.
  05 OVER REDEFINES NOTE-1 PIC X(8).
  05 PAID PIC X VALUE 'Y'. 88 IS-PAID VALUE 'Y' FALSE 'N'.
  05 EXTRA. 10 BLANKS PIC X(3) VALUE SPACE. 10 NONE PIC S9(4) COMP-5 VALUE 0.
  01 LINE-COUNT PIC 9 VALUE 2.
  01 BASKET.
  05 LINE-ITEM OCCURS 0 TO 3 DEPENDING ON LINE-COUNT. 10 QTY PIC 99.
  05 PRICE PIC ZZ9.99-.
  01 GRID. 05 CELL PIC 9 OCCURS 2 VALUE 7.
  01 ODD. 05 1ST PIC X(2) VALUE LOW-VALUE. 01 FLOATS. 05 RATE COMP-2.
  01 PERSON. 05 FULL-NAME PIC U DYNAMIC. 01 STOP-AT PIC X(30) VALUE SPACE.`;

const procedure = `SHOW. DISPLAY DOC(1:N).
  SHOW-SALE. MOVE JSON-CODE TO N DISPLAY N WITH NO ADVANCING MOVE JSON-STATUS TO N DISPLAY ' ' N ' ' WITH NO ADVANCING
  JSON GENERATE DOC FROM SALE COUNT N NAME SALE OMITTED SUPPRESS EXTRA PERFORM SHOW.
  EACH-EVENT. IF XML-EVENT NOT = 'START-OF-DOCUMENT' AND NOT = 'END-OF-DOCUMENT'
  DISPLAY XML-EVENT(1:1) XML-NAMESPACE-PREFIX XML-NAMESPACE '=' XML-TEXT XML-NTEXT END-IF
  IF XML-EVENT = STOP-AT MOVE -1 TO XML-CODE END-IF
  IF XML-EVENT = 'END-OF-INPUT' AND TINY NOT = 'c</a>' MOVE 'c</a>' TO TINY MOVE 1 TO XML-CODE END-IF.
  IDENTIFICATION DIVISION. PROGRAM-ID. INSIDE. DATA DIVISION. WORKING-STORAGE SECTION. 01 OWN PIC X(4) VALUE '<i/>'.
  PROCEDURE DIVISION. XML PARSE OWN PROCESSING PROCEDURE SHOW-TEXT JSON PARSE OWN INTO OWN GOBACK.
  SHOW-TEXT. DISPLAY XML-TEXT WITH NO ADVANCING. END PROGRAM INSIDE. END PROGRAM MAIN.`;

const parse = (text: string, phrases = ''): string =>
  `MOVE '${text}' TO DOC\nJSON PARSE DOC INTO SALE ${phrases}\nPERFORM SHOW-SALE`;
const events = (text: string, phrases = ''): string =>
  `MOVE '${text}' TO DOC\nXML PARSE DOC ${phrases} PROCESSING PROCEDURE EACH-EVENT`;
const REST = String.raw`"NOTE-1":"a<\"b\"","PAID":"Y"`;
const BASKET = 'MOVE 5 TO QTY(1) MOVE 10 TO QTY(2) MOVE -1.5 TO PRICE';

const STEPS: Step[] = [
  [
    'JSON GENERATE DOC FROM SALE COUNT IN N PERFORM SHOW',
    `{"Sale":{"Id-No":42,"amount":-0.50,${REST},"EXTRA":{"BLANKS":" ","NONE":0}}}`,
  ],
  [
    `JSON GENERATE DOC FROM SALE COUNT N NAME OF SALE IS OMITTED ID-NO 'id'
    SUPPRESS NOTE-1 EVERY NUMERIC WHEN ZERO BLANKS WHEN SPACES CONVERTING PAID TO JSON BOOLEAN USING IS-PAID PERFORM SHOW`,
    '{"id":42,"amount":-0.50,"PAID":true}',
  ],
  [
    'JSON GENERATE DOC FROM EXTRA COUNT N CONVERTING BLANKS TO NULL USING SPACE PERFORM SHOW',
    '{"EXTRA":{"BLANKS":null,"NONE":0}}',
  ],
  [
    `${BASKET} JSON GENERATE DOC FROM BASKET COUNT N PERFORM SHOW`,
    '{"BASKET":{"LINE-ITEM":[{"QTY":5},{"QTY":10}],"PRICE":"  1.50-"}}',
  ],
  ['JSON GENERATE DOC FROM CELL COUNT N NAME CELL OMITTED PERFORM SHOW', '[7,7]'],
  ['JSON GENERATE WIDE FROM CELL(2) COUNT N DISPLAY WIDE(1:N)', '{"CELL":7}'],
  ["JSON GENERATE GROWN FROM ODD DISPLAY GROWN '.'", String.raw`{"ODD":{"1ST":"\u0000\u0000"}}.`],
  ["JSON GENERATE TINY FROM SALE ON EXCEPTION DISPLAY JSON-CODE NOT ON EXCEPTION DISPLAY 'FITS' END-JSON", '000000001'],
  ['JSON GENERATE TINY FROM SALE ON EXCEPTION DISPLAY TINY END-JSON', '?json-generate'],
  ['JSON GENERATE DOC FROM FLOATS', '?json-generate'],

  [
    parse('{ "sale": {"ID-NO":7, "AMOUNT":-1.239e1, "note-1":"x\\u0041\\n"}}', 'WITH DETAIL'),
    String.raw`0000 0001 {"Id-No":7,"amount":-12.39,"NOTE-1":"xA\n","PAID":"Y"}`,
  ],
  [
    parse(
      '{"id":"12345","more":[1,{}],"amount":null,"NOTE-1":"123456789","PAID":false}',
      "NAME SALE OMITTED ID-NO 'id'\nSUPPRESS EXTRA CONVERTING PAID FROM BOOLEAN USING IS-PAID",
    ),
    '0000 0418 {"Id-No":2345,"amount":-0.50,"NOTE-1":"12345678","PAID":"N"}',
  ],
  ...(
    [
      ['{"sale":{"id-no":042}}', '0100', '0'],
      ['', '0101', '42'],
      ['{"sale":{"id-no":1}} x', '0102', '1'],
      ['{"sale":{"id-no":1,"ID-NO":2}}', '0103', '1'],
      ['{"sale":{"id-no":"x"}}', '0104', '42'],
      ['{"other":1}', '0106', '42'],
    ] as const
  ).map(
    ([text, code, id]): Step => [
      `MOVE '${text} ' TO DOC JSON PARSE DOC INTO SALE\nMOVE JSON-CODE TO N DISPLAY N ' ' ID-NO`,
      `${code} ${id.padStart(4, '0')}`,
    ],
  ),
  [
    `MOVE '{"BASKET":{"LINE-ITEM":[{"QTY":1},{"QTY":2},{"QTY":3}],"PRICE":-4.5}}' TO DOC
    JSON PARSE DOC INTO BASKET DISPLAY BASKET JSON-STATUS`,
    '0102  4.50-000000016',
  ],
  [`MOVE '{"PERSON":{"FULL-NAME":"Zo\\u00eb"}}' TO GROWN JSON PARSE GROWN INTO PERSON DISPLAY FULL-NAME '.'`, 'Zoë.'],
  [parse('{"sale":{"amount":"-1.5"}}'), '?json-parse'],

  [
    "XML GENERATE DOC FROM SALE COUNT IN N ON EXCEPTION DISPLAY 'FAILED' NOT ON EXCEPTION PERFORM SHOW END-XML",
    '<Sale><Id-No>42</Id-No><amount>-0.50</amount><NOTE-1>a&lt;&quot;b&quot;</NOTE-1><PAID>Y</PAID><EXTRA><BLANKS> </BLANKS><NONE>0</NONE></EXTRA></Sale>',
  ],
  [
    `XML GENERATE DOC FROM SALE COUNT N WITH ENCODING 1208 WITH XML-DECLARATION WITH ATTRIBUTES
    NAMESPACE 'urn:s' NAMESPACE-PREFIX 's' NAME ID-NO 'id' TYPE OF AMOUNT IS CONTENT PAID ELEMENT
    SUPPRESS NOTE-1 EVERY ATTRIBUTE WHEN ZERO OR SPACE PERFORM SHOW`,
    '<?xml version="1.0" encoding="UTF-8"?><s:Sale xmlns:s="urn:s" id="42">-0.50<s:PAID>Y</s:PAID></s:Sale>',
  ],
  [
    'XML GENERATE DOC FROM GRID COUNT N XML-DECLARATION PERFORM SHOW',
    '<?xml version="1.0" encoding="IBM-1140"?><GRID><CELL>7</CELL><CELL>7</CELL></GRID>',
  ],
  ['XML GENERATE DOC FROM ODD COUNT N PERFORM SHOW DISPLAY XML-CODE', '<ODD><hex._1ST>0000</hex._1ST></ODD>|000000417'],
  ['XML GENERATE TINY FROM SALE ON EXCEPTION DISPLAY XML-CODE END-XML', '000000400'],

  [
    `${events('<?xml version="1.0"?><m t="a&amp;b"><!--c-->x &lt; &#65;<![CDATA[<y>]]><e/></m>')}\nNOT ON EXCEPTION DISPLAY 'OK' END-XML`,
    'V=1.0|S=m|A=t|A=a&b|C=c|C=x < A|S=|C=<y>|E=|S=e|E=e|E=m|OK',
  ],
  [events('<p:a xmlns:p="u" b="1"><c/></p:a>'), 'Spu=a|Npu=|A=b|A=1|S=c|E=c|Epu=a'],
  [events('<a>b</a>', 'RETURNING NATIONAL'), 'S=a|C=b|E=a'],
  [`MOVE 'START-OF-ELEMENT' TO STOP-AT ${events('<a>b</a>')}\nON EXCEPTION DISPLAY XML-CODE END-XML`, 'S=a|00000000J'],
  ["MOVE '<a>bbbbbb' TO TINY XML PARSE TINY PROCESSING PROCEDURE EACH-EVENT", 'S=a|C=bbbbbb|E=|C=c|E=a'],
  ["CALL 'INSIDE' DISPLAY JSON-CODE", 'ii000000100'],
  [events('<a></b>'), '?xml-malformed'],
  [events('<!DOCTYPE a><a/>'), '?xml-parse'],
];

test('JSON and XML are generated and parsed as on z/OS, or the case is in doubt', async () => {
  expect(await runSteps({ storage, procedure }, STEPS)).toEqual(STEPS);
});

test('a statement with no END- word leaves the next WHEN to its EVALUATE in the build with mutants', async () => {
  const steps = STEPS.filter(([statements]) => statements.includes('XML PARSE')).slice(0, 3);
  expect(await runSteps({ storage, procedure }, steps, { build: 'mutated' })).toEqual(steps);
});

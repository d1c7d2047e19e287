// Writes a portfolio of one long COBOL program, with a paragraph for each product code, and its faithful Java port.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Random } from '../dist/search/random.js';

const FIELDS = Array.from({ length: 12 }, (_, at) => at);
const LINES_A_PRODUCT = 20;
const OTHER_LINES = 45;
const codeOf = (product) => 1000 + 3 * product;

function rule(product, random) {
  const [base, tested, added] = random.sample(FIELDS, 3);
  const high = random.between(100, 90_000);
  const low = random.between(100, 90_000);
  const factor = random.between(2, 97);
  const percent = random.between(10, 97);
  const grade = random.pick([...'ABCDEFG']);
  const cobol = `RATE-${product}.
COMPUTE BASE-${product} = IN-F${base} * ${factor}
IF IN-F${tested} > ${high}
ADD IN-F${added} TO BASE-${product}
ELSE
IF IN-GRADE = '${grade}'
ADD ${percent} TO BASE-${product}
END-IF
END-IF
EVALUATE TRUE
WHEN IN-F${added} = 0
MOVE 'NIL' TO OUT-NOTE
WHEN IN-F${added} < ${low}
MOVE 'LOW' TO OUT-NOTE
WHEN OTHER
MOVE 'TOP' TO OUT-NOTE
END-EVALUATE
COMPUTE OUT-SUM ROUNDED = BASE-${product} * 0.${percent}.`;
  const java = `  static String rate${product}(long[] f, char grade) {
    long base = f[${base}] * ${factor};
    if (f[${tested}] > ${high}) base += f[${added}];
    else if (grade == '${grade}') base += ${percent};
    return digits((base * ${percent} + 50) / 100) + note(f[${added}], ${low});
  }`;
  return { cobol, java };
}

function cobolOf(rules) {
  return `IDENTIFICATION DIVISION.
PROGRAM-ID. RATES.
ENVIRONMENT DIVISION.
INPUT-OUTPUT SECTION.
FILE-CONTROL.
SELECT IN-FILE ASSIGN TO INFILE.
SELECT OUT-FILE ASSIGN TO OUTFILE.
DATA DIVISION.
FILE SECTION.
FD IN-FILE.
01 IN-REC.
05 IN-PRODUCT PIC 9(4).
05 IN-GRADE PIC X.
${FIELDS.map((at) => `05 IN-F${at} PIC 9(5).`).join('\n')}
FD OUT-FILE.
01 OUT-REC.
05 OUT-SUM PIC 9(12).
05 OUT-NOTE PIC X(3).
WORKING-STORAGE SECTION.
01 AT-EOF PIC X VALUE 'N'.
${rules.map((_, product) => `01 BASE-${product} PIC 9(9) COMP-3 VALUE 0.`).join('\n')}
PROCEDURE DIVISION.
OPEN INPUT IN-FILE OUTPUT OUT-FILE
PERFORM UNTIL AT-EOF = 'Y'
READ IN-FILE AT END MOVE 'Y' TO AT-EOF NOT AT END PERFORM EACH-RECORD END-READ
END-PERFORM
CLOSE IN-FILE OUT-FILE
GOBACK.
EACH-RECORD.
MOVE 0 TO OUT-SUM
MOVE 'BAD' TO OUT-NOTE
EVALUATE IN-PRODUCT
${rules.map((_, product) => `WHEN ${codeOf(product)} PERFORM RATE-${product}`).join('\n')}
END-EVALUATE
WRITE OUT-REC.
${rules.map(({ cobol }) => cobol).join('\n')}
`;
}

function javaOf(rules) {
  return `import java.nio.charset.StandardCharsets;
import java.nio.file.*;
public class Rates {
  static String digits(long value) { return Long.toString(1000000000000L + value).substring(1); }
  static String note(long value, long low) {
    if (value == 0) return "NIL";
    return value < low ? "LOW" : "TOP";
  }
${rules.map(({ java }) => java).join('\n')}
  static String rate(int product, long[] f, char grade) {
    switch (product) {
${rules.map((_, product) => `      case ${codeOf(product)}: return rate${product}(f, grade);`).join('\n')}
      default: return digits(0) + "BAD";
    }
  }
  public static void main(String[] args) throws Exception {
    String in = Files.readString(Path.of(System.getenv("DD_INFILE")), StandardCharsets.ISO_8859_1);
    StringBuilder out = new StringBuilder();
    for (int at = 0; at < in.length(); ) {
      int product = Integer.parseInt(in.substring(at, at += 4));
      char grade = in.charAt(at++);
      long[] f = new long[${FIELDS.length}];
      for (int field = 0; field < f.length; field++) f[field] = Long.parseLong(in.substring(at, at += 5));
      out.append(rate(product, f, grade));
    }
    Files.writeString(Path.of(System.getenv("DD_OUTFILE")), out);
  }
}
`;
}

export function generateLargeProgram(folder, lines) {
  const random = new Random(1, 'large');
  const length = Math.max(1, Math.round((lines - OTHER_LINES) / LINES_A_PRODUCT));
  const rules = Array.from({ length }, (_, product) => rule(product, random));
  for (const part of ['cobol', 'java']) mkdirSync(join(folder, part), { recursive: true });
  writeFileSync(join(folder, 'cobol', 'RATES.cbl'), cobolOf(rules));
  writeFileSync(join(folder, 'java', 'Rates.java'), javaOf(rules));
  writeFileSync(join(folder, 'lockstep.yaml'), 'programs:\n  RATES: { target: { sources: [java], main: Rates } }\n');
}

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { init } from '../../../cli/commands/init.js';
import { declarationsIn } from '../../../java/java-declarations.js';
import { readConfig } from '../../../plan/config/read-config.js';
import { resolveTarget } from '../../../plan/config/resolve-target.js';
import { proposeBuild } from '../../../plan/init/init-build.js';
import { openPortfolio } from '../../../plan/open-portfolio.js';
import { planSubprogram } from '../../../plan/plan-subprogram.js';
import { cobol } from '../../support/portfolio.js';
import { folderWith } from '../../support/sample-files.js';

const posting = (name: string): string =>
  cobol(name, {
    select: `SELECT T-FILE ASSIGN TO TRANS. SELECT R-FILE ASSIGN TO REJECTS.
      SELECT A-FILE ASSIGN TO ACCTS ORGANIZATION INDEXED ACCESS RANDOM RECORD KEY AC-ID.`,
    files: `FD T-FILE. 01 T-REC. 05 TR-ACCT PIC X(4). 05 TR-AMT PIC 9(5).
      FD R-FILE. 01 R-REC. 05 RJ-KEY PIC X(4). 05 RJ-WHY PIC X(5).
      FD A-FILE. 01 A-REC. 05 AC-ID PIC X(4). 05 AC-CURR-BAL PIC 9(7).`,
    procedure: `OPEN INPUT T-FILE I-O A-FILE OUTPUT R-FILE READ T-FILE MOVE TR-ACCT TO AC-ID
      READ A-FILE INVALID KEY WRITE R-REC END-READ ADD TR-AMT TO AC-CURR-BAL REWRITE A-REC GOBACK.`,
  });
const pricing = (name: string): string =>
  cobol(name, {
    linkage: '01 L-ORDER. 05 L-KIND PIC X. 05 L-QTY PIC 999. 01 L-BILL. 05 L-DUE PIC 9(4). 05 L-NOTE PIC XX.',
    using: 'L-ORDER L-BILL',
    procedure: 'COMPUTE L-DUE = L-QTY * 3 MOVE L-KIND TO L-NOTE GOBACK.',
  });
const dependency = (name: string, more = ''): string =>
  `<dependency><artifactId>${name}</artifactId>${more}</dependency>`;
const BOOT_POM = `${dependency('spring-boot-starter-batch')}<build><artifactId>spring-boot-maven-plugin</artifactId></build>`;
const ORDER = 'record Order(String kind, int quantity) {} record Bill(int due, String note) {}';

/** Every target must be one that `verify` takes. */
function started(files: Record<string, string>) {
  const folder = folderWith(files);
  const log = vi.spyOn(console, 'log').mockImplementation(() => undefined);
  init(folder);
  log.mockRestore();
  const file = readConfig(folder, undefined);
  const portfolio = openPortfolio(folder, file);
  for (const unit of portfolio.units) {
    const target = resolveTarget(file, unit.name);
    if (unit.takesArguments) planSubprogram(unit, folder, file, unit.name, target);
  }
  return { ...file.config, text: readFileSync(join(folder, 'lockstep.yaml'), 'utf8') };
}

test('a job of Spring Batch gets its build, its name, its paths, its delimited text and its entity', () => {
  const { target, programs, text } = started({
    'POSTING.cbl': posting('POSTING'),
    'app/pom.xml': BOOT_POM,
    'app/src/main/java/App.java': '@SpringBootApplication class App { public static void main(String[] a) {} }',
    'app/src/main/java/Account.java': `@Entity @Table(name = "accounts") class Account {
      @Id @Column(name = "number", length = 4) private String id; private BigDecimal currentBalance; }`,
    'app/src/main/java/Accounts.java': 'interface Accounts extends JpaRepository<Account, String> {}',
    'app/src/main/java/Jobs.java': `@Configuration class Jobs { Accounts accounts;
      @Bean Job nightly(Step step) { return new JobBuilder("postingJob", jobs).start(step).build(); }
      @Bean FlatFileItemReader<Line> transReader(@Value("#{jobParameters['input']}") String path) {
        return new FlatFileItemReaderBuilder<Line>().linesToSkip(1).delimited().delimiter("|").names("acct", "amount").build(); }
      @Bean JsonFileItemWriter<Line> failures() { return new JsonFileItemWriterBuilder<Line>().build(); } }`,
  });
  expect(target).toEqual({ build: ['mvn', '-o', '-q', '-DskipTests', '-f', 'app/pom.xml', 'package'] });
  expect(programs.POSTING?.target).toEqual({
    jar: 'app/target/*.jar',
    args: ['input={file:TRANS}'],
    properties: expect.objectContaining({ 'spring.batch.job.name': 'postingJob', 'logging.level.root': 'off' }),
    files: {
      TRANS: { format: 'csv', delimiter: '|', header: true, port_fields: ['acct', 'amount'] },
      ACCTS: { table: 'accounts', names: { 'AC-ID': 'number' } },
    },
  });
  expect(text).toContain('# REJECTS: {format: json-array}  # failures may read or write it so');
});

test("a plain port gets a migration's table, and the JSON that it writes", () => {
  const { programs } = started({
    'POSTING.cbl': posting('POSTING'),
    'db/migration/V1__start.sql': `CREATE TABLE account (id char(4), curr_bal numeric(7, 0), PRIMARY KEY (id));
      CREATE TABLE archive (id char(4), curr_bal numeric(7));`,
    'java/Posting.java': `class Posting { public static void main(String[] a) { run("UPDATE account SET curr_bal = ?"); }
      void reject(Object row) { open("DD_REJECTS").println(new ObjectMapper().writeValueAsString(row)); } }`,
  });
  const files = { REJECTS: { format: 'json' }, ACCTS: { table: 'account' } };
  expect(programs.POSTING?.target).toEqual({ main: 'Posting', files });
});

test('controllers become requests, and one with an unknown variable a comment', () => {
  const { programs, text } = started({
    ...Object.fromEntries(['POSTING', 'OTHER'].map((name) => [`${name}.cbl`, posting(name)])),
    ...Object.fromEntries(['PRICE', 'QUOTE'].map((name) => [`${name}.cbl`, pricing(name)])),
    'java/App.java': '@SpringBootApplication class App { public static void main(String[] a) {} }',
    'java/Api.java': `@RestController @RequestMapping("/api") class Api { ${ORDER}
      @PostMapping("/posting") void post(@RequestParam("transFile") String path) {}
      @PostMapping("/other/{day}") void run(@PathVariable String day) {}
      @GetMapping(path = "price/{kind}") Bill get(@PathVariable String kind, @RequestParam int qty) { return null; }
      @RequestMapping(value = "/q", method = RequestMethod.PUT) Bill quote(@RequestBody Order order) { return null; }
      @GetMapping("/health") String health() { return "}"; } }`,
  });
  expect(Object.values(programs).map(({ target }) => target)).toEqual([
    undefined,
    { main: 'App', http: { path: '/api/posting', query: { transFile: '{file:TRANS}' } } },
    { main: 'App', http: { method: 'GET', path: '/api/price/{L-KIND}', query: { qty: '{L-QTY}' } } },
    { main: 'App', http: { method: 'PUT', path: '/api/q', naming: 'camel' } },
  ]);
  expect(text).toMatch(/# http: .*other.*say what stands for day/);
  expect(text).toContain('# GET /api/health in Api');
});

test.each<[string, object | string]>([
  ['Bill price(Order order)', { arguments: ['L-ORDER'], returns: 'L-BILL' }],
  ['Bill price(int qty, String kind)', { arguments: ['L-QTY', 'L-KIND'], returns: 'L-BILL' }],
  ['Bill price(Map<String, Object> given)', { arguments: ['L-ORDER'], returns: 'L-BILL' }],
  ['void price(Order a, Bill b)', { arguments: ['L-ORDER', 'L-BILL'] }],
  ['void price(byte[] a, byte[] b)', 'paired by their order'],
  ['void price(Order order)', 'sets L-DUE, and the method gives nothing'],
  ['Bill price(Order order) {} Bill again(Order order)', 'another method fits as well'],
  ['int price(int a, int b, int c)', 'no method of shop.Price fits'],
])('a subprogram whose class has %s', (heading, expected) => {
  const { programs, text } = started({
    'PRICE.cbl': pricing('PRICE'),
    'java/shop/Price.java': `package shop; class Price { ${ORDER} private Bill own(Order order) {} ${heading} {} }`,
  });
  const method = typeof expected === 'string' ? undefined : { name: 'shop.Price.price', values: {}, ...expected };
  expect(programs.PRICE?.target?.method).toEqual(method);
  if (typeof expected === 'string') expect(text).toContain(expected);
});

test.each([
  ['Order', ['L-DUE 0']],
  ['String', []],
])('in a group that is passed as a %s and returned, a result starts blank only if it is not seen', (type, expected) => {
  const folder = folderWith({
    'PRICE.cbl': pricing('PRICE').replace('01 L-BILL. ', '').replace(' L-BILL', ''),
    'java/Price.java': `class Price { ${ORDER} Bill price(${type} order) {} }`,
    'lockstep.yaml':
      'programs: {PRICE: {target: {method: {name: Price.price, arguments: [L-ORDER], returns: L-ORDER}}}}',
  });
  const file = readConfig(folder, undefined);
  const plans = openPortfolio(folder, file).units.map((unit) =>
    planSubprogram(unit, folder, file, 'PRICE', resolveTarget(file, 'PRICE')),
  );
  const presets = plans.flatMap(({ settings }) => settings?.presets ?? []);
  const amounts = presets.filter(({ field }) => ['L-DUE', 'L-QTY'].includes(field.name));
  expect(amounts.map(({ field, values }) => `${field.name} ${values}`)).toEqual(expected);
});

test.each<[string, string, boolean, string]>([
  ['pom.xml', dependency('junit', '<scope>test</scope>'), false, ''],
  ['pom.xml', dependency('opencsv'), true, 'dependency:copy-dependencies'],
  ['build.gradle', "plugins { id 'org.springframework.boot' }\nimplementation 'a:b'", true, 'bootJar'],
  ['build.gradle.kts', 'dependencies { implementation("a:b") }', false, 'installDist'],
  ['build.gradle', "testImplementation 'a:b'", false, ''],
])('the build for a %s with %s', (path, text, isSure, lastWord) => {
  const build = proposeBuild([{ path, text }], false);
  expect([build.isSure, [build.proposals[0]?.value ?? ''].flat().at(-1)]).toEqual([isSure, lastWord]);
});

test('declarations are read past literals, comments, initialisers and enum constants, and from any damaged source', () => {
  const source = `package a; import b.*; @Table(name = "t;{", indexes = {@Index(name = "i")})
    public class A<T extends B> extends Base { // class No {
      static int skipped = 1; int x, y; Map<String, List<T>> map = new HashMap<>() {{ put("}", null); }};
      enum E { ONE("(") { int no; }, TWO; int code; } { x = 1; } A() {} Class<?> record = A.class;
      record R(@Size(max = 3) String[] names) implements C { R { } } <U> U make(final U... all) throws X { return null; } }`;
  const shown = declarationsIn(source).map(({ name, parent, fields, methods }) =>
    [name, parent, ...[...fields, ...methods].map((one) => one.name)].filter(Boolean).join(' '),
  );
  expect(shown).toEqual(['A Base x y map record make', 'A.E code', 'A.R names']);
  for (let end = 0; end < source.length; end++) {
    expect(declarationsIn(source.slice(0, end)).length).toBeLessThanOrEqual(4);
    expect(declarationsIn(source.slice(end)).length).toBeLessThanOrEqual(4);
  }
});

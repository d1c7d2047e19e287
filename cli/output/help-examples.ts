import type { Command } from 'commander';

/** By command: the words after `lockstep`, and what they do. */
const EXAMPLES: Partial<Record<string, readonly (readonly [string, string])[]>> = {
  lockstep: [
    ['init payroll', 'pair the programs in a folder with their Java classes'],
    ['verify payroll', 'compare each program with its port'],
    ['verify --help', 'the options and examples of one command'],
  ],
  verify: [
    ['verify payroll', 'exits 0 if all match, and 4 if a port has a defect'],
    ['verify payroll --only OVERTIME --budget 5m', 'search one program for longer'],
    ['verify payroll --out /data/run --deadline 60h', 'run over a weekend; the same command resumes it'],
    ['verify payroll --queue redis://hub --remote executor,judge --jobs 16', 'run the slow stages on other machines'],
  ],
  generate: [['generate --design PAY.md --source PAY.cbl --cpy copy', 'write test data for PAY into output/']],
  scan: [['scan payroll', 'see what is there, and what is missing, before a run']],
  init: [['init payroll', 'write payroll/lockstep.yaml']],
  doctor: [['doctor --isolation docker', 'check the tools, and that Docker answers']],
  status: [['status --out payroll/.lockstep --watch', 'follow a run from another shell']],
  retry: [['retry OVERTIME --out payroll/.lockstep', 'try a blocked program again']],
  skip: [['skip OVERTIME --out payroll/.lockstep', 'let the run end without it']],
  clean: [['clean --out payroll/.lockstep', 'free the space that builds take']],
  agent: [['agent executor --out /shared/run --queue redis://hub', 'add this machine to a run']],
  decode: [['decode staff.dat --copybook STAFF.cpy --encoding cp037', 'print an EBCDIC file, a record a line']],
  compare: [['compare old.dat new.dat --copybook STAFF.cpy', 'name the fields in which two files differ']],
  fix: [
    ['fix payroll', 'leave a checked patch in payroll/.lockstep/fixes for each diverged program'],
    ['fix payroll --only OVERTIME --apply', 'change the port of one program'],
  ],
  export: [['export --out payroll/.lockstep --output tests', 'write a JUnit 5 suite that needs no COBOL']],
  mask: [
    ['mask staff.dat --copybook STAFF.cpy --field ST-NAME --output safe.dat', 'copy a file with the names replaced'],
  ],
  mcp: [['mcp payroll', "give this as the server's command in an agent's settings"]],
  sign: [
    ['sign "Aiko Sato" --role "Migration lead" --out payroll/.lockstep', 'sign the last report'],
    ['sign --check --out payroll/.lockstep', 'exits 4 if anything has changed since'],
  ],
  replay: [['replay defect-1 --out payroll/.lockstep', 'exits 4 while the defect reproduces, and 0 once it is fixed']],
};

export function addExamples(program: Command): void {
  for (const command of [program, ...program.commands]) {
    const examples = EXAMPLES[command.name()]?.map(([words, purpose]) => `  lockstep ${words}\n      ${purpose}`);
    if (examples) command.addHelpText('after', `\nExamples:\n${examples.join('\n')}`);
  }
}

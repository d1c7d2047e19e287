import { lstatSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { CommandError } from '../../contracts/command-error.js';
import { english } from '../../contracts/reason.js';
import { portfolioFolder, readConfig } from '../../plan/config/read-config.js';
import { findJava } from '../../plan/init/init-java.js';
import { TargetProposer } from '../../plan/init/propose-targets.js';
import { openPortfolio } from '../../plan/open-portfolio.js';
import { fileFault } from '../../system/file-fault.js';
import { isPaired, starterConfig } from '../output/init-text.js';
import { printable } from '../output/terminal.js';

const SCHEMA = fileURLToPath(new URL('../../../lockstep.schema.json', import.meta.url));

export function init(folder: string): void {
  const root = portfolioFolder(folder);
  const [path, other] = [join(folder, 'lockstep.yaml'), join(folder, 'lockstep.yml')];
  const existing = [path, other].find((name) => lstatSync(name, { throwIfNoEntry: false }));
  if (existing)
    throw new CommandError(`${existing} already exists, and init never overwrites. Edit it, or move it away`);

  const portfolio = openPortfolio(root, readConfig(root, undefined));
  const java = findJava(root);
  const proposer = new TargetProposer(root, portfolio, java);
  const programs = portfolio.units.flatMap((unit) => {
    const proposed = proposer.propose(unit);
    const isListed = !portfolio.isSubprogram(unit) || proposed.proposals.length > 0 || proposed.note;
    return isListed ? [{ name: unit.name, obstacle: portfolio.closureOf(unit).obstacle, ...proposed }] : [];
  });
  if (programs.length === 0)
    throw new CommandError(`there is no COBOL main program under ${folder}. Give the folder that holds them`);
  const ports = { java, build: proposer.build, unpaired: proposer.unpaired };

  try {
    writeFileSync(path, starterConfig(programs, ports, relative(root, SCHEMA)), { flag: 'wx' });
  } catch (error) {
    throw new CommandError(`cannot write ${path}: ${english(fileFault(error))}`);
  }
  const paired = programs.filter(isPaired).length;
  console.log(printable(`Wrote ${path}. Programs paired with a port: ${paired} of ${programs.length}.`));
  console.log(printable(`Check it, then run: lockstep verify ${folder}`));
}

// Installs the missing system tools where that needs no question: with apt-get, as root or by passwordless sudo.
// Anywhere else it stops with the command to run.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { findTool, packagesFor, requireTools, TOOL_NAMES } from '../dist/system/toolchain.js';

const missingTools = () => TOOL_NAMES.filter((name) => !findTool(name));
const asRoot = process.getuid?.() === 0 ? [] : ['sudo', '-n'];

const onPath = (name) => (process.env.PATH ?? '').split(delimiter).some((folder) => existsSync(join(folder, name)));
const hasJar = (name) => existsSync(`/usr/share/java/${name}.jar`);
const servers = existsSync('/usr/lib/postgresql') ? readdirSync('/usr/lib/postgresql') : [];
// By Debian package, whether it is there. Lockstep starts without these, and says so where it misses one.
const extras = {
  bubblewrap: onPath('bwrap'),
  postgresql: onPath('initdb') || servers.some((version) => existsSync(`/usr/lib/postgresql/${version}/bin/initdb`)),
  'libpostgresql-jdbc-java': hasJar('postgresql'),
  'libjacoco-java': hasJar('org.jacoco.core'),
  ...(process.argv.includes('--for-tests') && {
    chromium: onPath('chromium'),
    junit5: hasJar('junit-jupiter-api'),
    'libactivemq-java': hasJar('activemq-broker'),
    'libjackson2-databind-java': hasJar('jackson-databind'),
    'libjetty9-java': hasJar('jetty9-servlet'),
    'libspring-aop-java': hasJar('spring3-aop'),
    'libspring-expression-java': hasJar('spring3-expression'),
    'libspring-jdbc-java': hasJar('spring3-jdbc'),
    'libspring-web-servlet-java': hasJar('spring3-web.servlet'),
    python3: onPath('python3'),
    'redis-server': onPath('redis-server'),
  }),
};
const packages = [...packagesFor(missingTools()), ...Object.keys(extras).filter((name) => !extras[name])];

if (packages.length > 0 && !aptGet(['--version'], 'ignore')) {
  console.log(`Not installed: ${packages.join(', ')}. On Debian or Ubuntu, install them with apt-get.`);
} else if (packages.length > 0) {
  console.log(`Installing ${packages.join(', ')}`);
  // One unreachable source fails the update, though the others may hold all that we need.
  aptGet(['update']);
  aptGet(['install', ...packages]);
  // A tool whose file was deleted still counts as installed.
  const owners = missingTools().flatMap(owningPackage);
  if (owners.length > 0) aptGet(['install', '--reinstall', ...owners]);
}

try {
  requireTools(TOOL_NAMES);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}

function aptGet(args, output = 'inherit') {
  const options = ['-qq', '-y', '--no-install-recommends', '-o', 'DPkg::Lock::Timeout=120'];
  const [command, ...rest] = [...asRoot, 'env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', ...args, ...options];
  return spawnSync(command, rest, { stdio: ['ignore', output, output] }).status === 0;
}

function owningPackage(tool) {
  const { stdout } = spawnSync('dpkg-query', ['--search', `*/bin/${tool}`], { encoding: 'utf8' });
  return /^[a-z0-9][a-z0-9+.-]*(?=:)/m.exec(stdout ?? '') ?? [];
}

// A folder may import only from the folders below it.
const folders = [
  'cli',
  'agents',
  'plan',
  'orchestrator',
  'report',
  'findings',
  'proof',
  'trials',
  'search',
  'runners',
  'java',
  'sandbox',
  'datafiles',
  'compare',
  'rules',
  'jcl',
  'cobol',
  'state',
  'bus',
  'resources',
  'records',
  'system',
  'contracts',
];
const roles = ['parser', 'rule-matcher', 'generator', 'executor', 'comparator', 'judge', 'reporter'];

const within = (names) => `^(${names.join('|')})/`;
const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

module.exports = {
  forbidden: [
    ...folders
      .slice(1)
      .map((folder, above) =>
        forbid('imports-point-down', { path: within([folder]) }, { path: within(folders.slice(0, above + 1)) }),
      ),
    forbid('no-circular', {}, { circular: true }),
    forbid(
      'orchestrator-knows-no-cobol',
      { path: '^orchestrator/' },
      { path: within(folders), pathNot: within(['orchestrator', 'state', 'bus', 'system', 'contracts']) },
    ),
    forbid(
      'agents-never-import-each-other',
      { path: '^agents/([^/]+)' },
      { path: `^agents/(${roles.join('|')})/`, pathNot: '^agents/$1/' },
    ),
    forbid('product-stands-alone', { path: within(folders) }, { path: '^(tests|scripts|bench|examples|dist)/' }),
    // An import that is not resolved would slip past every rule above.
    forbid('imports-resolve', {}, { couldNotResolve: true }),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
};

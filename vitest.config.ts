import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/**/*.test.ts'],
    globalSetup: 'tests/find-sandbox.ts',
    // Most tests compile COBOL or start a JVM, so the limits only catch a hang.
    testTimeout: 600_000,
    hookTimeout: 600_000,
    // One more than the cores of a small machine, since the tests of orchestration mostly wait.
    maxWorkers: 3,
    // A developer's own key would send every test's programs to a real service.
    env: { LOCKSTEP_API_KEY: '', DEEPSEEK_API_KEY: '' },
  },
});

import { dirname, join } from 'node:path';
import type { Proposal } from './proposal.js';

export const BUILD_FILE = /(?:^|\/)(?:pom\.xml|build\.gradle(?:\.kts)?)$/;

/** A build file of Maven or Gradle, by its path in the portfolio. */
export interface BuildFile {
  readonly path: string;
  readonly text: string;
}

export interface BuildProposal {
  /** Defaults for every target. None if javac can do the build. */
  readonly proposals: readonly Proposal[];
  /** Whether they take the place of `sources`. */
  readonly isSure: boolean;
  /** The jar that Spring Boot's plugin makes. */
  readonly jar?: string;
}

const isMaven = ({ path }: BuildFile): boolean => path.endsWith('.xml');

/** Whether the port itself uses libraries. Those of its tests and plugins do not count. */
function hasLibraries(file: BuildFile): boolean {
  if (!isMaven(file)) return /^[^/\n]*\b(?:implementation|api|runtimeOnly|compileOnly)\b/m.test(file.text);
  const own = file.text.replace(
    /<!--.*?-->|<build>.*?<\/build>|<dependencyManagement>.*?<\/dependencyManagement>/gs,
    '',
  );
  return own.match(/<dependency>.*?<\/dependency>/gs)?.some((one) => !/<scope>\s*test/.test(one)) ?? false;
}

function proposalsFor(file: BuildFile): Omit<BuildProposal, 'isSure'> {
  const folder = dirname(file.path);
  const isBoot = /spring-boot-maven-plugin|org\.springframework\.boot['"]/.test(file.text);
  if (isMaven(file)) {
    const maven = ['mvn', '-o', '-q', '-DskipTests', ...(folder === '.' ? [] : ['-f', file.path]), 'package'];
    if (isBoot) return { proposals: [{ key: ['build'], value: maven }], jar: join(folder, 'target/*.jar') };
    const classpath = ['target/classes', 'target/dependency/*.jar'].map((path) => join(folder, path));
    const build = [...maven, 'dependency:copy-dependencies'];
    return {
      proposals: [
        { key: ['build'], value: build },
        { key: ['classpath'], value: classpath },
      ],
    };
  }
  const gradle = ['gradle', '--offline', ...(folder === '.' ? [] : ['-p', folder])];
  if (isBoot) {
    const build = [...gradle, 'clean', 'bootJar'];
    return { proposals: [{ key: ['build'], value: build }], jar: join(folder, 'build/libs/*.jar') };
  }
  const doubt = "it needs Gradle's application plugin, and the project's name in place of NAME";
  return {
    proposals: [
      { key: ['build'], value: [...gradle, 'installDist'], doubt },
      { key: ['classpath'], value: [join(folder, 'build/install/NAME/lib/*.jar')], doubt },
    ],
  };
}

/** How to build a port that needs libraries. `hasJars` says that the portfolio holds some itself. */
export function proposeBuild(files: readonly BuildFile[], hasJars: boolean): BuildProposal {
  const [first, second] = files.filter(hasLibraries);
  if (!first) return { proposals: [], isSure: false };
  const { proposals, jar } = proposalsFor(first);
  const rival = second && `${second.path} has libraries too`;
  const doubt = rival ?? (hasJars ? 'use it if the jars in the portfolio are not enough' : undefined);
  const own = proposals.map((one) => ({ ...one, doubt: one.doubt ?? doubt }));
  const isSure = own.every((one) => !one.doubt);
  return { proposals: own, isSure, jar: isSure ? jar : undefined };
}

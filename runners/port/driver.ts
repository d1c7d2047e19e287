import type { TargetConfig } from '../../contracts/config.js';
import type { PortRun } from '../../contracts/observation.js';
import type { Reason } from '../../contracts/reason.js';
import type { PortSetting, StagedCase } from './port-command.js';

/** What a driver can do. Callers ask this, and never which driver they have. */
export interface Capabilities {
  /** It can make a file or a table fail. */
  readonly injectsFaults: boolean;
  /** A case can find the state that the case before it left in memory. */
  readonly keepsState: boolean;
  /** The port itself goes on from case to case, as a service does. What it keeps of one is then its own defect. */
  readonly outlivesCases?: boolean;
  /** It can run a case whose files are too large for memory. */
  readonly takesFilesOnDisk?: boolean;
}

/** For each class that has coverage probes, a byte for each: 1 if it ran. */
export type ProbeHits = ReadonlyMap<string, Buffer>;

/** Tells which of the port's code each run reached. */
export interface CoverageProbes {
  readonly hits: WeakMap<PortRun, ProbeHits>;
  /** From now on, the classes in this folder stand in for the port's own. With none, the port's own run again. */
  useProbed(folder: string | undefined): Promise<void>;
}

/** One way of putting cases to a port that has been built. */
export interface PortDriver {
  readonly capabilities: Capabilities;
  readonly coverage?: CoverageProbes;
  /** Its first cases have shown that the port takes too long for thousands of them. */
  readonly isSlow?: boolean;
  /** It has kept the classes of the port's frameworks from one case to the next. */
  readonly keepsFrameworks?: boolean;
  /** Builds what the driver itself needs. It is called once, before any case. */
  start(): Promise<void>;
  /** False for a case that it has no way to give to the port. */
  canCarry?(staged: StagedCase): boolean;
  /** The question that such a case raises, unless the user has answered it. */
  whyUnfit?(staged: StagedCase): Reason | undefined;
  /** For a port that starts before its case does, and may change the tables as it starts. They are then filled again. */
  isStartedFor?(staged: StagedCase): boolean;
  startFor?(staged: StagedCase): Promise<void>;
  /** Answers the cases in order. It may stop short at one that it cannot answer. Each starts with no state, unless `keepsState`. */
  run(cases: readonly StagedCase[], keepsState: boolean): Promise<PortRun[]>;
  /** Ends its processes. A later case starts the port anew. */
  reset(): Promise<void>;
  /** In place of the last `reset`, for a driver that can pass its process on to another program. */
  close?(): Promise<void>;
}

/** One form that a port can take, and the drivers that run it. */
export interface PortKind {
  serves(target: TargetConfig): boolean;
  /** Folders of Lockstep's own Java that are compiled with the port. */
  readonly sources: readonly string[];
  /** A main class among them that is started in place of the port's own, and the jars that it needs. */
  readonly wrapper?: { readonly main: string; libraries(): string[] };
  /** The driver that starts the port as its users would. It confirms each finding, and must answer every case. */
  fresh(setting: PortSetting): PortDriver;
  /** The driver that runs many cases in one process, or why this port can have none. */
  hosted(setting: PortSetting, facts: { readonly parmVaries: boolean }): PortDriver | Reason;
}

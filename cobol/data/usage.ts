export type Usage =
  | { readonly kind: 'display' | 'national' | 'dbcs' | 'packed' | 'comp-6' | 'binary' | 'comp-5' | 'comp-x' }
  | {
      readonly kind: 'float' | 'index' | 'pointer' | 'data-pointer' | 'integer';
      readonly size: number;
      readonly signed?: boolean;
    };

const comp = (suffix: string) => `COMP${suffix} COMPUTATIONAL${suffix}`;
const integers = (size: number, names: string, legacy = ''): [string, Usage][] => [
  [`${names} ${legacy && `SIGNED-${legacy}`}`, { kind: 'integer', size, signed: true }],
  [legacy && `UNSIGNED-${legacy}`, { kind: 'integer', size, signed: false }],
];

const TABLE: [names: string, usage: Usage][] = [
  ['DISPLAY UTF-8', { kind: 'display' }],
  ['NATIONAL', { kind: 'national' }],
  ['DISPLAY-1', { kind: 'dbcs' }],
  [`PACKED-DECIMAL ${comp('-3')}`, { kind: 'packed' }],
  [comp('-6'), { kind: 'comp-6' }],
  [`BINARY ${comp('')} ${comp('-4')} ${comp('-0')}`, { kind: 'binary' }],
  [comp('-5'), { kind: 'comp-5' }],
  [`${comp('-X')} ${comp('-N')}`, { kind: 'comp-x' }],
  [`FLOAT-SHORT ${comp('-1')}`, { kind: 'float', size: 4 }],
  [`FLOAT-LONG ${comp('-2')}`, { kind: 'float', size: 8 }],
  ['INDEX', { kind: 'index', size: 4 }],
  ['POINTER POINTER-32', { kind: 'data-pointer', size: 4 }],
  ['FUNCTION-POINTER PROGRAM-POINTER OBJECT', { kind: 'pointer', size: 4 }],
  ['PROCEDURE-POINTER', { kind: 'pointer', size: 8 }],
  ...integers(1, 'BINARY-CHAR'),
  ...integers(2, 'BINARY-SHORT', 'SHORT'),
  ...integers(4, 'BINARY-LONG BINARY-INT', 'INT'),
  ...integers(8, 'BINARY-DOUBLE BINARY-LONG-LONG BINARY-C-LONG', 'LONG'),
];

/** By keyword. A pointer's size here is the mainframe's. */
export const USAGES: ReadonlyMap<string, Usage> = new Map(
  TABLE.flatMap(([names, usage]) => (names.match(/\S+/g) ?? []).map((name) => [name, usage] as const)),
);

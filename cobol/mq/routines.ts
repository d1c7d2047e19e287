// The calls of the MQI that runners/legacy/cobol-host/mq-calls.c answers.

/** For each: the end of its name in the stubs for batch and for CICS, how many operands it has, and those that it sets. */
export const MQ_ROUTINES = {
  MQCONN: { entry: 'CONN', count: 4, sets: [1] },
  MQCONNX: { entry: 'CONX', count: 5, sets: [2] },
  MQDISC: { entry: 'DISC', count: 3, sets: [0] },
  MQCMIT: { entry: 'COMM', count: 3, sets: [] },
  MQBACK: { entry: 'BACK', count: 3, sets: [] },
  MQOPEN: { entry: 'OPEN', count: 6, sets: [3] },
  MQCLOSE: { entry: 'CLOS', count: 5, sets: [1] },
  MQGET: { entry: 'GET', count: 9, sets: [2, 3, 6] },
  MQPUT: { entry: 'PUT', count: 8, sets: [2, 3] },
  MQPUT1: { entry: 'PUT1', count: 8, sets: [2, 3] },
  MQINQ: { entry: 'INQ', count: 10, sets: [5, 7] },
} as const;
export type MqRoutine = keyof typeof MQ_ROUTINES;

const ROUTINES = Object.keys(MQ_ROUTINES) as MqRoutine[];

/** These stop the cases that reach them. */
const UNMODELLED = /^MQ(BEGIN|BUFMH|CB|CRTMH|CTL|DLTMH|DLTMP|INQMP|MHBUF|SET|SETMP|STAT|SUB|SUBRQ)$/;

export function mqRoutineOf(name: string): MqRoutine | undefined {
  const entry = /^CSQ[BC](\w+)$/.exec(name)?.[1];
  return ROUTINES.find((routine) => routine === name || MQ_ROUTINES[routine].entry === entry);
}

export function isMqRoutine(name: string): boolean {
  return mqRoutineOf(name) !== undefined || UNMODELLED.test(name);
}

/** What an EXEC DLI command is turned into a call of. */
export const COMMAND_ROUTINE = 'LOCKSTEP_DLI';

/** The entry at which IMS starts a program, unless the program's own takes the PCBs. */
export const IMS_ENTRY = 'DLITCBL';

export function isDliRoutine(name: string): boolean {
  return ['CBLTDLI', 'CEETDLI', 'AIBTDLI', COMMAND_ROUTINE].includes(name);
}

/** How many operands follow for each word of a translated command. The others have none. */
export const COMMAND_OPERANDS: Readonly<Record<string, number>> = {
  PCB: 1,
  SEGMENT: 1,
  WHERE: 3,
  AREA: 1,
  KEYS: 1,
  KEYFEEDBACK: 1,
  PSB: 1,
};

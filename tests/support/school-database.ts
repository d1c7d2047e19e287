// A database of courses, each with its teachers and its students, and of each student the marks.
export const SCHOOL_DBD = `
 DBD NAME=SCHOOL,ACCESS=HIDAM
 SEGM NAME=COURSE,PARENT=0,BYTES=4
 FIELD NAME=(CODE,SEQ,U),START=1,BYTES=2
 FIELD NAME=ROOM,START=3,BYTES=2
 SEGM NAME=TEACHER,PARENT=COURSE,BYTES=4,RULES=(,FIRST)
 SEGM NAME=STUDENT,PARENT=COURSE,BYTES=4
 FIELD NAME=(NUMBER,SEQ,U),START=1,BYTES=2
 FIELD NAME=YEAR,START=3,BYTES=2
 SEGM NAME=MARK,PARENT=STUDENT,BYTES=4
 FIELD NAME=(TERM,SEQ,M),START=1,BYTES=2
 DBDGEN`;

export const SCHOOL_SEGMENTS = `
 SENSEG NAME=COURSE
 SENSEG NAME=TEACHER,PARENT=COURSE
 SENSEG NAME=STUDENT,PARENT=COURSE
 SENSEG NAME=MARK,PARENT=STUDENT`;

/** The first letter of each segment's data is that of its name. */
export const SCHOOL = 'C1aa Tann S1y1 M1xx M2xx S2y2 C3bb S1y2 C5aa';

export function segmentOf(data: string): string {
  const name = ['COURSE', 'TEACHER', 'STUDENT', 'MARK'].find((one) => one[0] === data[0]) ?? '';
  return name.padEnd(8) + data;
}

export const dataOf = (record: string): string => record.replace(/^(COURSE|TEACHER|STUDENT|MARK) +/, '');

/** The database with one stretch of it changed. */
export function schoolWith(find: string, replace: string) {
  return { left: { SCHOOL: SCHOOL.replace(find, replace).trim().replace(/ +/g, ' ') } };
}

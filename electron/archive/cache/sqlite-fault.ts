type SqliteFault = 'locked' | 'readOnly' | 'io' | 'corrupt' | 'full' | 'cannotOpen';
/** The keys are SQLite's primary result codes. */
const FAULTS: Record<number, SqliteFault> = {
  5: 'locked',
  8: 'readOnly',
  10: 'io',
  11: 'corrupt',
  13: 'full',
  14: 'cannotOpen',
  26: 'corrupt',
};

export function sqliteFaultOf(error: unknown): SqliteFault | undefined {
  const code = error instanceof Error && 'errcode' in error ? Number(error.errcode) : 0;
  return FAULTS[code & 0xff];
}

/** Tells whether an error lacks SQLite's result code, as those from some of the driver's methods do. */
export function isUnexplained(error: unknown): boolean {
  return !(error instanceof Error && 'errcode' in error);
}

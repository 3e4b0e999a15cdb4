export const COLLECTION = 'archive';
/** wabac serves `TIMESTAMPmp_/URL` under this prefix. */
export const REPLAY_PREFIX = `/w/${COLLECTION}/`;

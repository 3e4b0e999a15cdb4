export const COLLECTION = 'archive';
/** Under this, wabac serves `TIMESTAMPmp_/URL`. */
export const REPLAY_PREFIX = `/w/${COLLECTION}/`;

export const COLLECTION = 'archive';
/** wabac serves `TIMESTAMPmp_/URL` under this prefix. */
export const REPLAY_PREFIX = `/w/${COLLECTION}/`;
/** The archive tells the service worker a page's recorded pixel ratio in this header. */
export const PIXEL_RATIO_FIELD = 'X-Stillweb-Pixel-Ratio';

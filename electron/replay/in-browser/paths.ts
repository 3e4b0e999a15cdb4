export const COLLECTION = 'archive';
/** wabac serves `TIMESTAMPmp_/URL` under this prefix, which is relative to the frame. */
export const REPLAY_PREFIX = `w/${COLLECTION}/`;
/** The archive tells the service worker a page's recorded pixel ratio in this header. */
export const PIXEL_RATIO_FIELD = 'X-Stillweb-Pixel-Ratio';
/** The archive gives a Refresh header under this name, since only the service worker can rewrite its address. */
export const REFRESH_FIELD = 'X-Stillweb-Refresh';
/** A page tells the viewer's frame with this event of a link that it has not followed. */
export const UNFOLLOWED_LINK_EVENT = 'stillweb-unfollowed-link';

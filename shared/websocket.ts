// Describes how the messages of a WebSocket are stored: as one response, under an address derived from the socket's.

export const TRANSCRIPT_TYPE = 'application/vnd.stillweb.websocket+json';
/** This last parameter keeps a transcript apart from the page or file that may have the socket's address. */
export const TRANSCRIPT_MARK = '__stillweb_websocket';
/** In playback, a message waits this long at most for those that the page sent before it at capture. */
export const TURN_TIMEOUT_MS = 2000;

export interface SocketMessage {
  /** The page had sent this many messages when this one arrived. */
  after: number;
  text?: string;
  base64?: string;
}

export interface Transcript {
  protocol: string;
  messages: SocketMessage[];
  /** This is the code with which the server closed the socket, if it did. */
  closeCode?: number;
}

/** `url` is the socket's address with the scheme http or https. */
export function transcriptUrl(url: string): string {
  return `${url}${url.includes('?') ? '&' : '?'}${TRANSCRIPT_MARK}`;
}

/** Returns the address of the socket, or undefined if `url` is not that of a transcript. */
export function socketUrl(url: string): string | undefined {
  const isMarked = url.endsWith(`?${TRANSCRIPT_MARK}`) || url.endsWith(`&${TRANSCRIPT_MARK}`);
  return isMarked ? url.slice(0, -TRANSCRIPT_MARK.length - 1).replace(/^http/, 'ws') : undefined;
}

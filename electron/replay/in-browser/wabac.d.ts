// Describes the parts of wabac's source that are used. Its version is pinned because of them.

declare module 'wabac/swmain' {
  export class SWReplay {
    handleFetch(event: Event): Promise<Response>;
    collections: {
      inited: Promise<unknown>;
      hasCollection(name: string): Promise<boolean>;
      addCollection(settings: object, onProgress: () => void): Promise<unknown>;
    };
  }
}

declare module 'wabac/request' {
  export interface ArchiveRequest {
    /** This is the address in the archive, and `request` has the one in replay. */
    url: string;
    request: Request;
    /** The letters after the timestamp, such as `mp_`. */
    mod: string;
    destination: string;
    referrer: string;
    headers: Headers;
  }
}

declare module 'wabac/response' {
  export interface ArchiveResponse {
    status: number;
    headers: Headers;
    getBuffer(): Promise<Uint8Array | null>;
    setBuffer(bytes: Uint8Array): void;
    getText(): Promise<{ bomFound: boolean; text: string }>;
    setText(text: string): void;
  }
}

declare module 'wabac/rewrite/jsrewriter' {
  export interface ScriptContext {
    baseUrl?: string;
    prefix?: string;
    isModule?: boolean;
    inline?: boolean;
  }
  export class JSRewriter {
    rewrite(text: string, context: ScriptContext): string;
  }
}

declare module 'wabac/rewrite/index' {
  import type { ArchiveRequest } from 'wabac/request';
  import type { ArchiveResponse } from 'wabac/response';
  import type { ScriptContext } from 'wabac/rewrite/jsrewriter';

  export interface Rewriter {
    url: string;
    baseUrl: string;
    prefix: string;
    contentRewrite: boolean;
    isCharsetUTF8: boolean;
    headInsertFunc(url: string): string;
    rewrite(response: ArchiveResponse, request: ArchiveRequest): Promise<ArchiveResponse>;
    rewriteCSS(text: string): string;
    rewriteJS(text: string, context: ScriptContext): string;
  }
}

declare module 'wabac/rewrite/html' {
  import type { Rewriter } from 'wabac/rewrite/index';

  export class HTMLRewriter {
    constructor(rewriter: Rewriter);
    rewriteTagAndAttrs(
      tag: { tagName: string; attrs: { name: string; value: string }[] },
      urlAttributes: Record<string, string>,
      rewriter: Rewriter,
    ): string;
  }
}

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

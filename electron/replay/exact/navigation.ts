import { withoutFragment, withoutPassword } from '../../../shared/url/address.ts';
import type { Capture } from '../../archive/capture.ts';
import { isNavigation } from '../../capture/browser/proxy.ts';
import type { Tab } from '../../capture/browser/tab.ts';
import type { WebRequest } from '../../capture/network/upstream.ts';

/** A loaded page is one top-level document, with what the archive had for it. */
export interface LoadedPage {
  url: string;
  method: string;
  capture?: Capture;
  lacks: Set<string>;
}

interface History {
  currentIndex: number;
  entries: { id: number; url: string }[];
}

interface FrameEvent {
  frameId: string;
}

/** Follows a tab from page to page, which its proxy alone cannot tell from the pages' frames. */
export class Navigation {
  /** This is the address on show, with what scripts and fragments have made of it. */
  url = '';
  shown: LoadedPage | undefined;
  /** Requests belong to this page. It runs ahead of `shown` until the tab has taken it, which it may never do. */
  loading: LoadedPage | undefined;
  private expected: string | undefined;
  private history: History = { currentIndex: 0, entries: [] };

  constructor(private readonly onChange: () => void) {}

  async follow(tab: Tab): Promise<void> {
    const { frameTree } = (await tab.send('Page.getFrameTree')) as { frameTree: { frame: { id: string } } };
    const isMain = ({ frameId }: FrameEvent) => frameId === frameTree.frame.id;
    // A document's request is held until this has seen it, so that it cannot reach the proxy first.
    tab.on('Fetch.requestPaused', (event) => {
      const { requestId, request } = event as { requestId: string; request: { url: string } };
      if (isMain(event as FrameEvent)) this.expected = withoutFragment(withoutPassword(request.url));
      tab.send('Fetch.continueRequest', { requestId }).catch(() => {});
    });
    tab.on('Page.frameNavigated', (event) => {
      const { id, url, urlFragment = '', unreachableUrl } = (event as { frame: Record<string, string> }).frame;
      if (id !== frameTree.frame.id || url === undefined) return;
      const address = unreachableUrl ?? url + urlFragment;
      this.shown = this.loading?.url === withoutFragment(withoutPassword(address)) ? this.loading : undefined;
      this.arriveAt(address, tab);
    });
    tab.on('Page.navigatedWithinDocument', (event) => {
      if (isMain(event as FrameEvent)) this.arriveAt((event as { url: string }).url, tab);
    });
    tab.on('Page.frameStoppedLoading', (event) => {
      if (isMain(event as FrameEvent)) this.loading = this.shown;
    });
    // The history cannot always be read in the moment in which a page arrives.
    tab.on('Page.domContentEventFired', () => this.readHistory(tab));
    await tab.send('Page.enable');
    await tab.send('Fetch.enable', { patterns: [{ resourceType: 'Document' }] });
  }

  /** Tells whether the request is for the tab's next page. If so, that page is now the one that is loading. */
  begins(request: WebRequest): boolean {
    if (!isNavigation(request) || request.url !== this.expected) return false;
    this.loading = { url: request.url, method: request.method, lacks: new Set() };
    return true;
  }

  /** Returns the ID of the history's entry that lies so many steps away. The window's empty first page is none. */
  entryAt(steps: number): number | undefined {
    const entry = this.history.entries[this.history.currentIndex + steps];
    return entry?.url.startsWith('http') ? entry.id : undefined;
  }

  private arriveAt(url: string, tab: Tab): void {
    this.url = url;
    this.onChange();
    this.readHistory(tab);
  }

  private readHistory(tab: Tab): void {
    tab.send('Page.getNavigationHistory').then(
      (history) => {
        this.history = history as History;
        this.onChange();
      },
      () => {},
    );
  }
}

import { sendMemento } from './memento/memento.ts';
import { sendTimeGate } from './memento/timegate.ts';
import { sendTimeMap } from './memento/timemap.ts';
import { sendOai } from './oai/provider.ts';
import { sendOpenSearch } from './opensearch/opensearch.ts';
import { sendProxySetUp } from './proxy/set-up-page.ts';
import { sendSchema } from './schemas.ts';
import type { Route } from './site.ts';
import {
  sendAsset,
  sendCollection,
  sendHome,
  sendList,
  sendRecord,
  sendSearch,
  sendSite,
  sendThumbnail,
} from './visitor-pages.ts';

/** Maps the first segment of a path to its handler. Each handler sends only what access allows. */
export const ROUTES: Record<string, Route> = {
  '': sendHome,
  'index.html': sendHome,
  'search.html': sendSearch,
  collections: sendCollection,
  sites: sendSite,
  lists: sendList,
  records: sendRecord,
  thumbnails: sendThumbnail,
  assets: sendAsset,
  replay: sendMemento,
  timegate: sendTimeGate,
  timemap: sendTimeMap,
  oai: sendOai,
  opensearch: sendOpenSearch,
  proxy: sendProxySetUp,
  schemas: sendSchema,
};

import { sendMemento } from './memento/memento.ts';
import { sendTimeGate } from './memento/timegate.ts';
import { sendTimeMap } from './memento/timemap.ts';
import { sendOai } from './oai/provider.ts';
import { sendOpenSearch } from './opensearch/opensearch.ts';
import { sendHomePage } from './home-page.ts';
import { sendProxySetUp } from './proxy/set-up-page.ts';
import { sendSchema } from './schemas.ts';
import type { Route } from './site.ts';

/** Maps the first segment of a path to its handler. Each handler sends only what access allows. */
export const ROUTES: Record<string, Route> = {
  '': sendHomePage,
  replay: sendMemento,
  timegate: sendTimeGate,
  timemap: sendTimeMap,
  oai: sendOai,
  opensearch: sendOpenSearch,
  proxy: sendProxySetUp,
  schemas: sendSchema,
};

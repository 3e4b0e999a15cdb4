import type { accessAddressMethods } from '../../../shared/api/access-address.ts';
import type { Handlers } from '../../../shared/api/contract.ts';
import type { publishingMethods } from '../../../shared/api/publishing.ts';
import { Problem } from '../../../shared/problem.ts';
import { withoutFragment } from '../../../shared/url/address.ts';
import { fromTimestamp } from '../../../shared/url/timestamp.ts';
import { accessAddressOf, archivedUrlOf, saveAccessAddress } from '../../exchange/access-address.ts';
import { factsOfVersion } from '../../exchange/citations/about-version.ts';
import { openPreview } from '../../exchange/publish/preview.ts';
import { publicAddressOf } from '../../exchange/serving/public-address.ts';
import { findCapture } from '../../replay/lookup.ts';
import { institutionOf } from '../../seeds/archive-settings.ts';
import { Fields } from '../../warc/http-head.ts';
import type { Engine } from '../engine.ts';
import { publish, sweepFor } from '../operations/publish.ts';

type Names = keyof typeof publishingMethods | keyof typeof accessAddressMethods;

export function publishingHandlers(engine: Engine): Pick<Handlers, Names> {
  const last = () => engine.host.profile.settings.publishing?.[engine.archive.path] ?? null;
  return {
    'accessAddress.get': () => accessAddressOf(engine.archive),
    'accessAddress.set': (address) => engine.session.workspace.write(() => saveAccessAddress(engine.archive, address)),
    'accessAddress.cite': ({ url, timestamp }) => {
      const { archive, catalog, profile } = engine.session.workspace;
      const request = { url: withoutFragment(url), method: 'GET', fields: Fields.of({ Accept: 'text/html' }) };
      const version = findCapture(archive.captures, request, fromTimestamp(timestamp));
      const time = version?.time ?? fromTimestamp(timestamp);
      const facts = version && factsOfVersion(catalog, catalog.records.byUrl(url), version);
      const archivedUrl = archivedUrlOf(
        archive,
        { url, time, collection: facts?.collection },
        publicAddressOf(archive, profile),
      );
      const holder = { archive: archive.name, institution: institutionOf(archive.journal).name };
      return { title: '', creators: [], organizations: [], ...facts, ...holder, url, time, archivedUrl };
    },
    'publishing.last': last,
    'publishing.sweep': (part) => sweepFor(engine, part),
    'publishing.publish': (publishing) => publish(engine, publishing),
    'publishing.preview': async () => {
      const { folder } = last() ?? {};
      if (!folder) throw new Problem('Publish first, and then preview it.');
      const { signal } = engine.session.closed;
      const window = await openPreview(engine.tools.browser, folder);
      signal.addEventListener('abort', () => void window.close());
    },
  };
}

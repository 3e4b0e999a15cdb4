import type { Handlers } from '../../../shared/api/contract.ts';
import type { exactMethods } from '../../../shared/api/exact.ts';
import { toTimestamp } from '../../../shared/url/timestamp.ts';
import { isKept } from '../../replay/lookup.ts';
import { asDataUrl } from '../../replay/thumbnails.ts';
import type { Engine } from '../engine.ts';

const MAX_PICTURE_BYTES = 20_000_000;

export function exactHandlers(engine: Engine): Pick<Handlers, keyof typeof exactMethods> {
  return {
    'exact.open': ({ url, timestamp }) => engine.session.exactWindows.open(url, timestamp),
    'exact.snapshots': ({ url }) => {
      const pictures = engine.archive.captures.at(`urn:snapshot:${url}`).filter(isKept);
      return pictures.map(({ id, time }) => ({ id, timestamp: toTimestamp(time) })).reverse();
    },
    'exact.picture': async ({ id }) => {
      const { archive } = engine;
      const picture = archive.captures.byId(id);
      const isShown = picture?.url.startsWith('urn:snapshot:') && isKept(picture);
      return asDataUrl(picture && isShown ? await archive.content(picture, MAX_PICTURE_BYTES) : undefined);
    },
  };
}

import type { VisitorConfig } from '../../../../shared/api/replay-frame.ts';
import { accessAddressOf } from '../../access-address.ts';
import { element } from '../../formats/xml.ts';
import type { Publication } from '../publication.ts';
import { htmlDocument, type Keeper, tag } from './layout.ts';

export function keeperOf({ title, institution, catalog }: Publication): Keeper {
  return { title, institution, archive: catalog.archive.name };
}

/** Writes the page that shows the replay pane under a banner. Captured pages run below `replay`. */
export function viewerPage(publication: Publication, { root, replay }: Pick<VisitorConfig, 'root' | 'replay'>): string {
  const { title, archive, institution } = keeperOf(publication);
  const { name, email, contact } = institution;
  const accessAddress = accessAddressOf(publication.catalog.archive);
  const config: VisitorConfig = { root, replay, title, archive, institution: name, email, contact, accessAddress };
  return htmlDocument({
    title: `Archived copy – ${title}`,
    policy: ["script-src 'self'", `frame-src ${URL.parse(replay)?.origin ?? "'self'"}`, "form-action 'none'"],
    head: tag('link', { rel: 'stylesheet', href: `${root}assets/viewer.css` }),
    body: [
      element(
        'div',
        { id: 'root', 'data-config': JSON.stringify(config) },
        element('noscript', {}, 'Replay needs JavaScript.'),
      ),
      element('script', { src: `${root}assets/viewer.js` }),
    ],
  });
}

import type { Handlers } from '../../../shared/api/contract.ts';
import type { takedownMethods } from '../../../shared/api/takedowns.ts';
import type { trashMethods } from '../../../shared/api/trash.ts';
import { fromTimestamp } from '../../../shared/url/timestamp.ts';
import { Trash } from '../../quality/review/trash.ts';
import { exportsOfCase, listCases, previewTakedown } from '../../takedowns/register.ts';
import type { Engine } from '../engine.ts';
import { eraseTakedown, liftTakedown, takeDown } from '../operations/takedown.ts';

type Name = keyof typeof trashMethods | keyof typeof takedownMethods;

export function withdrawalHandlers(engine: Engine): Pick<Handlers, Name> {
  const workspace = () => engine.session.workspace;
  const trash = () => new Trash(workspace().archive, workspace().reviews);
  return {
    'trash.list': () => trash().list(),
    'trash.set': ({ crawl, seeds, isTrashed }) => workspace().write(() => trash().set(crawl, seeds, isTrashed)),
    'trash.restore': ({ crawl, seeds }) => workspace().write(() => trash().restore(crawl, seeds)),
    // The pane also closes when its archive has.
    'trash.show': (target) => (engine.current ? engine.session.withdrawnView.show(target) : null),

    'takedowns.preview': ({ target }) => previewTakedown(workspace().catalog, target),
    'takedowns.add': (request) => takeDown(engine, request),
    'takedowns.erase': ({ id }) => eraseTakedown(engine, id),
    'takedowns.lift': ({ id, isLifted }) => liftTakedown(engine, id, isLifted),
    'takedowns.list': () => listCases(workspace().archive),
    'takedowns.exports': ({ id }) => exportsOfCase(workspace().archive, id),
    // A timestamp names a second, and a capture lies somewhere within that.
    'takedowns.covers': ({ url, timestamp }) =>
      [0, 999].some((ms) => workspace().catalog.access.isTakenDown({ url, time: fromTimestamp(timestamp) + ms })),
  };
}

import { withProgress, type Task } from '../../task.ts';
import type { Catalog } from '../catalog.ts';

/** Plans a change for each item. A record that is edited meanwhile is planned again, so that the edit is kept. */
export async function plansFor<Item, Plan extends { record?: string }>(
  { mirror, archive }: Catalog,
  items: Item[],
  task: Task,
  plan: (item: Item) => Plan,
): Promise<Plan[]> {
  const start = archive.journal.lastPlace;
  const plans: Plan[] = [];
  for await (const item of withProgress(items, task)) plans.push(plan(item));
  const edited = new Set<string | undefined>(mirror.editedIds(start));
  return plans.map((made, at) => (edited.has(made.record) ? plan(items[at] as Item) : made));
}

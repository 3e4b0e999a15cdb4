import { withFormerUrls } from '../../../shared/sheet/addresses.ts';
import { api } from '../../app/api.ts';
import { attempt, notify } from '../../app/notices.tsx';
import { useEngine } from '../../app/queries.ts';
import { readableUrl } from '../../ui/format.ts';

async function release(url: string, former: string): Promise<void> {
  await api.call('seeds.releaseAddress', { url: former });
  async function undo() {
    const before = await api.call('seeds.find', { url });
    if (before)
      await api.call('sheet.edit', [{ before, after: withFormerUrls(before, [former, ...(before.formerUrls ?? [])]) }]);
  }
  notify({ message: `${readableUrl(former)} and its captures no longer belong to this seed.`, isProblem: false, undo });
}

export function FormerAddresses({ url }: { url: string }) {
  const formerUrls = useEngine('seeds.find', { url }).value?.formerUrls ?? [];
  if (formerUrls.length === 0) return null;
  return (
    <section className="former-addresses">
      <h3>Former addresses</h3>
      {formerUrls.map((former) => (
        <p key={former} className="row">
          <span className="clip">{former}</span>
          <button
            type="button"
            className="link"
            aria-label={`Release ${former}`}
            onClick={() => attempt(release(url, former))}
          >
            Release
          </button>
        </p>
      ))}
    </section>
  );
}

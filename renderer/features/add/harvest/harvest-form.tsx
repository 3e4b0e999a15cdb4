import { useState } from 'react';
import type { HarvestRequest, RepositorySet } from '../../../../shared/api/harvests.ts';
import { api } from '../../../app/api.ts';
import { attempt } from '../../../app/notices.tsx';
import { Button } from '../../../ui/button.tsx';
import { promptForOperator } from '../../../app/operator-prompt.ts';

export function HarvestForm({ harvest }: { harvest: (request: HarvestRequest) => Promise<void> }) {
  const [url, setUrl] = useState('');
  const [set, setSet] = useState('');
  const [listed, setListed] = useState<{ url: string; sets: RepositorySet[] }>();
  const sets = listed?.url === url ? listed.sets : undefined;
  const isEmpty = url.trim() === '';

  async function listSets() {
    const found = await api.call('harvests.sets', { url });
    setListed({ url, sets: found.sort((one, other) => one.name.localeCompare(other.name)) });
    setSet('');
  }

  async function submit() {
    if (!(await promptForOperator())) return;
    await harvest({ url, set: sets && set });
    setUrl((typed) => (typed === url ? '' : typed));
  }

  return (
    <form
      className="card harvest-form"
      onSubmit={(event) => {
        event.preventDefault();
        attempt(submit());
      }}
    >
      <label className="field">
        Address of the repository
        <input
          value={url}
          placeholder="https://repository.example.org/oai"
          onChange={(event) => setUrl(event.target.value)}
        />
      </label>
      {sets ? (
        <label className="field">
          Set
          <select autoFocus value={set} onChange={(event) => setSet(event.target.value)}>
            <option value="">{sets.length > 0 ? 'Everything' : 'Everything (it has no sets)'}</option>
            {sets.map(({ spec, name }) => (
              <option key={spec} value={spec}>
                {name}
              </option>
            ))}
          </select>
        </label>
      ) : (
        <Button isDisabled={isEmpty} onPress={() => attempt(listSets())}>
          Choose a set
        </Button>
      )}
      <Button isPrimary type="submit" isDisabled={isEmpty}>
        Harvest
      </Button>
    </form>
  );
}

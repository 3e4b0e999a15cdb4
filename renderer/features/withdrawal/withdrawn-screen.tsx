import './withdrawal.css';
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import { create } from 'zustand';
import { resetWithArchive, useApp } from '../../app/store.ts';
import { CaseList } from './case-list.tsx';
import { TrashList } from './trash-list.tsx';

type WithdrawnTab = 'trash' | 'takedowns';

const useTab = create<{ tab: WithdrawnTab }>(() => ({ tab: 'trash' }));
resetWithArchive(useTab);

export function showWithdrawn(tab: WithdrawnTab): void {
  useTab.setState({ tab });
  useApp.setState({ screen: 'withdrawn' });
}

export function WithdrawnScreen() {
  const { tab } = useTab();
  return (
    <Tabs className="withdrawn" selectedKey={tab} onSelectionChange={(key) => showWithdrawn(key as WithdrawnTab)}>
      <header className="toolbar">
        <h2>Withdrawn</h2>
        <TabList className="tabs" aria-label="What is withdrawn">
          <Tab id="trash">Trash</Tab>
          <Tab id="takedowns">Takedowns</Tab>
        </TabList>
      </header>
      <TabPanel id="trash" className="withdrawn-panel">
        <p className="muted">
          These captures are not replayed, found, served or exported. They stay here until you restore or erase them.
        </p>
        <TrashList />
      </TabPanel>
      <TabPanel id="takedowns" className="withdrawn-panel">
        <p className="muted">
          This register lists every takedown and erasure. To find the closed records, search for access:restricted.
        </p>
        <CaseList />
      </TabPanel>
    </Tabs>
  );
}

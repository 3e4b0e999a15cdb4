import { useState } from 'react';
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import type { FullRecord } from '../../../../shared/api/catalog.ts';
import type { ReplayTarget } from '../../../../shared/api/replay-frame.ts';
import type { Template } from '../../../../shared/metadata/template.ts';
import { InspectedReplay } from '../viewer/inspected-replay.tsx';
import { ObjectViewer, OwnWindowButton } from '../viewer/object-viewer.tsx';
import { Details } from './details.tsx';
import { History } from './history.tsx';
import { useKeptFocus } from './use-kept-focus.ts';

/** Shows the object, its details and its record's history in tabs. */
export function RecordSidePanel({ record, template }: { record: FullRecord; template: Template }) {
  const [tab, setTab] = useState<string | number>('object');
  const [earlier, setEarlier] = useState<{ id: string; capture: ReplayTarget }>();
  useKeptFocus();
  return (
    <Tabs className="beside-form" selectedKey={tab} onSelectionChange={setTab}>
      <div className="toolbar">
        <TabList className="tabs spacer" aria-label="Beside the form">
          <Tab id="object">Object</Tab>
          <Tab id="details">Details</Tab>
          <Tab id="history">History</Tab>
        </TabList>
        <OwnWindowButton id={record.id} />
      </div>
      <TabPanel id="object">
        <ObjectViewer
          Pane={InspectedReplay}
          object={record}
          capture={earlier?.id === record.id ? earlier.capture : undefined}
        />
      </TabPanel>
      <TabPanel id="details">
        <Details
          record={record}
          onShow={(capture) => {
            setEarlier({ id: record.id, capture });
            setTab('object');
          }}
        />
      </TabPanel>
      <TabPanel id="history">
        <History record={record} template={template} />
      </TabPanel>
    </Tabs>
  );
}

import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import { COMMANDS } from '../../shared/api/window.ts';
import { goTo } from '../app/navigation.ts';
import { SECTIONS_OF, type Section, type SectionedScreen as Name, useApp } from '../app/store.ts';
import { SECTIONS } from './sections.tsx';

export function SectionedScreen({ name }: { name: Name }) {
  const shown = useApp((state) => state.sections[name]);
  const { label } = COMMANDS[name];
  const { about, show } = SECTIONS[shown];
  return (
    <Tabs className="sectioned" selectedKey={shown} onSelectionChange={(key) => goTo({ section: key as Section })}>
      <header className="toolbar">
        <h2>{label}</h2>
        <TabList className="tabs" aria-label={label}>
          {SECTIONS_OF[name].map((id) => (
            <Tab key={id} id={id}>
              {SECTIONS[id].label}
            </Tab>
          ))}
        </TabList>
      </header>
      <TabPanel key={shown} id={shown} className={about ? 'section' : 'whole-section'}>
        {about && <p className="muted">{about}</p>}
        {show()}
      </TabPanel>
    </Tabs>
  );
}

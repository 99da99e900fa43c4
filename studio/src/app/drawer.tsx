import type { ReactNode } from 'react';
import { useDocument } from '../document/store.js';
import { Boundary, Tabs } from '../ui/index.js';
import { toggleDrawer, useLayout } from './layout.js';
import { type Panel, usePanels } from './panels.js';
import { Splitter } from './splitter.js';

function useTabs(): { tabs: Panel[]; shown: Panel | undefined } {
  const tabs = usePanels().panels.filter(({ place }) => place === 'drawer');
  const chosen = useLayout(({ open, drawerTab }) => (open.drawer ? drawerTab : undefined));
  return { tabs, shown: tabs.find(({ id }) => id === chosen) };
}

export function DrawerTabs(): ReactNode {
  const { tabs, shown } = useTabs();
  return (
    <Tabs
      label="Drawer"
      tabs={tabs.map(({ id, label, Badge }) => ({ id, label, badge: Badge && <Badge /> }))}
      value={shown?.id}
      onChange={toggleDrawer}
    />
  );
}

export function Drawer(): ReactNode {
  const { shown } = useTabs();
  const height = useLayout(({ sizes }) => sizes.drawer);
  const opened = useDocument((state) => state.opened);
  if (!shown) return undefined;
  return (
    <div className="drawer-panel" style={{ height }}>
      <Splitter side="drawer" />
      <section key={`${shown.id} ${opened}`} className="drawer-content" role="tabpanel" aria-label={shown.label}>
        <Boundary name={shown.label}>
          <shown.Content />
        </Boundary>
      </section>
    </div>
  );
}

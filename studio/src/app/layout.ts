import type { ComponentType } from 'react';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';

export type Side = 'left' | 'right' | 'drawer';

interface Layout {
  /** In pixels. */
  sizes: Record<Side, number>;
  open: Record<Side, boolean>;
  drawerTab: string;
}

const SNUG = { left: 208, right: 292, drawer: 270 };
const ROOMY = { left: 244, right: 340, drawer: 360 };

/** Remembered by the browser. */
export const useLayout = create<Layout>()(
  persist(
    (): Layout => ({
      sizes: globalThis.innerWidth > 1600 ? ROOMY : SNUG,
      open: { left: true, right: true, drawer: false },
      drawerTab: 'graph',
    }),
    { name: 'worldloom.layout' },
  ),
);

export function setOpen(side: Side, isOpen: boolean): void {
  useLayout.setState(({ open }) => ({ open: { ...open, [side]: isOpen } }));
}

export function openDrawer(drawerTab: string): void {
  useLayout.setState({ drawerTab });
  setOpen('drawer', true);
}

export type DialogContent = ComponentType<{ onClose(): void }>;

export const useDialog = create<{ Content?: DialogContent }>(() => ({}));

/** Shows a component that renders a `Dialog`, in place of any other. */
export function showDialog(Content: DialogContent | undefined): void {
  useDialog.setState({ Content });
}

export function isShowing(id: string): boolean {
  const { open, drawerTab } = useLayout.getState();
  return open.drawer && drawerTab === id;
}

/** Opens a tab of the drawer, or shuts the drawer if that tab is showing. */
export function toggleDrawer(id: string): void {
  if (isShowing(id)) setOpen('drawer', false);
  else openDrawer(id);
}

import {
  Box,
  Boxes,
  BrickWall,
  Castle,
  Church,
  Cuboid,
  Droplets,
  FileInput,
  Gem,
  Globe,
  Grid3x3,
  Grip,
  House,
  type LucideIcon,
  Mountain,
  Paintbrush,
  Puzzle,
  Route,
  Shapes,
  Spline,
  TreeDeciduous,
  Trees,
  Waves,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { entryOf } from '../document/data.js';
import { type GraphNode, IMPORT_TYPE } from './node-graph.js';

const FAMILY_ICONS: Record<string, LucideIcon> = {
  Land: Mountain,
  Buildings: Castle,
  Settlements: Church,
  Fields: Waves,
  Shapes,
  Splines: Spline,
  Points: Grip,
  Models: Box,
  Plants: TreeDeciduous,
  Solids: Cuboid,
  Planets: Globe,
  'Smooth volumes': Gem,
  Grids: Grid3x3,
  Voxels: Boxes,
};
const TYPE_ICONS: Record<string, LucideIcon> = {
  scatter: Trees,
  brush: Paintbrush,
  house: House,
  wall: BrickWall,
  road: Route,
  'road-network': Route,
  rivers: Droplets,
  [IMPORT_TYPE]: FileInput,
};

/** In the order in which they are offered. */
export const FAMILIES = Object.keys(FAMILY_ICONS);

/** The colour of a kind of output, on icons, sockets and wires. */
export function colorOf(kind: string | undefined): string {
  return `var(--kind-${kind ?? 'unknown'}, var(--dim))`;
}

export function TypeIcon({ type, family = '', kind }: { type: string; family?: string; kind?: string }): ReactNode {
  const Icon = (entryOf(TYPE_ICONS, type) ?? entryOf(FAMILY_ICONS, family) ?? Puzzle) as LucideIcon;
  return <Icon size={15} style={{ color: colorOf(kind) }} aria-hidden />;
}

export function NodeIcon({ node }: { node: GraphNode }): ReactNode {
  return <TypeIcon type={node.type} family={node.definition?.family} kind={node.outlets[0].kind} />;
}

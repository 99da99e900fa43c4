// Whole worlds, from a document to the bytes of a GLB on one thread. Their work is their area.

import { ok } from 'node:assert/strict';
import { buildWorld, loadWorld, type WorldDocument } from 'worldloom';
import { checkWorld } from 'worldloom/check';
import { sideFor, type Workload } from './workload.js';

type Nodes = Record<string, object>;

const HILLS = { type: 'noise', wavelength: 900, octaves: 6, amplitude: 50 };

function documentOf(side: number, nodes: Nodes): WorldDocument {
  return { version: 1, seed: 11, bounds: [-side / 2, -side / 2, side / 2, side / 2], nodes } as WorldDocument;
}

/** `usual` is the side of the world in metres. It must make things of each of the roles. */
function building(usual: number, roles: readonly string[], nodesFor: (side: number) => Nodes): Workload {
  return (times) => async () => {
    const side = sideFor(usual, times);
    const { counts } = await buildWorld(await loadWorld(documentOf(side, nodesFor(side))), {
      format: 'glb',
      workers: 1,
    });
    for (const role of roles) ok(counts[role] > 0, `A world of ${side} m has no ${role}.`);
    return side * side;
  };
}

function forest(): Nodes {
  return {
    hills: HILLS,
    ground: { type: 'terrain', height: 'hills', cellSize: 2 },
    woods: { type: 'scatter', land: 'ground', spacing: 8, maxSlope: 35, assets: ['oak'] },
  };
}

function valley(side: number): Nodes {
  const corners = [-0.42, 0.42].map((share) => [share * side, share * side]);
  return {
    hills: HILLS,
    worn: { type: 'erode', height: 'hills' },
    ground: { type: 'terrain', height: 'worn', cellSize: 2 },
    streams: { type: 'rivers', land: 'ground', catchment: 0.05 },
    lane: { type: 'road', land: 'streams', through: corners, width: 5, maxGrade: 0.12 },
    woods: { type: 'scatter', land: 'lane', spacing: 10, maxSlope: 35, assets: ['oak', 'pine'] },
  };
}

/** A village to each square of 250 m, so the document grows with the land. */
function villages(side: number): Nodes {
  const across = Math.round(side / 250);
  const nodes: Nodes = { hills: { ...HILLS, amplitude: 12 }, land0: { type: 'terrain', height: 'hills', cellSize: 2 } };
  for (let at = 0; at < across * across; at++) {
    const center = [at % across, Math.floor(at / across)].map((place) => side * ((place + 0.5) / across - 0.5));
    nodes[`land${at + 1}`] = { type: 'village', land: `land${at}`, center, size: 120 };
  }
  return { ...nodes, woods: { type: 'scatter', land: `land${across * across}`, spacing: 12, assets: ['oak'] } };
}

export const BUILDS: Record<string, Workload> = {
  buildForest: building(1024, ['ground', 'plant'], forest),
  buildValley: building(700, ['ground', 'water', 'road', 'plant'], valley),
  buildVillages: building(475, ['building', 'road', 'plant'], villages),
  buildBlocks: building(192, ['ground', 'plant'], () => ({ hills: HILLS, world: { type: 'voxels', height: 'hills' } })),
  buildTunnels: building(96, ['ground'], () => ({
    hills: { ...HILLS, amplitude: 8 },
    ground: { type: 'sdf-ground', height: 'hills' },
    tunnels: { type: 'tunnels', floor: -20 },
    hollow: { type: 'sdf-difference', inputs: ['ground', 'tunnels'] },
    world: { type: 'volume', field: 'hollow', cellSize: 1, heights: [-32, 16] },
  })),
  buildDungeon: (times) => async () => {
    const side = sideFor(48, times);
    const document = { version: 1, nodes: { keep: { type: 'dungeon', size: [side, side] } } } as WorldDocument;
    const { counts } = await buildWorld(await loadWorld(document), { format: 'glb', workers: 1 });
    ok(counts.wall > 0, `A dungeon of ${side} cells has no wall.`);
    return side * side;
  },
  checkForest: (times) => async () => {
    const side = sideFor(512, times);
    const { faults } = await checkWorld(await loadWorld(documentOf(side, forest())), { workers: 1 });
    ok(faults.length === 0, `A forest of ${side} m has faults.`);
    return side * side;
  },
};

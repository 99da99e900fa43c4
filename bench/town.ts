// Scenes of about a million bricks, on rolling ground.

import type { Building, House, Wall } from 'worldloom/masonry';

export function rollingGround(x: number, z: number): number {
  return 4 * Math.sin(x / 47) * Math.cos(z / 61);
}

/** One battlemented wall through 1,000 points, 10 m apart, with a window at every tenth. */
export function longWall(): Wall {
  const through = Array.from({ length: 1000 }, (_, at): [number, number] => [10 * at, 7 * Math.sin(0.7 * at)]);
  const openings = through.filter((_, at) => at % 10 === 5).map((at) => ({ at, sill: 2 }));
  return { type: 'wall', through, openings, height: 8.5, thickness: 1.6, crown: 'battlements' };
}

const ELL: House['outline'] = [
  [-6, -5],
  [6, -5],
  [6, 0],
  [0, 0],
  [0, 6],
  [-6, 6],
];

/** 225 houses and towers, within a curtain wall of 64 points. */
export function town(): Map<string, Building> {
  const through = Array.from({ length: 64 }, (_, at): [number, number] => {
    const [angle, radius] = [(2 * Math.PI * at) / 64, 200 + 8 * Math.sin(5 * at)];
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  });
  const buildings = new Map<string, Building>();
  buildings.set('curtain', { type: 'wall', through, closed: true, height: 9, thickness: 2, crown: 'battlements' });
  for (let at = 0; at < 225; at++) {
    const center = [18 * ((at % 15) - 7), 18 * (Math.floor(at / 15) - 7)] as const;
    const kinds: House[] = [
      { type: 'house', size: [11, 7], storeys: 2 },
      { type: 'house', outline: ELL, storeys: 2, roof: 'hip' },
      { type: 'tower', radius: 4, storeys: 4 },
    ];
    buildings.set(`house${at}`, { ...kinds[at % 3], center, yaw: 7 * at, seed: at });
  }
  return buildings;
}

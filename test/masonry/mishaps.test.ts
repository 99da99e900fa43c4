import { describe, expect, it } from 'vitest';
import {
  brickMesh,
  cheapMesh,
  colliderMesh,
  fitBrick,
  layBricks,
  listBricks,
  Masonry,
  masonryLook,
} from '../../src/masonry/index.js';
import { contentHash } from '../../src/math/index.js';
import { chunksOf } from './probe.js';

const WALL = {
  type: 'wall',
  through: [
    [0, 0],
    [10, 0],
  ],
};
const roadAt = (x, y?) => ({ through: [-5, 5].map((z) => (y === undefined ? [x, z] : [x, y, z])), width: 2 });

function holding(building, ground?) {
  const masonry = new Masonry({ ground });
  masonry.set('a', building);
  return masonry;
}

describe('a Masonry', () => {
  it.each([
    [{ ...WALL, through: [new Array(2), [3, 4]] }, /through\[0\]\[0\] is undefined/],
    [{ ...WALL, openings: new Array(1) }, /openings\[0\] is undefined/],
    [{ ...WALL, openings: [{ at: [1, 0], shape: new Array(201).fill([0, 0]) }] }, /shape.length is 201/],
    [{ type: 'house', chimneys: new Array(1) }, /chimneys\[0\] is undefined/],
    [{ type: 'house', chimneys: new Array(51).fill([0, 0]) }, /chimneys.length is 51/],
    [{ type: 'tower', radius: Number.NaN }, /radius is NaN/],
  ])('names the fault in a description (%#)', (building, message) => {
    expect(() => holding(building)).toThrow(message);
  });

  it.each([
    ['a wall', WALL, (x) => (x > 5 ? -1e8 : 0)],
    ['a gate', { ...WALL, openings: [{ at: [5, 0], depth: 6 }] }, (_, z) => (z > 2 ? -1e8 : 0)],
    ['a plinth', { type: 'house', floorLevel: 1e8 }, () => 0],
    ['a step', { type: 'house' }, (_, z) => (z > 3.2 ? -1e8 : 0)],
  ])('refuses %s that would be bottomless, and carries on without it', (_, building, ground) => {
    const masonry = holding(building, ground);
    const follower = masonry.follow();
    masonry.set('b', {
      type: 'wall',
      through: [
        [-30, -9],
        [-20, -9],
      ],
    });
    expect(() => follower.take()).toThrow(/from the foot of the masonry at \[/);
    masonry.delete('a');
    expect(follower.take().added.map((part) => part.building)).toEqual(['b']);
  });

  it('keeps a road as it was if the ground throws while it is moved', () => {
    let broken = false;
    const masonry = holding(WALL, () => (broken ? Number.NaN : 0));
    masonry.setRoad('old', roadAt(3));
    broken = true;
    for (const id of ['old', 'new'])
      expect(() => masonry.setRoad(id, roadAt(7))).toThrow(/the ground at \[[37], 0\] is NaN/);
    broken = false;
    masonry.set('a', { ...WALL, seed: 1 });
    expect(masonry.parts().flatMap(({ openings }) => openings.map(({ center }) => Math.round(center[0])))).toEqual([3]);
    expect(masonry.deleteRoad('new')).toBe(false);
  });

  it('opens no arch for a bridge or a tunnel', () => {
    const arches = [-20, -1, 0, 2.5, 5, 500].map((y) => {
      const masonry = holding(WALL);
      masonry.setRoad('road', roadAt(5, y));
      return masonry.parts()[0].openings.length;
    });
    expect(arches).toEqual([0, 1, 1, 1, 0, 0]);
  });

  it('may stand on a ground that plans another Masonry', () => {
    const other = new Masonry();
    let seed = 0;
    const busy = (x) => {
      other.set('a', {
        type: 'wall',
        through: [
          [0, 0],
          [1, 0],
        ],
        height: 0.5,
        seed: seed++,
      });
      return 0.2 * x + 0 * other.parts().length;
    };
    const [plain, nested] = [(x) => 0.2 * x, busy].map((ground) =>
      contentHash(holding({ type: 'house', size: [4, 3] }, ground).parts()),
    );
    expect(nested).toBe(plain);
  });

  it('gives a wall that is too short for a brick a place', () => {
    const [{ extent }] = holding({
      type: 'wall',
      through: [
        [4, 0],
        [4.011, 0],
      ],
    }).parts({ box: [3, -1, 5, 1] });
    expect(extent.min[0]).toBeCloseTo(4, 1);
  });
});

describe('the functions of masonry', () => {
  const masonry = holding(WALL);
  const [parts, chunks] = [masonry.parts(), chunksOf(masonry)];
  it.each([
    [() => listBricks(parts), /chunks\[0\] is "a part"/],
    [() => layBricks(undefined), /chunks is undefined/],
    [() => brickMesh(parts), /chunks\[0\] is "a part"/],
    [() => cheapMesh(chunks), /parts\[0\] is "a chunk"/],
    [() => colliderMesh([null]), /parts\[0\] is null/],
    [() => brickMesh(chunks, { look: { palette: ['#ffffff'] } }), /what masonryLook returns/],
    [() => cheapMesh(parts, { origin: [0, 0] }), /origin is \[0, 0\]/],
    [() => cheapMesh(parts, { palette: [] }), /Unknown option "palette"/],
    [() => masonryLook({ pallete: [] }), /Did you mean "palette"/],
    [() => masonryLook({ palette: '#ffffff' }), /a list of colours/],
    [() => masonryLook({ brick: cheapMesh(parts) }), /what fitBrick returns/],
    [() => fitBrick(cheapMesh(parts)), /a list of Worldloom's meshes/],
    [() => masonry.parts({ building: 3 }), /building is 3/],
    [() => masonry.parts({ box: [0, 0, 1, null] }), /box is/],
  ])('name a wrong argument (%#)', (call, message) => {
    expect(call).toThrow(message);
  });
});

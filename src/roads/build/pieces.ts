import type { Color } from '../../math/color.js';
import { hashInteger, hashSeed } from '../../math/hash.js';
import { hypot } from '../../math/scalar.js';
import { stretchAt } from '../../path/cubic.js';
import { type Box, boxesTouch, padBox, type Vec2, type Vec3 } from '../../values/box.js';
import type { Ground } from '../../values/land.js';
import type { Positions } from '../../values/samples.js';
import type { ThingLabel } from '../../values/things.js';
import type { Piece } from '../../values/works.js';
import { baysOf } from './bays.js';
import { addBay } from './bridge.js';
import { BRIDGE_VERGE } from './claims.js';
import { boxOfSections, type Deck, type Run, runsNear } from './deck.js';
import { DrapingBuilder } from './drape.js';
import { LIFT } from './earthworks.js';
import { type Decks, majorStretches, majorsOf } from './junctions.js';
import { MeshBuilder } from './mesh-builder.js';
import type { Paint } from './paint.js';
import { bridgeId } from './plan-features.js';
import { addRetainingWalls } from './retaining-wall.js';
import { type Stretch, stretchesNear } from './segment.js';
import { Mason } from './stonework.js';
import { addSurface, distanceToJunction, JUNCTION_FADE } from './surface.js';

/** The most metres that a piece reaches beyond a box that it touches, if stations are at most 2.5 m apart. */
export const PIECE_REACH = 60;

/** Metres that a parapet's last joint keeps from a road that joins, which leaves room for its post. */
const PARAPET_GAP = 0.9;

export interface PieceOptions {
  readonly label: Omit<ThingLabel, 'role'>;
  readonly seed: string;
  readonly paint: Omit<Paint, 'hash'>;
  readonly stoneColor: Color;
  /** Whether models are laid on the roads, in place of a surface. Bridges keep theirs. */
  readonly bare?: boolean;
  /** At least the places in a box where paths leave a road's edge. Parapets leave gaps for them. */
  readonly mouths?: (box: Box) => readonly Vec2[];
  /** Every road of the finished land near a box, later ones too: parapets leave gaps for them. */
  allDecks(ground: Ground, box: Box): readonly Deck[];
  waterLevels(positions: Positions): Float64Array;
}

/** Makes the pieces of one deck. */
class DeckPieces {
  private readonly hash: number;
  private readonly majors: Deck[];
  private readonly others: Deck[];

  constructor(
    private readonly deck: Deck,
    decks: Decks,
    private readonly ground: Ground,
    private readonly options: PieceOptions,
  ) {
    this.hash = hashSeed(options.seed, deck.id);
    this.majors = majorsOf(deck, decks);
    this.others = [...decks.earlier, ...decks.own.filter((other) => other !== deck)];
  }

  private piece(
    parent: string,
    name: string,
    role: string,
    material: string,
    fill: (builder: MeshBuilder) => void,
    builder = new MeshBuilder(),
  ): Piece[] {
    fill(builder);
    const mesh = builder.finish(material);
    return mesh
      ? [{ ...this.options.label, id: `${parent}/${name}`, parent, role, mesh, draped: role === 'road' }]
      : [];
  }

  private stonework(parent: string, name: string, role: string, lay: (mason: Mason) => void): Piece[] {
    return this.piece(parent, name, role, 'stone', (builder) => lay(new Mason(builder, this.options.stoneColor)));
  }

  private isNear(run: Run, neighbours: readonly Stretch[], reach: number): (place: Vec3) => boolean {
    return (place) => distanceToJunction(run, place, neighbours, reach) < reach;
  }

  /** A run's surface, and on the ground any wall that it needs. */
  ofRun(run: Run): Piece[] {
    const { deck, ground, hash } = this;
    // A draped road gives way to later ones too.
    const all = deck.draped ? this.options.allDecks(ground, padBox(run.box, JUNCTION_FADE)) : [];
    const later = all.slice(all.findIndex(({ id }) => id === deck.id)).filter(({ draped }) => !draped);
    const neighbours = stretchesNear([...this.others, ...later], run.box, JUNCTION_FADE);
    const majors = majorStretches(deck, run, [...this.majors, ...later]);
    const pave = (builder: MeshBuilder): void =>
      addSurface(builder, deck, run, { paint: { ...this.options.paint, hash }, majors, neighbours });
    if (run.span >= 0) return this.piece(bridgeId(deck, run.span), `deck-${run.first}`, 'bridge', 'road', pave);
    if (this.options.bare) return [];
    if (deck.draped) return this.piece(deck.id, `${run.first}`, 'road', 'road', pave, new DrapingBuilder(ground, LIFT));
    const isCovered = this.isNear(run, [...neighbours, ...majors], 0);
    return [
      ...this.piece(deck.id, `${run.first}`, 'road', 'road', pave),
      ...this.stonework(deck.id, `wall-${run.first}`, 'foundation', (mason) =>
        addRetainingWalls(mason, run, { deck, ground, hash, isCovered }),
      ),
    ];
  }

  /** The bays that touch a box, of the bridge that carries a run. */
  ofBridge(run: Run, box: Box): Piece[] {
    const { deck, ground } = this;
    const { waterLevels, allDecks } = this.options;
    return baysOf(deck, run.span).flatMap((bay) => {
      const own = padBox(
        boxOfSections(deck, stretchAt(deck.along, bay.from), stretchAt(deck.along, bay.to) + 1),
        BRIDGE_VERGE,
      );
      if (!boxesTouch(own, box)) return [];
      const others = allDecks(ground, own).filter(({ id }) => id !== deck.id);
      const isByRoad = this.isNear(run, stretchesNear(others, own, 1), PARAPET_GAP);
      const mouths = this.options.mouths?.(own) ?? [];
      const isJunction = (place: Vec3): boolean =>
        isByRoad(place) || mouths.some(([x, z]) => hypot(place[0] - x, place[2] - z) < 2 * PARAPET_GAP);
      const site = {
        deck,
        ground,
        hash: hashInteger(this.hash, deck.plannedSpans[run.span][0]),
        waterLevels,
        isJunction,
      };
      return this.stonework(bridgeId(deck, run.span), `bay-${bay.index}`, 'bridge', (mason) =>
        addBay(mason, site, bay),
      );
    });
  }
}

/** The pieces that touch a box. `decks` must be right for `PIECE_REACH` around it. */
export function piecesIn(box: Box, decks: Decks, ground: Ground, options: PieceOptions): Piece[] {
  return decks.own.flatMap((deck) => {
    const runs = runsNear(deck, box, BRIDGE_VERGE);
    if (runs.length === 0) return [];
    const pieces = new DeckPieces(deck, decks, ground, options);
    const bridges = runs.filter((run, at) => run.span >= 0 && run.span !== runs[at - 1]?.span);
    return [...runs.flatMap((run) => pieces.ofRun(run)), ...bridges.flatMap((run) => pieces.ofBridge(run, box))];
  });
}

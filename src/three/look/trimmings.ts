import { positionWorldDirection } from 'three/tsl';
import type { Node, Scene, WebGPURenderer } from 'three/webgpu';
import type { WorldView } from '../world-view.js';
import type { Air } from './air.js';
import { GRASS_REACH, Grass } from './grass.js';
import type { LookOptions } from './look-options.js';
import { Plinth } from './plinth.js';
import type { Sight } from './sight.js';

/** What the look adds to a scene for one world, each when it is first wanted: grass, and the sides of a diorama. */
export class Trimmings {
  private grass: Grass | undefined;
  private plinth: Plinth | undefined;
  private madeFor = '';

  constructor(
    private readonly scene: Scene,
    private readonly view: WorldView,
    private readonly air: Air,
    private readonly options: LookOptions,
  ) {}

  follow(renderer: WebGPURenderer, sight: Sight, skyColor: Node<'vec3'>): void {
    this.tendPlinth(sight, skyColor);
    this.tendGrass(renderer, sight);
  }

  /** Whether they suit the view's new world too. Making them anew compiles shaders, so they are freed only if not. */
  adopt(): boolean {
    const { world, bounds, seaLevel } = this.view;
    const { output } = world;
    const before = this.madeFor;
    this.madeFor = JSON.stringify([bounds, seaLevel, output.kind === 'land' && output.cover.kinds]);
    const suits = output.kind === 'land' && this.madeFor === before;
    this.grass?.outdate();
    if (!suits) this.dispose();
    else if (this.plinth) this.plinth.lowest = Infinity;
    return suits;
  }

  /** They are made again if they are wanted again. */
  dispose(): void {
    for (const part of [this.grass, this.plinth]) part?.dispose();
    this.grass = undefined;
    this.plinth = undefined;
  }

  private tendPlinth(sight: Sight, skyColor: Node<'vec3'>): void {
    const { view, scene, air } = this;
    const { diorama = true, sky = true } = this.options;
    if (!diorama || !view.bounds || sight.extent.isEmpty() || view.world.output.kind === 'volume') return;
    if (!this.plinth) {
      this.plinth = new Plinth(air, view.bounds, view.seaLevel);
      scene.add(this.plinth);
      if (sky) scene.backgroundNode = this.plinth.backdrop(positionWorldDirection, skyColor);
    }
    this.plinth.follow(sight);
  }

  private tendGrass(renderer: WebGPURenderer, sight: Sight): void {
    const { view } = this;
    const stage = view.world.output;
    const wanted =
      (this.options.grass ?? true) && stage.kind === 'land' && sight.near < GRASS_REACH && sight.tiles.length > 0;
    if (this.grass) this.grass.visible = wanted;
    if (!wanted) return;
    if (!this.grass) {
      this.grass = new Grass(this.air, stage);
      this.scene.add(this.grass);
    }
    const output = renderer.getRenderTarget();
    this.grass.follow(renderer, view, sight);
    renderer.setRenderTarget(output);
  }
}

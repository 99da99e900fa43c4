import { positionWorldDirection, vec4 } from 'three/tsl';
import { type Camera, type Scene, Vector2, type WebGPURenderer } from 'three/webgpu';
import { checkOption } from '../../world/check-options.js';
import type { World } from '../../world/world.js';
import { checkRenderer } from '../culling/check-renderer.js';
import { Culler } from '../culling/culler.js';
import { bricksOn } from '../masonry/bricks-on.js';
import type { MaterialProvider } from '../material-provider.js';
import { WorldView } from '../world-view.js';
import { Air } from './air.js';
import { daylightAt } from './daylight.js';
import { Finish } from './finish.js';
import { GRASS_REACH, Grass } from './grass.js';
import { GroundMaterial } from './ground-material.js';
import { checkLookOptions, type LookOptions } from './look-options.js';
import { modelMaterial } from './model-material.js';
import { Plinth } from './plinth.js';
import { type Sight, sightOf } from './sight.js';
import { fullSky, haze, hazeDepthOf } from './sky.js';
import { checkStyles, hoursOf, type Style, type TimeOfDay } from './style.js';
import { Sun } from './sun.js';
import { waterMaterial } from './water-material.js';

/** Stands in for an unlimited view distance, which shaders cannot hold. */
const NO_HAZE_EDGE = 1e9;
/** Cameras that can take turns, as in a split screen, without shaders being built again. */
const MOST_CAMERAS = 4;

/**
 * The built-in look: sky, sun, haze, ground, grass, water, wind and finishing, for a view in a scene.
 *
 * @example
 * const view = new WorldView(await loadWorld('island.yaml'));
 * const look = new Look(renderer, new Scene().add(view), view, { timeOfDay: 'evening' });
 * renderer.setAnimationLoop(() => {
 *   view.update(camera);
 *   look.render(camera);
 * });
 */
export class Look {
  /** What `render` culls with, unless `culling` is off. */
  readonly culler: Culler | undefined;
  private readonly air = new Air();
  private readonly sky = vec4(fullSky(this.air, positionWorldDirection), 1);
  private readonly sun: Sun;
  private readonly started = performance.now();
  private readonly restore: () => void;
  private readonly grounds = new Set<GroundMaterial>();
  /** The world that the ground, the grass and the plinth were made for. */
  private world: World | undefined;
  private hours = 0;
  private styles: readonly Style[];
  /** One for each camera that has drawn lately, oldest first. */
  private readonly finishes = new Map<Camera, Finish>();
  private grass: Grass | undefined;
  private plinth: Plinth | undefined;

  /** The view must keep the identity transform. The look takes the parts of the scene that `options` leave on. */
  constructor(
    private readonly renderer: WebGPURenderer,
    private readonly scene: Scene,
    private readonly view: WorldView,
    private readonly options: LookOptions = {},
  ) {
    checkRenderer(renderer);
    checkOption('The scene', scene?.type, scene?.isScene, 'a three.js Scene');
    checkOption('The view', view?.type, view instanceof WorldView, 'a WorldView');
    checkLookOptions(options);
    const { sky = true, lights = true, materials = true, shadowMapSize = 2048 } = options;
    const { backgroundNode, fogNode } = scene;
    const { enabled } = renderer.shadowMap;
    const provider = view.materials;
    this.styles = checkStyles(options.style);
    this.culler = (options.culling ?? true) ? new Culler(renderer) : undefined;
    this.sun = new Sun(this.air, shadowMapSize);
    this.timeOfDay = options.timeOfDay ?? 'afternoon';
    this.air.wind.value = options.wind ?? 1;
    if (sky) scene.fogNode = haze(this.air);
    if (lights) scene.add(this.sun);
    if (lights) renderer.shadowMap.enabled ||= shadowMapSize > 0;
    if (materials) view.setMaterials(this.materials);
    if (materials) view.setBricks(bricksOn(renderer));
    this.restore = () => {
      if (materials) view.setBricks();
      if (sky) Object.assign(scene, { backgroundNode, fogNode });
      if (lights) renderer.shadowMap.enabled = enabled;
      if (materials) view.setMaterials(provider);
    };
  }

  /** The look's materials. To replace some, give the view a provider of your own that calls this for the rest. */
  readonly materials: MaterialProvider = (plain, use) => {
    if (use.asset) return modelMaterial(this.air, plain, use);
    const { output } = this.view.world;
    if (use.role === 'ground' && output.kind !== 'volume') return this.groundMaterial();
    // The look's water lies level.
    if (use.role === 'water' && !(output.kind === 'volume' && output.globe)) return waterMaterial(this.air);
    return modelMaterial(this.air, plain, use);
  };

  /** Reads as hours. Changing it is cheap enough for every frame. */
  get timeOfDay(): number {
    return this.hours;
  }

  set timeOfDay(time: TimeOfDay) {
    this.hours = hoursOf(time);
    const daylight = daylightAt(this.hours);
    this.air.setDaylight(daylight);
    this.sun.setDaylight(daylight);
  }

  /** Changing it compiles shaders. */
  get style(): readonly Style[] {
    return this.styles;
  }

  set style(style: Style | readonly Style[]) {
    this.styles = checkStyles(style);
    this.dropFinishes([...this.finishes.keys()]);
  }

  /**
   * Draws a frame, in place of `renderer.render`. Call it after `view.update`. `seconds` is the time of the wind,
   * the waves and the clouds; by default it runs from when the look was made.
   */
  render(camera: Camera, seconds?: number): void {
    this.update(camera, seconds);
    const { renderer, air, styles, options } = this;
    const output = renderer.getRenderTarget();
    const size = output ? new Vector2(output.width, output.height) : renderer.getDrawingBufferSize(new Vector2());
    // In steps, so that dragging a window's edge does not compile shaders all the way.
    const height = 180 * Math.round(size.y / 180);
    let finish = this.finishes.get(camera);
    if (finish?.height !== height) {
      const { supersampling = 1, contactShading = true } = options;
      this.dropFinishes([camera, ...[...this.finishes.keys()].slice(0, 1 - MOST_CAMERAS)]);
      finish = new Finish(renderer, camera, height, air, { styles, supersampling, contactShading });
      this.finishes.set(camera, finish);
    }
    finish.render(this.scene, output, size, this.culler);
  }

  /** All of `render` but the drawing, for those who draw the scene through passes of their own. */
  update(camera: Camera, seconds: number = (performance.now() - this.started) / 1000): void {
    checkOption('The camera', camera?.type, camera?.isCamera, 'a three.js camera');
    checkOption('seconds', seconds, Number.isFinite(seconds), 'a number');
    const { air, view } = this;
    if (this.world !== view.world) this.changeWorld();
    const viewDistance = Math.min(view.viewDistance ?? Infinity, NO_HAZE_EDGE);
    const reach = Math.min(viewDistance, 'far' in camera ? (camera.far as number) : Infinity);
    const sight = sightOf(view, view.world.output, camera, reach);
    air.seconds.value = seconds;
    air.eye.value.copy(sight.eye);
    air.setOrigin(sight.origin);
    air.viewDistance.value = viewDistance;
    air.hazeStart.value = sight.near;
    air.hazeDepth.value = hazeDepthOf(sight, viewDistance);
    this.sun.follow(camera, sight);
    this.tendPlinth(sight);
    this.tendGrass(sight);
  }

  /** Frees all that it made, and gives the scene and the view back as they were. */
  dispose(): void {
    this.restore();
    this.dropFinishes([...this.finishes.keys()]);
    for (const part of [this.grass, this.plinth, this.sun, this.air, this.culler]) part?.dispose();
  }

  private dropFinishes(cameras: readonly Camera[]): void {
    for (const camera of cameras) {
      this.finishes.get(camera)?.dispose();
      this.finishes.delete(camera);
    }
  }

  private groundMaterial(): GroundMaterial {
    const material = new GroundMaterial({ name: 'ground' });
    const stage = this.view.world.output;
    this.grounds.add(material);
    material.addEventListener('dispose', () => this.grounds.delete(material));
    return stage.kind === 'land' ? material.paint(this.air, stage) : material;
  }

  private changeWorld(): void {
    this.world = this.view.world;
    this.air.setSeed(this.world.seed);
    const stage = this.world.output;
    if (stage.kind === 'land') for (const ground of this.grounds) ground.paint(this.air, stage);
    for (const part of [this.grass, this.plinth]) part?.dispose();
    this.grass = undefined;
    this.plinth = undefined;
    if (this.options.sky ?? true) this.scene.backgroundNode = this.sky;
  }

  private tendPlinth(sight: Sight): void {
    const { view, scene, air } = this;
    const { diorama = true, sky = true } = this.options;
    if (!diorama || !view.bounds || sight.extent.isEmpty() || view.world.output.kind === 'volume') return;
    if (!this.plinth) {
      this.plinth = new Plinth(air, view.bounds, view.seaLevel);
      scene.add(this.plinth);
      if (sky) scene.backgroundNode = this.plinth.backdrop(positionWorldDirection, this.sky.rgb);
    }
    this.plinth.follow(sight);
  }

  private tendGrass(sight: Sight): void {
    const { renderer, view } = this;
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

import { positionWorldDirection, vec4 } from 'three/tsl';
import { type Camera, type Scene, Vector2, Vector3, type WebGPURenderer } from 'three/webgpu';
import { isPlanet } from '../../planet/planet-volume.js';
import { checkOption } from '../../world/check-options.js';
import type { World } from '../../world/world.js';
import { checkRenderer } from '../culling/check-renderer.js';
import { Culler } from '../culling/culler.js';
import { isSameWorld } from '../edited-boxes.js';
import { bricksOn } from '../masonry/bricks-on.js';
import type { MaterialProvider } from '../material-provider.js';
import { PlanetScenery, sunFor } from '../planet/scenery.js';
import { WorldView } from '../world-view.js';
import { Air } from './air.js';
import { bouncedLight } from './bounce.js';
import { daylightAt } from './daylight.js';
import { Finish } from './finish.js';
import { Finishes } from './finishes.js';
import { GroundMaterial } from './ground-material.js';
import { checkLookOptions, type LookOptions } from './look-options.js';
import { modelMaterial } from './model-material.js';
import { rockMaterial } from './rock-material.js';
import { sightOf } from './sight.js';
import { fullSky, haze, hazeDepthOf } from './sky.js';
import { inSpace, isAirless, spaceSky } from './space.js';
import { checkStyles, hoursOf, type Style, type TimeOfDay } from './style.js';
import { Sun } from './sun.js';
import { Torchlight } from './torchlight.js';
import { Trimmings } from './trimmings.js';
import { waterMaterial } from './water-material.js';

/** Stands in for an unlimited view distance, which shaders cannot hold. */
const NO_HAZE_EDGE = 1e9;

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
  private readonly space = spaceSky(this.air, positionWorldDirection);
  private readonly sun: Sun;
  private readonly started = performance.now();
  private readonly restore: () => void;
  private readonly grounds = new Set<GroundMaterial>();
  /** The world that the ground, the grass and the plinth were made for. */
  private world: World | undefined;
  private hours = 0;
  private styles: readonly Style[];
  private readonly finishes = new Finishes();
  private readonly torchlight = new Torchlight();
  private readonly trimmings: Trimmings;
  private scenery: PlanetScenery | undefined;
  private dressedFor: PlanetScenery | undefined;
  /** Over a planet. The hour is that of the place where the camera first was after it was set. */
  private toSun: Vector3 | undefined;
  private readonly haze = haze(this.air);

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
    this.trimmings = new Trimmings(scene, view, this.air, options);
    this.sun = new Sun(this.air, shadowMapSize);
    this.timeOfDay = options.timeOfDay ?? 'afternoon';
    this.air.wind.value = options.wind ?? 1;
    if (sky) scene.fogNode = this.haze;
    if (lights) scene.add(this.sun);
    if (lights) renderer.shadowMap.enabled ||= shadowMapSize > 0;
    if (materials) view.setMaterials(this.materials);
    if (materials) view.setBricks(bricksOn(renderer, bouncedLight(this.air)));
    this.restore = () => {
      if (materials) view.setBricks();
      if (sky) Object.assign(scene, { backgroundNode, fogNode });
      if (lights) renderer.shadowMap.enabled = enabled;
      if (materials) view.setMaterials(provider);
    };
  }

  /** The look's materials. To replace some, give the view a provider of your own that calls this for the rest. */
  readonly materials: MaterialProvider = (plain, use) => {
    if (use.asset) return modelMaterial(this.air, this.torchlight, plain, use);
    const { output } = this.view.world;
    const own = this.currentScenery()?.materialFor(use.role);
    if (own) return own;
    if (use.role === 'ground' && output.kind !== 'volume') return this.groundMaterial();
    if (use.role === 'ground' && output.kind === 'volume' && output.form === 'smooth')
      return rockMaterial(this.air, !output.airless);
    // The look's water lies level.
    if (use.role === 'water' && !(output.kind === 'volume' && output.globe)) return waterMaterial(this.air);
    return modelMaterial(this.air, this.torchlight, plain, use);
  };

  /** Reads as hours. Changing it is cheap enough for every frame. */
  get timeOfDay(): number {
    return this.hours;
  }

  set timeOfDay(time: TimeOfDay) {
    this.hours = hoursOf(time);
    this.toSun = undefined;
    const daylight = this.airless ? inSpace(daylightAt(this.hours)) : daylightAt(this.hours);
    this.air.setDaylight(daylight, !this.airless && !this.scenery);
    this.sun.setDaylight(daylight);
  }

  /** Changing it compiles shaders. */
  get style(): readonly Style[] {
    return this.styles;
  }

  set style(style: Style | readonly Style[]) {
    this.styles = checkStyles(style);
    this.finishes.drop();
  }

  /**
   * Draws a frame, in place of `renderer.render`. Call it after `view.update`. `seconds` is the time of the wind,
   * the waves and the clouds; by default it runs from when the look was made.
   */
  render(camera: Camera, seconds?: number): void {
    this.update(camera, seconds);
    const { renderer, air, styles, options } = this;
    const size = this.outputSize();
    const { supersampling = 1, contactShading = true, sky = true } = options;
    const settings = { styles, supersampling, contactShading, veil: sky ? this.scenery?.veil : undefined };
    const finish = this.finishes.of(camera, size.y, (height) => new Finish(renderer, camera, height, air, settings));
    finish.render(this.scene, renderer.getRenderTarget(), size, this.culler);
  }

  /** All of `render` but the drawing, for those who draw the scene through passes of their own. */
  update(camera: Camera, seconds: number = (performance.now() - this.started) / 1000): void {
    checkOption('The camera', camera?.type, camera?.isCamera, 'a three.js camera');
    checkOption('seconds', seconds, Number.isFinite(seconds), 'a number');
    const { air, view } = this;
    // A player's edits leave the ground's colours and the grass as they are.
    if (!this.world || !isSameWorld(this.world, view.world)) this.changeWorld();
    const viewDistance = Math.min(view.viewDistance ?? Infinity, NO_HAZE_EDGE);
    air.seconds.value = seconds;
    air.viewDistance.value = viewDistance;
    camera.getWorldPosition(air.eye.value);
    air.setOrigin(new Vector3(...view.origin));
    if (this.scenery) {
      this.toSun ??= sunFor(this.hours, view.toWorld(air.eye.value));
      this.scenery.follow(camera, view, this.toSun, this.outputSize().y * (this.options.supersampling ?? 1));
      return;
    }
    const reach = Math.min(viewDistance, 'far' in camera ? (camera.far as number) : Infinity);
    const sight = sightOf(view, view.world.output, camera, reach);
    air.hazeStart.value = sight.near;
    air.hazeDepth.value = this.airless ? NO_HAZE_EDGE : hazeDepthOf(sight, viewDistance);
    this.sun.follow(camera, sight);
    this.torchlight.follow(view, air.eye.value);
    this.trimmings.follow(this.renderer, sight, this.sky.rgb);
  }

  /** Frees all that it made, and gives the scene and the view back as they were. */
  dispose(): void {
    this.restore();
    this.finishes.drop();
    for (const part of [this.trimmings, this.torchlight, this.scenery, this.sun, this.air, this.culler])
      part?.dispose();
  }

  private outputSize(): Vector2 {
    const output = this.renderer.getRenderTarget();
    return output ? new Vector2(output.width, output.height) : this.renderer.getDrawingBufferSize(new Vector2());
  }

  /** The view asks for materials before the first frame, so this follows the world by itself. */
  private currentScenery(): PlanetScenery | undefined {
    const { output } = this.view.world;
    if (isPlanet(output) ? this.scenery?.adopt(output) : !this.scenery) return this.scenery;
    const { lights = true, shadowMapSize = 2048 } = this.options;
    this.scenery?.dispose();
    this.scenery = isPlanet(output) ? new PlanetScenery(this.air, output, shadowMapSize) : undefined;
    this.sun.removeFromParent();
    if (lights) this.scene.add(this.scenery?.sun ?? this.sun);
    this.finishes.drop();
    this.timeOfDay = this.hours;
    return this.scenery;
  }

  private get airless(): boolean {
    return isAirless(this.view.world);
  }

  private groundMaterial(): GroundMaterial {
    const material = new GroundMaterial({ name: 'ground' });
    const stage = this.view.world.output;
    this.grounds.add(material);
    material.addEventListener('dispose', () => this.grounds.delete(material));
    return stage.kind === 'land' ? material.paint(this.air, stage) : material;
  }

  private changeWorld(): void {
    const scenery = this.currentScenery();
    // Materials that were made for another planet hold its radius and its air.
    if (this.world && (scenery !== this.dressedFor || isAirless(this.world) !== this.airless))
      this.view.setMaterials(this.view.materials);
    this.dressedFor = scenery;
    this.world = this.view.world;
    this.air.setSeed(this.world.seed);
    this.timeOfDay = this.hours;
    const stage = this.world.output;
    if (stage.kind === 'land') for (const ground of this.grounds) ground.paint(this.air, stage);
    if (this.trimmings.adopt() || !(this.options.sky ?? true)) return;
    // A planet's air is laid over the finished scene.
    this.scene.backgroundNode = scenery ? vec4(0, 0, 0, 1) : this.airless ? this.space : this.sky;
    this.scene.fogNode = scenery ? null : this.haze;
  }
}

import { clamp } from '../../../math/scalar.js';
import type { Material, TextureUse } from '../../../values/mesh.js';
import { toNumber } from '../../../values/text.js';
import type { Entry } from './entry.js';
import {
  ANY,
  CORE_RULES,
  EXTENSION_RULES,
  FROM_ZERO,
  METALLIC_RULES,
  type NumberRule,
  type Rule,
  type Rules,
  TRANSFORM_RULES,
  UNIT,
} from './material-rules.js';
import type { Source } from './source.js';
import { type FoundTexture, readTexture } from './textures.js';

type Fields = Record<string, unknown>;

/** What a primitive offers its material. */
export interface Surface {
  readonly uvSets: number;
  readonly hasTangents: boolean;
}

export interface FoundMaterial {
  readonly material: Material;
  /** Equal for materials of one file that have the same content. */
  readonly key: string;
}

/** Rules for an extension newer than our table, from the shape of its values. */
function guessRules(extension: Entry): Rules {
  const rules = extension.keys().flatMap((key): [string, Rule][] => {
    const value = extension.raw(key);
    if (key.endsWith('Texture')) return [[key, 'texture with scale']];
    if (Array.isArray(value)) return [[key, { ...ANY, length: value.length }]];
    return typeof value === 'number' ? [[key, ANY]] : [];
  });
  return Object.fromEntries(rules);
}

/** Copies what the rules know of one material, so that nothing invalid or unknown reaches our output. */
class MaterialReader {
  private readonly textures: FoundTexture[] = [];

  constructor(
    private readonly source: Source,
    private readonly surface: Surface,
  ) {}

  async read(entry: Entry): Promise<FoundMaterial> {
    const fields = await this.fields(entry, CORE_RULES);
    if (entry.text('name')) fields.name = entry.text('name');
    if (entry.has('pbrMetallicRoughness')) {
      fields.pbrMetallicRoughness = await this.fields(entry.child('pbrMetallicRoughness'), METALLIC_RULES);
    }
    const alphaMode = entry.text('alphaMode')?.toUpperCase();
    if (alphaMode === 'MASK' || alphaMode === 'BLEND') fields.alphaMode = alphaMode;
    if (alphaMode === 'MASK') Object.assign(fields, await this.fields(entry, { alphaCutoff: FROM_ZERO }));
    if (entry.flag('doubleSided')) fields.doubleSided = true;
    const extensions = await this.extensions(
      entry.child('extensions'),
      this.surface.hasTangents || 'normalTexture' in fields,
    );
    if (Object.keys(extensions).length > 0) fields.extensions = extensions;

    const key = JSON.stringify([fields, this.textures.map((found) => found.key)]);
    if (this.textures.length > 0) fields.textures = this.textures.map((found) => found.texture);
    return { material: fields, key };
  }

  private async extensions(all: Entry, hasTangentSpace: boolean): Promise<Fields> {
    const extensions: Fields = {};
    for (const name of all.keys().sort()) {
      if (!/^KHR_materials_\w+$/.test(name) || name === 'KHR_materials_variants') continue;
      const extension = all.child(name);
      const rules = { ...(EXTENSION_RULES[name] ?? guessRules(extension)) };
      const isAnisotropy = name === 'KHR_materials_anisotropy';
      if (!hasTangentSpace && (isAnisotropy || extension.has('clearcoatNormalTexture'))) {
        const path = isAnisotropy ? extension.path : extension.pathOf('clearcoatNormalTexture');
        this.source.warn('MODEL_PART_DROPPED', `${path} is left out: it needs tangents or a normal map.`);
        if (isAnisotropy) continue;
        delete rules.clearcoatNormalTexture;
      }
      extensions[name] = await this.fields(extension, rules);
    }
    return extensions;
  }

  private async fields(entry: Entry, rules: Rules): Promise<Fields> {
    const fields: Fields = {};
    for (const [key, rule] of Object.entries(rules)) {
      if (!entry.has(key) || key === '__proto__') continue;
      const value = typeof rule === 'string' ? await this.use(entry.child(key), rule) : this.factor(entry, key, rule);
      if (value !== undefined) fields[key] = value;
    }
    return fields;
  }

  private factor(entry: Entry, key: string, { low, high, length }: NumberRule): number | number[] | undefined {
    const raw = entry.raw(key);
    const found = (Array.isArray(raw) ? raw : [raw]).map(toNumber);
    // An index of refraction of 0 is the extension's way to say infinity.
    if (key === 'ior' && found[0] === 0) return 0;
    const values = found.map((value) => clamp(value, low, high));
    if (length === 4 && values.length === 3) values.push(1);
    if (length === 3 && values.length === 4) values.pop();
    if (values.length !== (length ?? 1) || values.some(Number.isNaN)) {
      const wanted = length === undefined ? 'a number' : `a list of ${length} numbers`;
      this.source.warn('MODEL_REPAIRED', `${entry.pathOf(key)} is not ${wanted}, so its default is used.`);
      return undefined;
    }
    if (values.some((value, at) => Math.abs(value - found[at]) > 0.001)) {
      this.source.warn('MODEL_REPAIRED', `${entry.pathOf(key)} is out of range, and becomes ${values.join(', ')}.`);
    }
    return length === undefined ? values[0] : values;
  }

  private async use(info: Entry, rule: Rule): Promise<TextureUse | undefined> {
    // Some exporters write an empty object, or an index of -1, for no texture.
    if (!info.has('index') || toNumber(info.raw('index')) === -1) return undefined;
    const transform = info.extension('KHR_texture_transform');
    // The transform's set overrides the texture's. Folding it in also serves importers that ignore transforms.
    const texCoord = (transform?.has('texCoord') ? transform : info).whole('texCoord', 0);
    if (texCoord >= this.surface.uvSets) {
      this.source.warn('TEXTURE_DROPPED', `${info.path} is left out where its mesh has no TEXCOORD_${texCoord}.`);
      return undefined;
    }
    const found = await readTexture(this.source, this.source.follow(info, 'index', 'textures'));
    if (!found) return undefined;
    if (!this.textures.some(({ key }) => key === found.key)) this.textures.push(found);

    const use: Fields = texCoord > 0 ? { texCoord } : {};
    if (rule === 'texture with scale') Object.assign(use, await this.fields(info, { scale: ANY }));
    if (rule === 'texture with strength') Object.assign(use, await this.fields(info, { strength: UNIT }));
    if (transform) use.extensions = { KHR_texture_transform: await this.fields(transform, TRANSFORM_RULES) };
    return { index: this.textures.findIndex(({ key }) => key === found.key), ...use };
  }
}

/** A material with its own textures, less whatever the surface cannot support. */
export function readMaterial(source: Source, entry: Entry, surface: Surface): Promise<FoundMaterial> {
  const key = `${entry.path} ${surface.uvSets} ${surface.hasTangents}`;
  return source.once(key, () => new MaterialReader(source, surface).read(entry));
}

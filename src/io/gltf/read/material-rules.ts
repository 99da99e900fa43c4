/** A number, or a list of `length` numbers, with its allowed range. */
export interface NumberRule {
  readonly low: number;
  readonly high: number;
  readonly length?: number;
}

/** A texture rule names the one factor that its textureInfo may have besides the usual keys. */
export type Rule = NumberRule | 'texture' | 'texture with scale' | 'texture with strength';
export type Rules = Readonly<Record<string, Rule>>;

export const ANY: NumberRule = { low: -Number.MAX_VALUE, high: Number.MAX_VALUE };
export const UNIT: NumberRule = { low: 0, high: 1 };
export const FROM_ZERO: NumberRule = { low: 0, high: Number.MAX_VALUE };
const FROM_ONE: NumberRule = { low: 1, high: Number.MAX_VALUE };
const RGB: NumberRule = { low: 0, high: 1, length: 3 };
const RGBA: NumberRule = { low: 0, high: 1, length: 4 };

export const CORE_RULES: Rules = {
  normalTexture: 'texture with scale',
  occlusionTexture: 'texture with strength',
  emissiveTexture: 'texture',
  emissiveFactor: RGB,
};

export const METALLIC_RULES: Rules = {
  baseColorFactor: RGBA,
  baseColorTexture: 'texture',
  metallicFactor: UNIT,
  roughnessFactor: UNIT,
  metallicRoughnessTexture: 'texture',
};

export const TRANSFORM_RULES: Rules = { offset: { ...ANY, length: 2 }, rotation: ANY, scale: { ...ANY, length: 2 } };

export const EXTENSION_RULES: Readonly<Record<string, Rules>> = {
  KHR_materials_anisotropy: { anisotropyStrength: UNIT, anisotropyRotation: ANY, anisotropyTexture: 'texture' },
  KHR_materials_clearcoat: {
    clearcoatFactor: UNIT,
    clearcoatTexture: 'texture',
    clearcoatRoughnessFactor: UNIT,
    clearcoatRoughnessTexture: 'texture',
    clearcoatNormalTexture: 'texture with scale',
  },
  KHR_materials_diffuse_transmission: {
    diffuseTransmissionFactor: UNIT,
    diffuseTransmissionTexture: 'texture',
    diffuseTransmissionColorFactor: RGB,
    diffuseTransmissionColorTexture: 'texture',
  },
  KHR_materials_dispersion: { dispersion: FROM_ZERO },
  KHR_materials_emissive_strength: { emissiveStrength: FROM_ZERO },
  KHR_materials_ior: { ior: FROM_ONE },
  KHR_materials_iridescence: {
    iridescenceFactor: UNIT,
    iridescenceTexture: 'texture',
    iridescenceIor: FROM_ONE,
    iridescenceThicknessMinimum: FROM_ZERO,
    iridescenceThicknessMaximum: FROM_ZERO,
    iridescenceThicknessTexture: 'texture',
  },
  KHR_materials_pbrSpecularGlossiness: {
    diffuseFactor: RGBA,
    diffuseTexture: 'texture',
    specularFactor: RGB,
    glossinessFactor: UNIT,
    specularGlossinessTexture: 'texture',
  },
  KHR_materials_sheen: {
    sheenColorFactor: RGB,
    sheenColorTexture: 'texture',
    sheenRoughnessFactor: UNIT,
    sheenRoughnessTexture: 'texture',
  },
  KHR_materials_specular: {
    specularFactor: UNIT,
    specularTexture: 'texture',
    specularColorFactor: { ...FROM_ZERO, length: 3 },
    specularColorTexture: 'texture',
  },
  KHR_materials_transmission: { transmissionFactor: UNIT, transmissionTexture: 'texture' },
  KHR_materials_unlit: {},
  KHR_materials_volume: {
    thicknessFactor: FROM_ZERO,
    thicknessTexture: 'texture',
    attenuationDistance: { low: 1e-30, high: Number.MAX_VALUE },
    attenuationColor: RGB,
  },
};

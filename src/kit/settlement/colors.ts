import { type Color, hexColor } from '../../math/color.js';

function linear<Name extends string>(colors: Record<Name, string>): Record<Name, Color> {
  const entries = Object.entries<string>(colors).map(([name, hex]) => [name, hexColor(hex)]);
  return Object.fromEntries(entries);
}

export const STONE = /* @__PURE__ */ linear({
  limestone: '#cdbd9c',
  sandstone: '#cfab7c',
  granite: '#b3ac9e',
  chalk: '#e2d8c0',
  slate: '#7f8489',
  mossy: '#949a78',
});

export const LIMEWASH = /* @__PURE__ */ linear({
  white: '#faf0da',
  cream: '#f7e3b6',
  ochre: '#f0cc8c',
  rose: '#f0c4aa',
  sky: '#c9dce4',
  sage: '#d5ddb4',
});

export const ROOFING = /* @__PURE__ */ linear({
  terracotta: '#b86a49',
  clay: '#c4875a',
  russet: '#985b44',
  slate: '#5d6c82',
  shingle: '#82705a',
  verdigris: '#5f8f82',
  thatch: '#b99f6c',
});

export const PAINT = /* @__PURE__ */ linear({
  teal: '#41807c',
  blue: '#4f7399',
  green: '#63854a',
  red: '#a2473a',
  white: '#ece5d2',
});

export const WOOD = /* @__PURE__ */ linear({ pale: '#b8966a', oak: '#926c46', dark: '#654833', grey: '#9a8a72' });

export const GROWTH = /* @__PURE__ */ linear({
  leaf: '#6a9e40',
  deep: '#3f7238',
  pale: '#a9cc74',
  straw: '#e0bd62',
  soil: '#7a5a3e',
  pumpkin: '#e2862c',
});

export const BLOOM = /* @__PURE__ */ linear({
  red: '#d9473f',
  pink: '#ee8fae',
  yellow: '#f4c637',
  violet: '#9478cf',
  white: '#f6f0e0',
});

export const OTHER = /* @__PURE__ */ linear({
  iron: '#3c3d42',
  gold: '#d9ab45',
  glass: '#2b3f52',
  sky: '#6f93ad',
  flame: '#ffd98a',
  shadow: '#241d1a',
  sacking: '#cdb488',
});

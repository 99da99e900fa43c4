// Turns a map in the shape of Tiled's JSON into the elements of a .tmx file.

import { isRecord } from '../../values/records.js';
import type { Element } from '../xml.js';
import { type Json, LAYER_ELEMENTS, LISTS, RECORDS, toProperty, WRAPPED_LISTS } from './shape.js';

function leaf(name: string, values: Json, text?: string): Element {
  const given = Object.entries(values).filter(([, value]) => value !== undefined && !isRecord(value));
  const written = given.map(([key, value]) => [key, String(typeof value === 'boolean' ? Number(value) : value)]);
  return { name, attributes: Object.fromEntries(written), children: [], text };
}

function propertyElement({ value, ...rest }: Json): Element {
  if (!isRecord(value)) return leaf('property', { ...rest, value: String(value) });
  return toXml('property', { ...rest, properties: Object.entries(value).map(toProperty) });
}

function imageElement({ image, imagewidth: width, imageheight: height, transparentcolor }: Json): Element {
  const [, format, embedded] = /^data:image\/(\w+);base64,(.*)$/s.exec(String(image)) ?? [];
  const trans = typeof transparentcolor === 'string' ? transparentcolor.replace('#', '') : undefined;
  const element = leaf('image', { format, source: embedded ? undefined : image, trans, width, height });
  return embedded ? { ...element, children: [leaf('data', { encoding: 'base64' }, embedded)] } : element;
}

/** The elements that stand for one key of an object; undefined if it is an attribute. */
function elementsOf(json: Json, key: string): Element[] | undefined {
  const value = json[key];
  const items = Array.isArray(value) ? value.filter(isRecord) : [];
  if (key === 'layers') return items.map(({ type, ...layer }) => toXml(LAYER_ELEMENTS[type as string], layer));
  if (Object.hasOwn(LISTS, key)) return items.map((item) => toXml(LISTS[key], item));
  if (Object.hasOwn(WRAPPED_LISTS, key)) {
    const [name, itemName] = WRAPPED_LISTS[key];
    const children = items.map((item) => (key === 'properties' ? propertyElement(item) : toXml(itemName, item)));
    return children.length > 0 ? [{ name, attributes: {}, children }] : [];
  }
  if (isRecord(value) && RECORDS.includes(key)) return [toXml(key, value)];
  if (isRecord(value) && key === 'objectgroup') return [toXml(key, { ...value, type: undefined })];
  if (isRecord(value) && key === 'text') return [leaf(key, { ...value, text: undefined }, String(value.text))];
  if (key === 'ellipse' || key === 'point') return value ? [leaf(key, {})] : [];
  if (key === 'polygon' || key === 'polyline')
    return [leaf(key, { points: items.map(({ x, y }) => `${x},${y}`).join(' ') })];
  if (key === 'image') return [imageElement(json)];
  if (key === 'data') return [leaf('data', { encoding: 'csv' }, `\n${value}\n`)];
  return ['imagewidth', 'imageheight', 'transparentcolor'].includes(key) ? [] : undefined;
}

/** A layer's `data` is its cells as text with commas. */
export function toXml(name: string, json: Json): Element {
  const attributes: Json = {};
  const children: Element[] = [];
  // Tiled needs a tileset's image before its tiles, and its tiles before its Wang sets.
  const rank = (key: string): number => ['tiles', 'wangsets', 'tilesets', 'layers'].indexOf(key);
  for (const key of Object.keys(json).sort((a, b) => rank(a) - rank(b))) {
    const elements = json[key] === undefined ? [] : elementsOf(json, key);
    if (!elements) attributes[key] = json[key];
    for (const element of elements ?? []) children.push(element);
  }
  return { ...leaf(name, attributes), children };
}

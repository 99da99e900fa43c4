import { isRecord } from '../../values/records.js';

const PATH_KEYS = ['image', 'source', 'template'];

/** A copy of any part of a map, with each path in it changed. */
export function mapPaths<Part>(part: Part, change: (path: string) => string): Part {
  if (Array.isArray(part)) return part.map((item) => mapPaths(item, change)) as Part;
  if (!isRecord(part)) return part;
  const entries = Object.entries(part).map(([key, value]) => {
    // The members of a custom class are users' own, whatever they are called.
    if (key === 'value' && part.type !== 'file') return [key, value];
    if (typeof value !== 'string') return [key, mapPaths(value, change)];
    const isPath = (key === 'value' || PATH_KEYS.includes(key)) && value !== '' && !value.startsWith('data:');
    return [key, isPath ? change(value) : value];
  });
  return Object.fromEntries(entries);
}

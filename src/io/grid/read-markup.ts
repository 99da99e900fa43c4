import { checkLimit, LIMITS } from '../../values/limits.js';
import { WorldloomError } from '../../values/problem.js';
import { decodeText } from '../../values/text.js';
import { checkFetched } from '../file-faults.js';
import { parseJson } from '../json.js';
import { type Element, readXml } from '../xml.js';

/** What reads a map may then recurse freely. */
function shallow<Tree>(tree: Tree, depth = 0): Tree {
  if (typeof tree !== 'object' || tree === null) return tree;
  if (depth > 2 * LIMITS.documentDepth) throw new WorldloomError('LIMIT_EXCEEDED', 'It is nested too deeply to read.');
  for (const part of Object.values(tree)) shallow(part, depth + 1);
  return tree;
}

/** A file that is XML or JSON, whatever its name says. */
export function readMarkup(bytes: Uint8Array): { text: string; xml?: Element; json?: unknown } {
  checkFetched(bytes);
  checkLimit('tileFileBytes', bytes.length, 'bytes of XML or JSON', 'Use a smaller example.');
  const text = decodeText(bytes);
  // Blank lines before the declaration are not XML, but do no harm.
  const undeclared = text.replace(/^(\s+)(<\?xml[^>\n]*\?>)/, (_, blank, found) => blank + ' '.repeat(found.length));
  if (/^\s*</.test(text)) return { text, xml: shallow(readXml(undeclared)) };
  if (/^\s*(\{|\/[/*])/.test(text)) return { text, json: shallow(parseJson(text, 'file')) };
  const message = text.trim()
    ? 'It is not a PNG image, a tile set in XML, a Tiled map or a grid in JSON.'
    : 'It is empty.';
  throw new WorldloomError('INVALID_FILE', message);
}

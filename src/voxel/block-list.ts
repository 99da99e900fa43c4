// The block types of one world: the built-in ones, the user's, and those that come with stamps.

import { hexColor } from '../math/color.js';
import { contentHash } from '../math/content-hash.js';
import { AIR, type BlockType, type BlockVolume } from '../values/blocks.js';
import { checkLimit, LIMITS } from '../values/limits.js';
import { WorldloomError } from '../values/problem.js';
import { suggest } from '../values/suggest.js';
import { byFace, checkBlockTypes, refuseCode } from './check-blocks.js';
import { builtInBlocks } from './look/built-in-blocks.js';

/** How unlike two types look. What is seen through, or is a model, stands in for nothing else. */
function difference(a: BlockType, b: BlockType): number {
  const [first, second] = [a, b].map(({ color }) => hexColor(byFace(color)[2] ?? '#ffffff').map(Math.sqrt));
  const traits = [a, b].map(({ opacity = 1, glow = 0, model, texture }) => [opacity < 1, glow > 0, !model, !texture]);
  const unlike = traits[0].filter((trait, index) => trait !== traits[1][index]).length;
  return first.reduce((sum, value, part) => sum + (value - second[part]) * (value - second[part]), unlike);
}

export class BlockList {
  readonly types: BlockType[] = [];
  /** Types of stamps for which there was no room, and that the nearest in colour stands in for. */
  merged = 0;
  private readonly codes = new Map([[AIR, 0]]);
  private readonly declared: number;
  private readonly adopted = new Map<string, number>();

  constructor(own: readonly BlockType[]) {
    const byName = new Map([...builtInBlocks(), ...own].map((type) => [type.name, type]));
    checkLimit('blockTypes', byName.size, 'block types, with the built-in ones,', 'Reuse the names of built-in types.');
    for (const type of byName.values()) this.add(type);
    this.declared = this.types.length;
  }

  private add(type: BlockType): number {
    this.codes.set(type.name, this.types.push(type));
    return this.types.length;
  }

  find(name: string): number | undefined {
    return this.codes.get(name);
  }

  /** `path` says where the name was given. */
  codeOf(name: string, path: string): number {
    const code = this.codes.get(name);
    if (code !== undefined) return code;
    const message = `${path} is "${name}", which is no block type. ${suggest(String(name), [...this.codes.keys()])}`;
    throw new WorldloomError('UNKNOWN_NAME', message, { path });
  }

  nameOf(code: number): string {
    return code === 0 ? AIR : this.types[code - 1].name;
  }

  private adopt(type: BlockType): number {
    const known = this.codes.get(type.name);
    if (known !== undefined && known <= this.declared) return known;
    const hash = contentHash(type);
    let code = this.adopted.get(hash);
    if (code === undefined && this.types.length < LIMITS.blockTypes) {
      // Two files may each have a type of one name.
      code = this.add(known === undefined ? type : { ...type, name: `${type.name} ${hash.slice(0, 6)}` });
    } else if (code === undefined) {
      const differences = this.types.map((other) => difference(type, other));
      code = 1 + differences.indexOf(Math.min(...differences));
      this.merged++;
    }
    this.adopted.set(hash, code);
    return code;
  }

  /** A volume's cells in this list's codes. The types that it uses join the list. */
  translate({ cells, blocks }: BlockVolume): Uint8Array {
    checkBlockTypes(blocks);
    const codes = new Uint8Array(256);
    return cells.map((code) => {
      if (code > blocks.length) refuseCode(code, blocks);
      if (code > 0) codes[code] ||= this.adopt(blocks[code - 1]);
      return codes[code];
    });
  }
}

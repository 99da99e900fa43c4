// A small capital font for labels. Each character of a glyph is one row of five dots, as a base-32 digit.

export const GLYPH_WIDTH = 5;
export const GLYPH_HEIGHT = 7;

const CHARACTERS = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ-_. ?';
const GLYPHS = [
  'ehhhhhe 4c4444e eh1248v eh161he 26aiv22 vgu11he eguhhhe v124888 ehhehhe ehhf11e',
  'ehhvhhh uhhuhhu ehggghe uhhhhhu vgguggv vgguggg ehgnhhf hhhvhhh e44444e 72222ic hikokih ggggggv hrllhhh',
  'hhpljhh ehhhhhe uhhuggg ehhhlid uhhukih fgge11u v444444 hhhhhhe hhhhha4 hhhllla hha4ahh hha4444 v1248gv',
  '000e000 000000v 0000004 0000000 eh12404',
];

/** Whether a character has a dot at a column and row. One that the font lacks is a question mark. */
export function glyphOf(character: string): (column: number, row: number) => boolean {
  const index = CHARACTERS.indexOf(character.toUpperCase());
  const rows = GLYPHS.join(' ').split(' ').at(index) as string;
  return (column, row) =>
    column < GLYPH_WIDTH &&
    row >= 0 &&
    row < GLYPH_HEIGHT &&
    ((Number.parseInt(rows[row], 32) >> (GLYPH_WIDTH - 1 - column)) & 1) === 1;
}

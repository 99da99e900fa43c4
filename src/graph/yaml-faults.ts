import type { YAMLError } from 'yaml';

/** A colour with no quotes, inside brackets that close on its line. */
const BARE_COLOR = /[:,[] *(#[\da-f]{6})\b.{0,200}[\]}]/i;

/** `before` is the text up to the fault's line. A comment that swallows a closing bracket is noticed only lines later. */
export function explainYaml(error: YAMLError, line: string, before: string): string {
  const [, color] = BARE_COLOR.exec((before + line).replace(/^ *#.*/gm, '')) ?? [];
  if (color) return `YAML reads # as the start of a comment, so put the colour ${color} in quotes.`;
  if (/[\u201c\u201d\u2018\u2019]/.test(line))
    return `${error.message}. This line has curly quotes; use straight ones.`;
  if (/:\u00a0/.test(line)) return 'A no-break space follows a colon on this line; type an ordinary space there.';
  if ((before + line).trimStart().startsWith('```')) return 'Remove the ``` lines, which belong to Markdown.';
  if (error.code === 'TAB_AS_INDENT') return 'YAML is indented with spaces; this line has a tab.';
  if (error.code === 'MULTIPLE_DOCS') return 'A file holds one world; this "---" starts a second.';
  if (error.code === 'BAD_DQ_ESCAPE')
    return `${error.message}. In double quotes write a backslash twice, or use forward slashes.`;
  return `${error.message}.`;
}

export function figures(values: readonly number[], separator = ', '): string {
  return values.map((value) => Number(value.toPrecision(6))).join(separator);
}

export function lines(title: string, rows: Record<string, string | undefined>): string {
  const shown = Object.entries(rows).filter(([, value]) => value !== undefined);
  return [title, ...shown.map(([name, value]) => `  ${name.padEnd(10)} ${value}`)].join('\n');
}

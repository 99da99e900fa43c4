/** Shows the browser's file picker. It gives none if the user cancels. */
export function chooseFiles(options: { accept?: string; multiple?: boolean }): Promise<File[]> {
  const input = Object.assign(document.createElement('input'), { type: 'file', ...options });
  return new Promise((resolve) => {
    input.onchange = () => resolve([...(input.files ?? [])]);
    input.oncancel = () => resolve([]);
    input.click();
  });
}

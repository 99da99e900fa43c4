import { create } from 'zustand';
import { openFile } from '../document/session.js';
import { fileOf, useDocument } from '../document/store.js';
import { useWorkspace } from '../workspace/store.js';
import { graphOf, IMPORT_TYPE, type NodeGraph } from './node-graph.js';

/** While something is dragged, the inspector follows this often, and the list and the graph wait for the end. */
const DRAG_MILLISECONDS = 150;

export function currentGraph(data = useDocument.getState().data): NodeGraph {
  return graphOf(data, useWorkspace.getState().types, (file) => fileOf(file)?.data);
}

export const useNodeGraph = create<NodeGraph>(() => graphOf({}, new Map()));

/** The document's data and side files, as the inspector and the source show them. */
export const useShown = create(() => ({ data: useDocument.getState().data, files: useDocument.getState().files }));

function openImports({ nodes }: NodeGraph): void {
  for (const { type, data } of nodes.values()) {
    // The live world reports a file that cannot be read.
    if (type === IMPORT_TYPE && typeof data.file === 'string' && !fileOf(data.file))
      openFile(data.file).catch(() => {});
  }
}

/** Keeps both stores up with the document. */
export function followDocument(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const show = (): void => {
    clearTimeout(timer);
    timer = undefined;
    const { data, files, isDragging } = useDocument.getState();
    useShown.setState({ data, files });
    if (isDragging) return;
    useNodeGraph.setState(currentGraph(), true);
    openImports(useNodeGraph.getState());
  };
  useWorkspace.subscribe((now, before) => now.types !== before.types && show());
  useDocument.subscribe((now, before) => {
    if (now.data === before.data && now.files === before.files && now.isDragging === before.isDragging) return;
    if (now.isDragging) timer ??= setTimeout(show, DRAG_MILLISECONDS);
    else show();
  });
  show();
}

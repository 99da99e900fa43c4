import { nodeIn } from '../nodes/written.js';
import './form/form.css';
import './inspector.css';
import { type KeyboardEvent, type ReactNode, useEffect } from 'react';
import { openDrawer } from '../app/layout.js';
import { useSelection } from '../app/selection.js';
import { isTyping } from '../app/shortcuts.js';
import { useDocument } from '../document/store.js';
import { useNodeGraph } from '../nodes/use-node-graph.js';
import { Boundary, Button } from '../ui/index.js';
import { explain, HelpLine } from './form/help-line.js';
import { NodeInspector } from './node-inspector.js';
import { WorldSettings } from './world-settings.js';

function Settings({ name }: { name: string | undefined }): ReactNode {
  const node = useNodeGraph(({ nodes }) => nodes.get(nodeIn(name) ?? ''));
  useEffect(() => () => explain(undefined), []);
  return node ? <NodeInspector key={node.type} node={node} /> : <WorldSettings />;
}

/** On a slider or a switch these keys are not meant for the whole node. */
function keepNode(event: KeyboardEvent): void {
  if (['Delete', 'Backspace'].includes(event.key) && !isTyping(event.nativeEvent)) event.preventDefault();
}

export function Inspector(): ReactNode {
  const name = useSelection((state) => state.node);
  const opened = useDocument((state) => state.opened);
  const isBroken = useDocument((state) => state.syntaxError !== undefined);
  return (
    <>
      {isBroken && (
        <div className="inspector-head">
          <p className="problem-note error">The text has a mistake in it. These settings wait until it is put right.</p>
          <Button onClick={() => openDrawer('source')}>Show the source</Button>
        </div>
      )}
      <fieldset className="inspector" aria-label="Settings" inert={isBroken} onKeyDown={keepNode}>
        <Boundary key={`${opened} ${name}`} name="The inspector">
          <Settings name={name} />
        </Boundary>
      </fieldset>
      <HelpLine />
    </>
  );
}

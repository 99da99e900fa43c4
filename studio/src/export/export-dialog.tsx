import { Download } from 'lucide-react';
import { Fragment, type ReactNode, useEffect, useState } from 'react';
import type { World } from 'worldloom';
import { create } from 'zustand';
import { loadDocument } from '../document/load.js';
import { useDocument } from '../document/store.js';
import { Button, Dialog, Select } from '../ui/index.js';
import { splitName } from '../workspace/paths.js';
import { commandFor, FORMATS, type Settings, SOURCE } from './formats.js';
import { SettingsForm } from './settings-form.js';
import { useExport } from './use-export.js';
import './export.css';

/** The last choice is offered again, and its settings for as long as the same world is open. */
const useChoice = create<{ format: string; settings: Settings }>(() => ({ format: FORMATS[0].id, settings: {} }));
useDocument.subscribe(({ opened }, before) => opened !== before.opened && useChoice.setState({ settings: {} }));

function quoted(word: string): string {
  return /^[\w./=,-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** The document as it is now, whatever the viewport is showing. */
function useLoadedWorld(): { world?: World; failure?: string } {
  const revision = useDocument((state) => state.revision);
  const [loaded, setLoaded] = useState<{ revision: number; world?: World; failure?: string }>();
  useEffect(() => {
    let isWanted = true;
    loadDocument().then(
      (world) => isWanted && setLoaded({ revision, world }),
      (error: Error) =>
        isWanted &&
        setLoaded({ revision, failure: `Until this is mended, only the document can be exported: ${error.message}` }),
    );
    return () => {
      isWanted = false;
    };
  }, [revision]);
  return loaded?.revision === revision ? loaded : {};
}

export function ExportDialog({ onClose }: { onClose(): void }): ReactNode {
  const name = useDocument((state) => state.name ?? '');
  const { world, failure: loadFailure } = useLoadedWorld();
  const { format: chosen, settings } = useChoice();
  const { progress, outcome, start, stop } = useExport(onClose);

  const formats = world ? FORMATS.filter((each) => each.suits(world)) : [SOURCE];
  const format = formats.find(({ id }) => id === chosen) ?? formats[0];
  const isRead = world !== undefined || loadFailure !== undefined;
  const [stem] = splitName(name);

  const failure = outcome.failure ?? loadFailure;
  const actions = progress ? (
    <>
      <progress
        className="grow"
        aria-label="Export"
        value={progress.stage === 'tiles' && progress.fraction < 1 ? progress.fraction : undefined}
      />
      <Button onClick={stop}>Stop</Button>
    </>
  ) : (
    <>
      <Button onClick={onClose}>{outcome.done ? 'Done' : 'Cancel'}</Button>
      <Button kind="primary" icon={Download} disabled={!isRead} onClick={() => start(world, format, settings, stem)}>
        Export
      </Button>
    </>
  );
  return (
    <Dialog title="Export" onClose={onClose} actions={actions} className="export">
      {!isRead && <p className="hint">Reading the world…</p>}
      {isRead && (
        <fieldset disabled={progress !== undefined} className="export-form">
          <Select
            label="Format"
            value={format.id}
            options={formats.map(({ id, label, group }) => ({ value: id, label, group }))}
            onChange={(id) => useChoice.setState({ format: id })}
          />
          <p className="hint export-help">{format.help}</p>
          <SettingsForm
            world={world}
            format={format}
            settings={settings}
            onChange={(more) => useChoice.setState({ settings: { ...settings, ...more } })}
          />
          {format !== SOURCE && (
            <p className="hint export-command">
              Once the world is saved, this writes the same bytes:
              <code>
                {['worldloom', ...commandFor(format, settings, name, stem)].map((word) => (
                  <Fragment key={word}>
                    <span>{quoted(word)}</span>{' '}
                  </Fragment>
                ))}
              </code>
            </p>
          )}
        </fieldset>
      )}
      <div role="alert" className="export-outcome">
        {failure && <p className="error">{failure}</p>}
        {outcome.done && <p>{outcome.done}</p>}
        {outcome.warnings?.map((warning) => (
          <p key={warning} className="warning">
            {warning}
          </p>
        ))}
      </div>
    </Dialog>
  );
}

import { FileDown } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { Vec2 } from 'worldloom';
import { isWorldFile } from 'worldloom/editing';
import { showDialog } from '../../app/layout.js';
import { attempt } from '../../app/notices.js';
import { chooseFiles } from '../../ui/choose-files.js';
import { Dialog } from '../../ui/index.js';
import { useViewer } from '../../viewport/viewer.js';
import { readIncoming, unreadable } from '../import-files.js';
import { useDocument } from '../state.js';
import { type Offer, takeFiles } from './take-files.js';

type Found = readonly [file: File, path: string];

const MOST_FILES = 2000;
const TOO_MANY = `That is more than ${MOST_FILES} files. Drop only what the world needs.`;

function OfferDialog({ offer, onClose }: { offer: Offer; onClose(): void }): ReactNode {
  return (
    <Dialog title={`Add ${offer.title}`} onClose={onClose}>
      <div className="stack">
        {offer.uses.map(({ label, help, run }, at) => (
          <button
            key={label}
            type="button"
            className="drop-use"
            data-autofocus={at === 0 || undefined}
            onClick={() => {
              onClose();
              void attempt(run);
            }}
          >
            {label}
            <span className="hint">{help}</span>
          </button>
        ))}
      </div>
    </Dialog>
  );
}

async function receive(found: readonly Found[], at?: Vec2): Promise<void> {
  if (found.length === 0) return;
  const [[first]] = found;
  const usable =
    found.length === 1 && /\.zip$/i.test(first.name)
      ? (await import('./unzip.js')).unzip(await readIncoming(first))
      : await Promise.all(found.flatMap(([file, path]) => (isWorldFile(file.name) ? readIncoming(file, path) : [])));
  if (usable.length === 0) throw unreadable(first.name);
  if (usable.length > MOST_FILES) throw new Error(TOO_MANY);
  const offer = await takeFiles(usable, at);
  if (offer?.uses.length === 1 && useDocument.getState().name === undefined) await offer.uses[0].run();
  else if (offer) showDialog(({ onClose }) => <OfferDialog offer={offer} onClose={onClose} />);
}

async function gather(entry: FileSystemEntry, found: Found[]): Promise<void> {
  if (found.length > MOST_FILES) throw new Error(TOO_MANY);
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    found.push([file, entry.fullPath.replace(/^\//, '')]);
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const next = (): Promise<FileSystemEntry[]> => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let batch = await next(); batch.length > 0; batch = await next())
    for (const child of batch) if (!/^(\.|node_modules$)/.test(child.name)) await gather(child, found);
}

/** A drop's items can be asked for only while its event lasts. */
async function foundIn({ items }: DataTransfer): Promise<Found[]> {
  const dropped = [...items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const found: Found[] = [];
  for (const { entry, file } of dropped) {
    if (entry?.isDirectory) await gather(entry, found);
    else if (file) found.push([file, file.name]);
  }
  return found;
}

function groundUnder({ target, clientX, clientY }: DragEvent): Vec2 | undefined {
  const { viewer, shown } = useViewer.getState();
  const canvas = viewer?.graphics.renderer.domElement;
  if (!viewer || !canvas || target !== canvas) return undefined;
  const { left, top } = canvas.getBoundingClientRect();
  const point = shown?.picture.probe.ground(viewer.rayThrough({ x: clientX - left, y: clientY - top }));
  return point && [Number(point.x.toFixed(1)), Number(point.z.toFixed(1))];
}

/** The same as a drop, for the keyboard. */
export async function pickFiles(): Promise<void> {
  const files = await chooseFiles({ multiple: true });
  await receive(files.map((file) => [file, file.name]));
}

/** Takes files that are dropped anywhere on the window. */
export function DropTarget(): ReactNode {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const on = (
      type: 'dragover' | 'dragleave' | 'drop',
      handle: (event: DragEvent, files: DataTransfer) => void,
    ): void => {
      const listener = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        // Otherwise the browser would leave the studio to show the file.
        event.preventDefault();
        handle(event, event.dataTransfer);
      };
      addEventListener(type, listener, { signal: listening.signal });
    };
    on('dragover', () => setOver(true));
    on('dragleave', ({ relatedTarget }) => relatedTarget || setOver(false));
    on('drop', (event, files) => {
      setOver(false);
      const [found, at] = [foundIn(files), groundUnder(event)];
      void attempt(async () => receive(await found, at));
    });
    return () => listening.abort();
  }, []);
  if (!isOver) return null;
  return (
    <div className="drop-target">
      <p className="floating">
        <FileDown size={22} aria-hidden />
        Drop a heightmap, a model or a world
      </p>
    </div>
  );
}

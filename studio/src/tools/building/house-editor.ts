import type { Vec3 } from 'worldloom';
import { Lines } from '../placing/lines.js';
import { circle, closed } from '../plane.js';
import type { ActiveTool, ToolContext } from '../tool.js';
import { bodyOf, placeNear } from './bodies.js';
import { currentNode } from './drafts.js';
import { bodyDragging, handleSetter, handlesWanted, partKeys, refreshOnChange } from './editing.js';
import { houseHandles, moveHouse, turningRadius } from './house-handles.js';
import { placesOf } from './house-model.js';
import type { HouseBody } from './house-shape-handles.js';
import { openingHandles, removeOpening } from './opening-handles.js';
import { openingsOf } from './openings.js';
import { onGround } from './places.js';
import { choose, chosenIn } from './settings.js';
import { prepareAround } from './sketcher.js';

/** Handles on a house or a tower, and on its windows and doors. */
export function editHouse(context: ToolContext, name: string): ActiveTool {
  const guides = new Lines(context);
  const chosenBody = (): HouseBody | undefined => {
    const body = bodyOf(context, name, chosenIn(name).place) ?? bodyOf(context, name);
    return body?.house && (body as HouseBody);
  };
  const refresh = (): void => {
    const body = chosenBody();
    const wanted = handlesWanted(name);
    const hasOpening = body && openingsOf(body.node)[chosenIn(name).opening ?? -1];
    const shaped = wanted.shape && !hasOpening ? body : undefined;
    const openings = body && wanted.openings ? openingHandles(context, body) : [];
    setHandles([...(shaped ? houseHandles(context, shaped) : []), ...openings]);
    const ring = shaped && closed(circle(shaped.house.center, turningRadius(context, shaped)));
    guides.set('turning', ring && [ring.map(([x, z]): Vec3 => [x, shaped.house.floor, z])], 'faint');
  };
  const setHandles = handleSetter(context, refresh);
  const stop = refreshOnChange(context, refresh);
  const first = chosenBody();
  if (first) prepareAround(first.house.center);
  const grabbing = bodyDragging(context, name, (point) => {
    const place = placeNear(currentNode(name), point);
    choose(name, { place });
    const body = chosenBody();
    return (
      body && { from: onGround(context, placesOf(body.node)[place].at), begin: () => moveHouse(context, body, place) }
    );
  });
  return {
    ...grabbing,
    key: partKeys(name, ({ opening }) => removeOpening(name, opening)),
    frame: refresh,
    dispose() {
      grabbing.cancel?.();
      stop();
      guides.dispose();
    },
  };
}

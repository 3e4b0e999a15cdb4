// Zooms maps in to their last level. The engine then works out the other tiles from those that were requested.
import { canPress, press } from '../controls.ts';
import { findByTag, growth } from '../dom.ts';
import { pressable, scrollable } from '../listeners.ts';
import type { Behaviour } from './behaviour.ts';
import { fetchCount, Patience } from './trials.ts';

const ZOOM_IN =
  /zoom[\s_-]?(?:in(?![a-z])|avant)|vergrößern|hineinzoomen|acercar|aproximar|ingrandisci|inzoomen|zooma in|powiększ|приблизить|拡大|放大|확대/i;
const MIN_TILES = 4;

const patience = new Patience<Element>(2, () => fetchCount() + growth.addresses);

function zoomsIn(button: Element): boolean {
  return ['aria-label', 'title', 'class', 'id'].some((name) => ZOOM_IN.test(button.getAttribute(name) ?? ''));
}

/** Recognizes a map without buttons: it handles the wheel, cannot be scrolled, and is made of square pictures. */
function isWheeledMap(element: Element): boolean {
  const tiles = [...element.getElementsByTagName('img')].filter(
    ({ naturalWidth, naturalHeight }) => naturalWidth >= 128 && naturalWidth === naturalHeight,
  );
  return tiles.length >= MIN_TILES && getComputedStyle(element).overflow === 'hidden';
}

function turnWheel(map: Element): void {
  const { x, y, width, height } = map.getBoundingClientRect();
  const middle = { clientX: x + width / 2, clientY: y + height / 2 };
  map.dispatchEvent(new WheelEvent('wheel', { ...middle, deltaY: -100, bubbles: true, cancelable: true }));
}

export const zooming: Behaviour = {
  name: 'zooming',
  budget: 100,
  next() {
    patience.conclude();
    const controls = [...pressable, ...findByTag('button')].filter(zoomsIn);
    const button = controls.find((one) => patience.lastsFor(one) && canPress(one));
    const maps = controls.length > 0 ? [] : [...scrollable].filter((one) => patience.lastsFor(one));
    const target = button ?? maps.find(isWheeledMap);
    if (!target) return undefined;
    return () => {
      patience.begin(target);
      if (button) press(button);
      else turnWheel(target);
    };
  },
};

// Works the HTML report through its controls, and adds what it sees to the page (page_test.cpp).
/* exported report, useViewer, useLists */
'use strict';

const one = selector => document.querySelector(selector);
const all = selector => Array.from(document.querySelectorAll(selector));
const pause = ms => new Promise(resolve => setTimeout(resolve, ms));
const texts = nodes => nodes.map(node => node.textContent).join(', ');

const errors = [];
addEventListener('error', event => errors.push(event.message));
addEventListener('unhandledrejection', event => errors.push(event.reason));

async function untilShown(title) {
  while (one('#viewer').hidden || !one('#title').textContent.includes(title)) await pause(5);
}

function setControl(selector, value, event) {
  one(selector).value = value;
  one(selector).dispatchEvent(new Event(event));
}

function pointRightOfCentre(offset) {
  const box = one('canvas').getBoundingClientRect();
  one('canvas').dispatchEvent(new PointerEvent('pointermove',
    {clientX: box.left + box.width / 2 + offset, clientY: box.top + box.height / 2}));
  return one('#pixel').textContent;
}

// Beside the centre, to miss the digits that are drawn there.
function colorAtCentre() {
  const screen = one('canvas');
  return screen.getContext('2d').getImageData(screen.width / 2 + 20, screen.height / 2, 1, 1).data
    .subarray(0, 3).join();
}

function colorIn(mode) {
  one(`[data-mode=${mode}]`).click();
  return colorAtCentre();
}

async function useViewer(see) {
  await untilShown('b.png');
  one('#next-wrong').click();
  see('wrong pixel', one('#pixel').textContent);
  for (const mode of ['expected', 'actual', 'verdicts']) see(mode, colorIn(mode));
  see('pointer', pointRightOfCentre(50));

  setControl('#slider', 0.25, 'input');
  const uncovered = colorIn('slider');
  setControl('#slider', 0.75, 'input');
  see('slider', `${uncovered} then ${colorAtCentre()}`);

  const colors = new Set([colorIn('flicker')]);
  for (let i = 0; i < 10; i++) {
    await pause(100);
    colors.add(colorAtCentre());
  }
  see('flicker', Array.from(colors).sort().join(' and '));
  setControl('#channel', 3, 'change');
  see('alpha', colorIn('actual'));
}

async function useLists(see) {
  await untilShown('');
  see('title', document.title);
  see('scenarios', texts(all('#scenarios button')));
  see('strips', texts(all('#strips h3')));
  see('opened', one('#title').textContent.slice(-13));

  const depth = all('.strip button').find(button => button.textContent.includes('main-depth'));
  depth.click();
  await untilShown('main-depth');
  see('depth', pointRightOfCentre(0).split('   ')[1]);

  setControl('#filter', './A', 'input');
  see('filtered', texts(all('#scenarios button:not([hidden])')));
  see('outside', all('[href], [src]:not([src^="data:"])').length);
}

async function report(use) {
  const output = document.createElement('output');
  document.body.append(output);
  const see = (name, value) => output.append(`${name}: ${value}\n`);
  await use(see).catch(error => see('exception', error));
  see('errors', errors.join() || 0);
}

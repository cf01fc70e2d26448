// Draws the results that are embedded in the page. Their text is only ever set as text.
'use strict';

const WRONG = 3;
const VERDICTS = [
  {key: 'exact', judged: 'exact', compared: 'equal', color: [110, 110, 110]},
  {key: 'within_envelope', judged: 'within the envelope', compared: 'within the tolerance',
    color: [40, 170, 80]},
  {key: 'unconstrained', judged: 'unconstrained', compared: 'masked', color: [60, 110, 255]},
  {key: 'wrong', judged: 'wrong', compared: 'different', color: [255, 40, 40]},
];
const LABELS = {expected: 'Expected', actual: 'Actual', verdicts: 'Verdicts',
  difference: 'Difference \u00d7 16'};
const MAX_ZOOM = 128;
const ZOOM_FOR_VALUES = 56;
const MARK_SIDE = 3;
const MAX_MARKS = 5000;
const PANE_GAP = 6;
const FLICKER_MS = 450;

const byId = id => document.getElementById(id);
const canvas = byId('canvas');

// x and y count from the picture's top left. `zoom` is null while the picture fits its pane.
const view = {exhibit: null, images: null, layers: {}, mode: 'side', zoom: null, x: 0, y: 0,
  pixel: null, wrongPixels: null, wrongIndex: -1, showsExpected: true};

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function press(container, chosen) {
  for (const button of container.querySelectorAll('button')) {
    button.setAttribute('aria-pressed', button === chosen);
  }
}

// A canvas would premultiply, and lose the colour under low alpha. Ingot's PNGs are all RGBA8,
// with the Sub filter on every row.
async function decodePng(base64) {
  const text = atob(base64);
  const file = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  const fields = new DataView(file.buffer);
  const chunks = [];
  for (let at = 8; at < file.length; at += 12 + fields.getUint32(at)) {
    if (text.startsWith('IDAT', at + 4)) {
      chunks.push(file.subarray(at + 8, at + 8 + fields.getUint32(at)));
    }
  }
  const stream = new Blob(chunks).stream().pipeThrough(new DecompressionStream('deflate'));
  const rows = new Uint8Array(await new Response(stream).arrayBuffer());
  const width = fields.getUint32(16);
  const height = fields.getUint32(20);
  const stride = 4 * width;
  const bytes = new Uint8Array(stride * height);
  for (let y = 0; y < height; y++) {
    const row = bytes.subarray(y * stride, (y + 1) * stride);
    row.set(rows.subarray(y * (stride + 1) + 1, (y + 1) * (stride + 1)));
    for (let i = 4; i < stride; i++) row[i] += row[i - 4];
  }
  return {width, height, channels: 4, values: bytes, low: 0, high: 255};
}

// `values` has `channels` numbers a pixel. `low` shows as black, and `high` as white.
async function decodePicture({png, floats}) {
  const image = await decodePng(png);
  if (!floats) return image;
  const words = new DataView(image.values.buffer);
  const values = new Float32Array(words.byteLength / 4).map((_, i) => words.getFloat32(4 * i));
  const finite = floats === 1 ? values.filter(Number.isFinite) : [];
  const low = finite.reduce((a, b) => Math.min(a, b), Infinity);
  const high = finite.reduce((a, b) => Math.max(a, b), -Infinity);
  return {width: image.width / floats, height: image.height, channels: floats, values,
    isFloat: true, low: high > low ? low : 0, high: high > low ? high : 1};
}

async function decodeExhibit(exhibit) {
  const images = {};
  if (!exhibit.actual) {
    if (exhibit.thumbnail) images.actual = await decodePng(exhibit.thumbnail);
    return images;
  }
  images.actual = await decodePicture(exhibit.actual);
  if (exhibit.expected) images.expected = await decodePicture(exhibit.expected);
  if (exhibit.verdicts) {
    images.verdicts = await decodePng(exhibit.verdicts);
    if (images.expected.channels === images.actual.channels) {
      Object.assign(images.actual, {low: images.expected.low, high: images.expected.high});
    }
  }
  return images;
}

// Gives a function from a pixel's index and a channel of the screen to a level of 255.
function levelsOf(name) {
  const {images} = view;
  if (name === 'difference') {
    const [expected, actual] = [levelsOf('expected'), levelsOf('actual')];
    return (index, i) => 16 * Math.abs(expected(index, i) - actual(index, i));
  }
  if (name === 'verdicts') {
    const expected = levelsOf('expected');
    return (index, i) => {
      const verdict = images.verdicts.values[4 * index];
      return verdict ? VERDICTS[verdict].color[i] : 24 + Math.min(expected(index, 1), 255) / 3;
    };
  }
  const {values, channels, low, high} = images[name];
  const chosen = channels === 1 ? 0 : Number(byId('channel').value);
  return (index, i) => (values[channels * index + (chosen < 0 ? i : chosen)] - low) * 255 / (high - low);
}

function layerOf(name) {
  if (!view.layers[name]) {
    const {width, height} = view.images[name] || view.images.actual;
    const level = levelsOf(name);
    const picture = new ImageData(width, height);
    const {data} = picture;
    for (let index = 0; index < width * height; index++) {
      for (let i = 0; i < 3; i++) data[4 * index + i] = level(index, i);
      data[4 * index + 3] = 255;
    }
    view.layers[name] = element('canvas', {width, height});
    view.layers[name].getContext('2d').putImageData(picture, 0, 0);
  }
  return view.layers[name];
}

function hasMode(mode) {
  if (mode === 'actual') return true;
  return Boolean(view.images[mode === 'verdicts' || mode === 'difference' ? 'verdicts' : 'expected']);
}

const currentMode = () => (hasMode(view.mode) ? view.mode : 'actual');

function paneNames() {
  const mode = currentMode();
  if (mode === 'side') return ['expected', 'actual', 'verdicts'].filter(hasMode);
  if (mode === 'flicker') return [view.showsExpected ? 'expected' : 'actual'];
  return [mode === 'slider' ? 'actual' : mode];
}

// Picks the number of columns that shows the picture largest.
function layout() {
  const count = paneNames().length;
  const {width, height} = view.images.actual;
  const grids = [];
  for (let columns = count; columns >= 1; columns--) {
    const rows = Math.ceil(count / columns);
    const paneWidth = (canvas.clientWidth - PANE_GAP * (columns - 1)) / columns;
    const paneHeight = (canvas.clientHeight - PANE_GAP * (rows - 1)) / rows;
    const fit = Math.min(paneWidth / width, paneHeight / height, MAX_ZOOM);
    grids.push({columns, paneWidth, paneHeight, fit});
  }
  const grid = grids.reduce((a, b) => (b.fit > 1.25 * a.fit ? b : a));
  const zoom = view.zoom || grid.fit;
  const [x, y] = view.zoom ? [view.x, view.y] : [width / 2, height / 2];
  return {...grid, zoom, x, y,
    left: grid.paneWidth / 2 - x * zoom, top: grid.paneHeight / 2 - y * zoom};
}

// The fewest digits that give the same 32-bit float.
function spellFloat(value) {
  for (let digits = 1; digits < 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return String(short);
  }
  return value.toPrecision(9);
}

function valuesAt(image, x, y) {
  if (!image || x < 0 || y < 0 || x >= image.width || y >= image.height) return null;
  const start = (y * image.width + x) * image.channels;
  return Array.from(image.values.subarray(start, start + image.channels));
}

function describeValues(image, values) {
  if (image.isFloat) return `[${values.map(spellFloat).join(', ')}]`;
  const word = new DataView(Uint8Array.from(values).buffer);
  const decoded = {bytes: '', int24: ` = ${word.getUint32(0) >>> 8}`,
    float: ` = ${spellFloat(word.getFloat32(0))}`};
  return `[${values.join(', ')}]${decoded[view.exhibit.encoding]}`;
}

const verdictName = verdict => verdict[view.exhibit.judged ? 'judged' : 'compared'];

function describePixel() {
  if (!view.exhibit.actual) return 'The report holds only a thumbnail of this picture.';
  const {x, y} = view.pixel || {x: -1, y: -1};
  if (!valuesAt(view.images.actual, x, y)) {
    return 'Point at a pixel for its values. Scroll to zoom, and drag to move.';
  }
  const row = view.images.actual.height - 1 - y;
  const parts = [`(${x}, ${y}) from the top left, texel (${x}, ${row})`];
  for (const name of ['expected', 'actual']) {
    const values = valuesAt(view.images[name], x, y);
    if (values) parts.push(`${name} ${describeValues(view.images[name], values)}`);
  }
  const verdict = valuesAt(view.images.verdicts, x, y);
  if (verdict) parts.push(verdictName(VERDICTS[verdict[0]]));
  const worst = view.exhibit.worst.find(pixel => pixel.x === x && pixel.y === row);
  if (worst && worst.low.length) {
    const spell = values => values.map(value => spellFloat(Math.fround(value))).join(', ');
    parts.push(`legal from [${spell(worst.low)}] to [${spell(worst.high)}]`);
  }
  return parts.join('   ');
}

function drawValues(pen, image, {zoom, left, top, paneWidth, paneHeight}) {
  pen.font = '10px monospace';
  pen.textAlign = 'center';
  pen.strokeStyle = '#000';
  pen.lineWidth = 2.5;
  pen.lineJoin = 'round';
  pen.fillStyle = '#fff';
  for (let y = Math.floor(-top / zoom); top + y * zoom < paneHeight; y++) {
    for (let x = Math.floor(-left / zoom); left + x * zoom < paneWidth; x++) {
      (valuesAt(image, x, y) || []).forEach((value, i) => {
        const line = [image.isFloat ? value.toPrecision(6) : value, left + (x + 0.5) * zoom,
          top + (y + 0.5) * zoom + 11 * (i - image.channels / 2) + 9];
        pen.strokeText(...line);
        pen.fillText(...line);
      });
    }
  }
}

// Shrinking the verdict map would blur a lone wrong pixel away.
function markWrongPixels(pen, {zoom, left, top}) {
  const {width, values} = view.images.verdicts;
  if (!view.wrongPixels) {
    view.wrongPixels = [];
    for (let i = 0; i < values.length; i += 4) if (values[i] === WRONG) view.wrongPixels.push(i / 4);
  }
  pen.fillStyle = `rgb(${VERDICTS[WRONG].color})`;
  for (const index of view.wrongPixels) {
    pen.fillRect(left + (index % width + 0.5) * zoom - MARK_SIDE / 2,
      top + (Math.floor(index / width) + 0.5) * zoom - MARK_SIDE / 2, MARK_SIDE, MARK_SIDE);
  }
}

// Only between `start` and `end` of the pane's width.
function drawPane(pen, name, place, start, end) {
  const {zoom, left, top, paneHeight} = place;
  const layer = layerOf(name);
  pen.save();
  pen.beginPath();
  pen.rect(start, 0, end - start, paneHeight);
  pen.clip();
  pen.fillStyle = '#0b0c0f';
  pen.fill();
  pen.imageSmoothingEnabled = zoom < 1;
  pen.drawImage(layer, left, top, layer.width * zoom, layer.height * zoom);
  if (zoom >= ZOOM_FOR_VALUES && view.exhibit.actual && (name === 'expected' || name === 'actual')) {
    drawValues(pen, view.images[name], place);
  }
  if (name === 'verdicts' && zoom < MARK_SIDE && view.exhibit.pixels.wrong <= MAX_MARKS) {
    markWrongPixels(pen, place);
  }
  if (view.pixel) {
    const side = Math.max(zoom, 11);
    pen.strokeStyle = '#ffe14d';
    pen.lineWidth = 1.5;
    pen.strokeRect(left + (view.pixel.x + 0.5) * zoom - side / 2,
      top + (view.pixel.y + 0.5) * zoom - side / 2, side, side);
  }
  pen.font = '12px system-ui, sans-serif';
  pen.textAlign = 'left';
  pen.fillStyle = '#000b';
  pen.fillRect(start, 0, pen.measureText(LABELS[name]).width + 12, 20);
  pen.fillStyle = '#fff';
  pen.fillText(LABELS[name], start + 6, 14);
  pen.restore();
}

function drawCanvas() {
  if (!view.images) return;
  const mode = currentMode();
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const pen = canvas.getContext('2d');
  const place = layout();
  const split = mode === 'slider' ? place.paneWidth * byId('slider').value : 0;
  paneNames().forEach((name, i) => {
    pen.resetTransform();
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.translate((i % place.columns) * (place.paneWidth + PANE_GAP),
      Math.floor(i / place.columns) * (place.paneHeight + PANE_GAP));
    drawPane(pen, name, place, split, place.paneWidth);
  });
  if (mode === 'slider') {
    drawPane(pen, 'expected', place, 0, split);
    pen.fillStyle = '#fff';
    pen.fillRect(split - 1, 0, 2, place.paneHeight);
  }
}

function draw() {
  if (!view.images) return;
  const mode = currentMode();
  press(byId('modes'), byId('modes').querySelector(`[data-mode=${mode}]`));
  byId('slider').hidden = mode !== 'slider';
  byId('pixel').textContent = describePixel();
  drawCanvas();
}

// Where the pointer is in the picture, in fractions of a pixel.
function pointOf(event) {
  const {zoom, left, top, paneWidth, paneHeight} = layout();
  const box = canvas.getBoundingClientRect();
  return {x: ((event.clientX - box.left) % (paneWidth + PANE_GAP) - left) / zoom,
    y: ((event.clientY - box.top) % (paneHeight + PANE_GAP) - top) / zoom};
}

// `anchor` stays where it is on the screen.
function zoomBy(factor, anchor) {
  const {zoom, fit, x, y} = layout();
  const next = Math.min(zoom * factor, MAX_ZOOM);
  const fixed = anchor || {x, y};
  Object.assign(view, {zoom: next > fit ? next : null,
    x: fixed.x + (x - fixed.x) * zoom / next, y: fixed.y + (y - fixed.y) * zoom / next});
  draw();
}

function movePointer(event) {
  if (event.buttons && currentMode() === 'slider' && !view.zoom) {
    byId('slider').value = (event.clientX - canvas.getBoundingClientRect().left) / canvas.clientWidth;
  } else if (event.buttons && view.zoom) {
    view.x -= event.movementX / view.zoom;
    view.y -= event.movementY / view.zoom;
  }
  const {x, y} = pointOf(event);
  view.pixel = {x: Math.floor(x), y: Math.floor(y)};
  draw();
}

function worstPixel() {
  const [worst] = view.exhibit.worst;
  return worst && view.exhibit.actual ? {x: worst.x, y: view.images.actual.height - 1 - worst.y} : null;
}

// The worst first, and from there on in reading order.
function goToNextWrongPixel() {
  const {width, height, values} = view.images.verdicts;
  const worst = worstPixel();
  let index = view.wrongIndex < 0 && worst ? worst.y * width + worst.x : view.wrongIndex + 1;
  while (values[4 * (index % (width * height))] !== WRONG) index++;
  view.wrongIndex = index % (width * height);
  view.pixel = {x: view.wrongIndex % width, y: Math.floor(view.wrongIndex / width)};
  Object.assign(view, {zoom: ZOOM_FOR_VALUES, x: view.pixel.x + 0.5, y: view.pixel.y + 0.5});
  draw();
}

function legendOf(pixels) {
  return VERDICTS.filter(verdict => pixels && pixels[verdict.key]).map(verdict => {
    const swatch = element('i', {});
    swatch.style.background = `rgb(${verdict.color})`;
    return element('span', {}, swatch, `${pixels[verdict.key].toLocaleString('en')} ${verdictName(verdict)}`);
  });
}

function showImages(exhibit, images) {
  byId('viewer').hidden = !images.actual;
  if (!images.actual) return;

  Object.assign(view, {images, layers: {}, zoom: null, wrongPixels: null, wrongIndex: -1});
  view.pixel = worstPixel();
  byId('title').textContent = exhibit.title;
  byId('message').textContent = exhibit.message;
  byId('legend').replaceChildren(...legendOf(exhibit.pixels));
  byId('next-wrong').disabled = !images.verdicts || !exhibit.pixels.wrong;
  for (const mode of byId('modes').children) mode.disabled = !hasMode(mode.dataset.mode);
  draw();
}

async function showExhibit(exhibit, button) {
  press(byId('strips'), button);
  button.scrollIntoView({block: 'nearest', inline: 'center'});
  Object.assign(view, {exhibit, images: null});
  const images = await decodeExhibit(exhibit);
  // Another may have been chosen meanwhile.
  if (view.exhibit === exhibit) showImages(exhibit, images);
}

function buttonOf(exhibit) {
  const button = element('button', {className: exhibit.failed ? 'failed' : '',
    title: `${exhibit.title}\n${exhibit.message}`}, element('span', {}, exhibit.title));
  if (exhibit.thumbnail) {
    button.prepend(element('img', {src: `data:image/png;base64,${exhibit.thumbnail}`, alt: ''}));
  }
  button.onclick = () => showExhibit(exhibit, button);
  return button;
}

function showScenario(scenario, button) {
  press(byId('scenarios'), button);
  byId('name').textContent = scenario.name;
  byId('about').textContent = [scenario.status, scenario.backend, scenario.game && `game ${scenario.game}`,
    scenario.seconds && `${scenario.seconds.toFixed(2)} s`].filter(Boolean).join(' \u00b7 ');
  byId('details').textContent = scenario.details.join('\n');

  const exhibits = scenario.exhibits || [];
  const buttons = exhibits.map(buttonOf);
  const groups = new Set(exhibits.map(exhibit => exhibit.group));
  byId('strips').replaceChildren(...Array.from(groups, group => element('div', {},
    element('h3', {}, group),
    element('div', {className: 'strip'}, ...buttons.filter((_, i) => exhibits[i].group === group)))));

  Object.assign(view, {exhibit: null, images: null});
  byId('viewer').hidden = true;
  const first = exhibits.find(exhibit => exhibit.failed) || exhibits.find(exhibit => exhibit.actual) ||
    exhibits[0];
  if (first) buttons[exhibits.indexOf(first)].click();
}

function listScenarios({scenarios, passed, failed, shard}) {
  const totals = `${failed} failed, ${passed} passed${shard ? `, shard ${shard.index}/${shard.count}` : ''}`;
  document.title = `Ingot: ${totals}`;
  byId('totals').textContent = totals;
  const labels = {failed: 'FAIL', error: 'ERROR', passed: 'PASS'};
  for (const [status, label] of Object.entries(labels)) {
    for (const scenario of scenarios.filter(each => each.status === status)) {
      const button = element('button', {className: status}, element('b', {}, label), scenario.name);
      button.onclick = () => showScenario(scenario, button);
      byId('scenarios').append(button);
    }
  }
  if (scenarios.length) byId('scenarios').firstChild.click();
}

function listOrphans({orphans, pruned}) {
  const box = byId('orphans');
  box.hidden = !orphans.length;
  box.firstChild.textContent = `Orphan goldens${pruned ? ', pruned' : ''}: ${orphans.length}`;
  box.lastChild.textContent = orphans.join('\n');
}

function connectControls() {
  const whenShown = action => event => view.images && action(event);
  for (const button of byId('modes').children) {
    button.onclick = () => {
      view.mode = button.dataset.mode;
      draw();
    };
  }
  byId('channel').onchange = () => {
    view.layers = {};
    draw();
  };
  byId('filter').oninput = ({target}) => {
    for (const button of byId('scenarios').children) {
      button.hidden = !button.textContent.toLowerCase().includes(target.value.toLowerCase());
    }
  };
  byId('slider').oninput = draw;
  byId('zoom-in').onclick = whenShown(() => zoomBy(2));
  byId('zoom-out').onclick = whenShown(() => zoomBy(0.5));
  byId('fit').onclick = whenShown(() => zoomBy(0));
  byId('next-wrong').onclick = whenShown(goToNextWrongPixel);
  canvas.onpointermove = whenShown(movePointer);
  canvas.onwheel = whenShown(event => {
    event.preventDefault();
    zoomBy(2 ** Math.max(-0.5, Math.min(0.5, -event.deltaY / 200)), pointOf(event));
  });
  addEventListener('resize', drawCanvas);
  setInterval(() => {
    if (view.mode !== 'flicker') return;
    view.showsExpected = !view.showsExpected;
    draw();
  }, FLICKER_MS);
}

const results = JSON.parse(byId('results').textContent);
connectControls();
listScenarios(results);
listOrphans(results);

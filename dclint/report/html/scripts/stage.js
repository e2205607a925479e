// The large picture: what it shows, and the mouse on it.

const camera = new Camera();
const picture = $('#picture');
const stage = { model: null, shown: 0, lit: [], moves: [], dimmed: false };
const DRAG_PIXELS = 4;
let redrawing = 0;

async function openStage(model) {
  Object.assign(stage, { model, shown: model.batches.length, lit: [], moves: [] });
  $('#picture-part').classList.toggle('blank', !model.frame);
  $('#screen').classList.toggle('tall', Boolean(model.frame) && heightOf(model.frame) > 1.2 * widthOf(model.frame));
  picture.ariaBusy = 'true';
  picture.width = 1;
  frameStage();
  await loadArt(model);
  if (stage.model !== model) return;
  picture.ariaBusy = 'false';
  drawStage();
}

function frameStage() {
  const { model } = stage;
  if (!model?.frame) return;
  camera.size = [picture.clientWidth, picture.clientHeight];
  camera.show($('#unclipped').checked ? model.whole : model.frame);
  followLit({ enlarge: false });
}

function followLit(options) {
  const items = [...stage.lit, ...stage.moves.map((move) => move.target)];
  if (stage.model.frame)
    camera.follow(
      items.map((item) => item.box),
      options,
    );
  redraw();
}

function redraw() {
  cancelAnimationFrame(redrawing);
  redrawing = requestAnimationFrame(drawStage);
}

function shownItems() {
  const inView = camera.box;
  // Text may reach beyond its node.
  const mayShow = (item) => item.look.label || intersection(item.box, inView);
  return stage.model.drawn.filter((item) => item.batch.index < stage.shown && mayShow(item));
}

// What the Masks and the screen's edge leave of an item.
function visiblePart(item) {
  if ($('#unclipped').checked) return item.box;
  return stage.model.screen ? intersection(item.visible, stage.model.screen) : item.visible;
}

function drawStage() {
  const { model, lit } = stage;
  if (!model?.frame || picture.ariaBusy === 'true' || !picture.clientWidth) return;
  const context = prepare(picture, camera.size, camera.view, devicePixelRatio);
  const [items, unclipped] = [shownItems(), $('#unclipped').checked];
  context.fillStyle = '#3b414d';
  context.fill(outlineOf({ rect: model.screen ?? camera.box }));
  context.save();
  if (model.screen && !unclipped) clipToBox(context, model.screen);
  paintItems(context, model, items, { unclipped });
  context.restore();
  if (lit.length) spotlight(context);
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  drawMarks(new Marks(context, camera.project, camera.size), items);
}

// Dims all but the lit items. Those that a Mask or the screen's edge hides are drawn all the same.
function spotlight(context) {
  const { model, lit } = stage;
  paintItems(
    context,
    model,
    lit.filter((item) => !visiblePart(item)),
    { unclipped: true },
  );
  if (!stage.dimmed) return;
  const shade = layerLike(context);
  shade.fillStyle = `${DARK}70`;
  shade.fill(outlineOf({ rect: camera.box }));
  Object.assign(shade, { globalCompositeOperation: 'destination-out', fillStyle: DARK });
  for (const item of lit) shade.fill(polygon(corners(item.look)));
  merge(context, shade, 'source-over');
}

function drawMarks(marks, items) {
  const { model, lit, moves } = stage;
  const inView = camera.box;
  const hasColours = $('#colours').checked && !(lit.length && stage.dimmed);
  if (model.screen && $('#unclipped').checked) marks.edge(model.screen);
  const parts = items.map((item) => ({ item, box: visiblePart(item) })).filter(({ box }) => intersection(box, inView));
  if (hasColours) marks.colourBatches(parts, model.frame);
  for (const item of lit) marks.outline(item, LIT);
  marks.moves(moves);
  marks.drawTags();
}

// The smallest first, so that a full-screen shade hides nothing.
function itemsAt(event) {
  const [x, y] = camera.unproject([event.offsetX, event.offsetY]);
  const hits = shownItems().filter((item) => intersection(visiblePart(item), [x, y, x, y]));
  return hits.reverse().sort((one, other) => areaOf(one.box) - areaOf(other.box));
}

// Another click in the same place takes the next node under it.
function pickAt(event) {
  const hits = itemsAt(event);
  const item = hits[(hits.indexOf(choice?.subject) + 1) % hits.length];
  if (item) chooseNode(item, { inPicture: true });
  else clearChoice();
}

let dragged = 0;
picture.onpointerdown = (event) => {
  dragged = 0;
  picture.setPointerCapture(event.pointerId);
};
picture.onpointermove = (event) => {
  if (event.buttons) {
    dragged += Math.hypot(event.movementX, event.movementY);
    camera.pan(event.movementX, event.movementY);
    redraw();
  } else {
    const [item] = itemsAt(event);
    picture.title = item ? `${item.node} ${item.text}` : '';
  }
};
picture.onclick = (event) => dragged < DRAG_PIXELS && pickAt(event);
picture.addEventListener(
  'wheel',
  (event) => {
    event.preventDefault();
    zoomStage(2 ** (-event.deltaY / 300), [event.offsetX, event.offsetY]);
  },
  { passive: false },
);

function zoomStage(factor, pivot) {
  camera.zoomBy(factor, pivot);
  if (!pivot && stage.lit.length && camera.zoom > 1) {
    [camera.view.x, camera.view.y] = middleOf(union(stage.lit.map((item) => item.box)));
  }
  redraw();
}

$('#zoom-in').onclick = () => zoomStage(2);
$('#zoom-out').onclick = () => zoomStage(1 / 2);
$('#zoom-fit').onclick = frameStage;
$('#unclipped').onchange = frameStage;
$('#colours').onchange = redraw;
new ResizeObserver(frameStage).observe(picture);

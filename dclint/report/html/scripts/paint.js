// Draws items in order, as the engine would. The context's transform goes from the world to its pixels.

const OUTSIDE = 1e7; // further than any screen reaches

function paintItems(context, model, items, { unclipped = false } = {}) {
  let run = [];
  const masksOf = (item) => (unclipped ? [] : (item.look.masks ?? []));
  const flush = () => {
    if (run.length)
      paintMasked(
        context,
        run,
        masksOf(run[0]).map((number) => model.masks[number]),
      );
    run = [];
  };
  for (const item of items.filter((one) => !one.look.stencil)) {
    if (run.length && `${masksOf(item)}` !== `${masksOf(run[0])}`) flush();
    run.push(item);
  }
  flush();
}

// A Mask with a shape is a clip. One with an image needs a layer, from which the image then cuts.
function paintMasked(context, items, masks) {
  const cutters = masks.filter((mask) => decoded.has(mask.sprite?.image));
  const target = cutters.length ? layerLike(context) : context;
  target.save();
  for (const mask of masks.filter((one) => !cutters.includes(one))) clipTo(target, mask);
  for (const item of items) paintItem(target, item);
  target.restore();
  for (const mask of cutters) {
    const stencil = layerLike(context);
    stencil.transform(...mask.transform);
    drawSprite(stencil, mask.sprite, WHITE);
    // A stencil is on or off, so a faint pixel is added to itself until it is opaque.
    for (let round = 0; round < 5; round++) merge(stencil, stencil, 'source-over');
    merge(target, stencil, mask.inverted ? 'destination-out' : 'destination-in');
  }
  if (cutters.length) merge(context, target, 'source-over');
}

function layerLike(context) {
  const layer = new OffscreenCanvas(context.canvas.width, context.canvas.height).getContext('2d');
  layer.setTransform(context.getTransform());
  return layer;
}

function merge(context, layer, operation) {
  context.save();
  context.resetTransform();
  context.globalCompositeOperation = operation;
  context.drawImage(layer.canvas, 0, 0);
  context.restore();
}

function clipTo(context, mask) {
  const path = new Path2D();
  path.addPath(outlineOf(mask.shape ?? mask), new DOMMatrix(mask.transform));
  if (mask.inverted) path.rect(-OUTSIDE, -OUTSIDE, 2 * OUTSIDE, 2 * OUTSIDE);
  context.clip(path, 'evenodd');
}

function paintItem(context, item) {
  const { look } = item;
  const colour = look.colour ?? WHITE;
  if (!hasArt(look)) return paintPlaceholder(context, item);
  context.save();
  context.transform(...look.transform);
  context.globalAlpha *= colour.at(-1) / 255;
  if (look.additive) context.globalCompositeOperation = 'lighter';
  if (look.sprite) drawSprite(context, look.sprite, colour);
  if (look.shape) drawShape(context, look.shape, colour);
  if (look.label) drawLabel(context, look.label, colour);
  context.restore();
}

function hasArt(look) {
  return look.sprite ? decoded.has(look.sprite.image) : Boolean(look.shape ?? look.label);
}

// A box for an image that is left out or cannot be read. A dashed and named one for what only the game can draw.
function paintPlaceholder(context, item) {
  const pixel = devicePixelRatio / context.getTransform().a;
  const path = polygon(corners(item.look));
  context.save();
  Object.assign(context, { fillStyle: item.look.sprite ? '#9aa7bd40' : '#9aa7bd18', strokeStyle: '#aab4c5' });
  context.lineWidth = pixel;
  context.fill(path);
  if (!item.look.sprite) context.setLineDash([4 * pixel, 3 * pixel]);
  context.stroke(path);
  context.font = `10px ${FONT}`;
  const fits = context.measureText(item.kind).width < widthOf(item.box) / pixel && heightOf(item.box) / pixel > 12;
  if (fits && !item.look.sprite) {
    context.transform(pixel, 0, 0, -pixel, ...middleOf(item.box));
    Object.assign(context, { textAlign: 'center', textBaseline: 'middle', lineWidth: 3, lineJoin: 'round' });
    Object.assign(context, { fillStyle: '#fff', strokeStyle: '#3a4252' });
    context.setLineDash([]);
    context.strokeText(item.kind, 0, 0);
    context.fillText(item.kind, 0, 0);
  }
  context.restore();
}

function clipToBox(context, box) {
  context.clip(outlineOf({ rect: box }));
}

// A small picture of the whole file, painted when it first scrolls into view.
const thumbnailWatcher = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
    thumbnailWatcher.unobserve(target);
    paintThumbnail(target);
  }
});

function thumbnailOf(result) {
  const canvas = element('canvas', 'thumbnail');
  Object.assign(canvas, { result, width: 1, height: 1 });
  thumbnailWatcher.observe(canvas);
  return canvas;
}

async function paintThumbnail(canvas) {
  const SHARPNESS = 2;
  const model = modelOf(canvas.result);
  const size = [canvas.clientWidth, canvas.clientHeight];
  if (!model.frame) return;
  await loadArt(model);
  const context = prepare(canvas, size, viewOf(model.frame, size, 0), SHARPNESS);
  clipToBox(context, model.frame);
  paintItems(context, model, model.drawn);
}

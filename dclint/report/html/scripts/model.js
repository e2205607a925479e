// A file or screen with its batches, items and findings linked both ways. A box is [left, bottom, right, top].

function corners(look) {
  const [a, b, c, d, x, y] = look.transform;
  const [left, bottom, right, top] = look.rect;
  const local = [
    [left, bottom],
    [right, bottom],
    [right, top],
    [left, top],
  ];
  return local.map(([u, v]) => [a * u + c * v + x, b * u + d * v + y]);
}

function boxOf(look) {
  return union(corners(look).map(([x, y]) => [x, y, x, y]));
}

function union(boxes) {
  const picks = [Math.min, Math.min, Math.max, Math.max];
  if (!boxes.length) return null;
  return boxes.reduce((whole, box) => picks.map((pick, side) => pick(whole[side], box[side])));
}

function intersection(one, other) {
  if (!one || !other) return null;
  const box = [Math.max, Math.max, Math.min, Math.min].map((pick, side) => pick(one[side], other[side]));
  return widthOf(box) >= 0 && heightOf(box) >= 0 ? box : null;
}

const widthOf = ([left, , right]) => right - left;
const heightOf = ([, bottom, , top]) => top - bottom;
const areaOf = (box) => widthOf(box) * heightOf(box);
const middleOf = ([left, bottom, right, top]) => [(left + right) / 2, (bottom + top) / 2];

function modelOf(result) {
  result.model ??= linked(result);
  return result.model;
}

function linked(result) {
  let calls = 0;
  const batches = result.batches.map((saved, index) => {
    const batch = { ...saved, index, first: calls + 1, last: calls + saved.calls };
    calls = batch.last;
    batch.number = saved.calls > 1 ? `${batch.first}–${batch.last}` : `${batch.last}`;
    batch.items = saved.items.map((item) => placed(item, batch, result.masks));
    return batch;
  });
  const items = batches.flatMap((batch) => batch.items);
  const indexes = { byId: Map.groupBy(items, (item) => item.id), byNode: Map.groupBy(items, (item) => item.node) };
  const findings = result.findings.map((finding) => linkedFinding(finding, indexes));
  const drawn = items.filter((item) => item.look);
  return { result, batches, items, drawn, findings, masks: result.masks, ...framesOf(drawn, result) };
}

// `visible` is what the Masks leave of the item's box.
function placed(saved, batch, masks) {
  const item = { ...saved, batch, findings: [], mendedBy: [], text: saved.look?.label?.lines.join(' ') ?? '' };
  if (!item.look) return item;
  item.box = boxOf(item.look);
  const clips = (item.look.masks ?? []).map((number) => masks[number]).filter((mask) => !mask.inverted);
  item.visible = clips.map(boxOf).reduce(intersection, item.box);
  return item;
}

function linkedFinding(saved, { byId, byNode }) {
  const itemsOf = (ids) => ids.flatMap((id) => byId.get(id) ?? []);
  const steps = saved.steps.map((step) => ({ ...step, items: itemsOf(step.items) }));
  // The node that a finding stands on is often the cause and not among its items, as a Mask is.
  const own = saved.items.length ? (byNode.get(saved.node) ?? []) : [];
  const items = distinct([...itemsOf(saved.items), ...own, ...steps.flatMap((step) => step.items)]);
  const finding = { ...saved, steps, items };
  for (const item of items) item.findings.push(finding);
  for (const item of itemsOf(saved.mends)) item.mendedBy.push(finding);
  return finding;
}

// `frame` is what the picture shows at first, and `whole` holds every node.
function framesOf(drawn, { screen, path }) {
  const SMALL = 0.6; // of the screen, on both sides: a prefab such as a list item is framed on its own
  const whole = union(drawn.map((item) => item.box));
  const onScreen = union(drawn.map((item) => intersection(item.visible, screen)).filter(Boolean));
  if (!onScreen) return { frame: whole, whole };
  const isSmall = widthOf(onScreen) < SMALL * widthOf(screen) && heightOf(onScreen) < SMALL * heightOf(screen);
  if (isSmall && /\.prefab$/i.test(path)) return { frame: onScreen, whole };
  return { frame: screen, whole: union([whole, screen]), screen };
}

function batchesOf(items) {
  return distinct(items.map((item) => item.batch)).sort((one, other) => one.index - other.index);
}

// The findings that remove these batches or, where none does, those about their nodes.
function findingsOfBatches(batches) {
  return distinct(
    batches.flatMap((batch) => {
      const [head] = batch.items;
      return head.mendedBy.length ? head.mendedBy : batch.items.flatMap((item) => item.findings);
    }),
  );
}

// Each moved item with the item that it goes next to. A step in a prefab has such a target in each copy.
function movesOf(steps, { drawn, result }) {
  return steps.flatMap((step) => {
    const moved = new Set(step.items.filter((item) => item.box));
    // A copy's root may have another name than the prefab's.
    const anchor = step.file === result.name ? step.anchor : step.anchor.slice(step.anchor.indexOf('/') + 1);
    const underAnchor = drawn.filter((item) => anchor && !moved.has(item) && `/${item.node}/`.includes(`/${anchor}/`));
    const targets = underAnchor.length ? underAnchor : drawn.filter((item) => item.id === step.target);
    if (!targets.length) return [];
    return [...Map.groupBy(moved, (item) => item.node)].flatMap(([path, copies]) => {
      // Copies that a script adds have equal paths. They pair up in their order.
      const nearest = nearestInTree(path, targets);
      const places = targets.filter((target) => target.node === nearest.node);
      return copies.map((item, at) => ({ item, target: places[at] ?? nearest, name: lastName(step.anchor) }));
    });
  });
}

function nearestInTree(path, items) {
  const names = path.split('/');
  const sharedDepth = (item) => [...item.node.split('/'), null].findIndex((name, depth) => name !== names[depth]);
  return items.reduce((best, item) => (sharedDepth(item) > sharedDepth(best) ? item : best));
}

// The picture of the screen: one box for each node.

const MAX_ZOOM = 64;
const MAX_BOXES = 3000; // a browser needs seconds to lay out ten times as many
let zoom = 1;

function boundsOf(items) {
  const edge = (side, pick) => items.reduce((far, { box }) => pick(far, box[side]), items[0].box[side]);
  const [left, top] = [edge(0, Math.min), edge(3, Math.max)];
  return { left, top, width: edge(2, Math.max) - left || 1, height: top - edge(1, Math.min) || 1 };
}

function drawLayout(items, onChoose) {
  const area = ({ box }) => (box[2] - box[0]) * (box[3] - box[1]);
  const bySize = items.filter((item) => item.box).sort((a, b) => area(b) - area(a));
  const placed = bySize.slice(0, MAX_BOXES);
  const bounds = placed.length ? boundsOf(placed) : { width: 1, height: 1 };
  const percent = (length, whole) => `${(100 * length) / whole}%`;
  for (const [rank, item] of placed.entries()) {
    const [left, bottom, right, top] = item.box;
    const caption = span('caption', element('b', '', item.batch.number), ' ', span('', lastName(item.node)));
    item.view = tinted(choice('node', (button) => onChoose(button, item), caption), item.batch);
    item.view.dataset.kind = item.kind;
    item.view.title = `${item.batch.number} ${item.node} (${item.kind})`;
    Object.assign(item.view.style, {
      left: percent(left - bounds.left, bounds.width),
      top: percent(bounds.top - top, bounds.height),
      width: percent(right - left, bounds.width),
      height: percent(top - bottom, bounds.height),
      zIndex: rank, // in draw order, one full-screen overlay would hide everything under it
    });
  }
  fill($('#screen'), items.map((item) => item.view).filter(Boolean));
  $('#partial').hidden = placed.length === bySize.length;
  $('#screen').style.setProperty('--aspect', bounds.width / bounds.height);
  $('main').dataset.shape = placed.length ? (bounds.width > 1.2 * bounds.height ? 'wide' : 'tall') : 'none';
  setZoom(1);
}

// Keeps the middle of the view where it is.
function setZoom(wanted) {
  const view = $('#viewport');
  const x = (view.scrollLeft + view.clientWidth / 2) / view.scrollWidth;
  const y = (view.scrollTop + view.clientHeight / 2) / view.scrollHeight;
  zoom = wanted;
  $('#screen').style.setProperty('--zoom', zoom);
  $('#zoom-out').disabled = zoom <= 1;
  $('#zoom-in').disabled = zoom >= MAX_ZOOM;
  view.scrollTo(x * view.scrollWidth - view.clientWidth / 2, y * view.scrollHeight - view.clientHeight / 2);
}

$('#zoom-in').onclick = () => setZoom(zoom * 2);
$('#zoom-out').onclick = () => setZoom(zoom / 2);

// The address says what is shown: `#path/of/a.prefab`, `#screen:Name`, or `#?filter=words&sort=saving` for the overview.

for (const screen of content.screens) screen.isScreen = true;
const keyOf = (result) => (result.isScreen ? `screen:${result.name}` : result.name);
const results = new Map([...content.screens, ...content.files].map((result) => [keyOf(result), result]));
const reportTitle = document.title;
let openedResult = null;

function addressOf(result) {
  return `#${encodeURI(keyOf(result)).replace(/[?#]/g, encodeURIComponent)}`;
}

function overviewAddress() {
  const query = new URLSearchParams();
  if (listing.filter) query.set('filter', listing.filter);
  if (listing.order !== DEFAULT_ORDER) query.set('sort', listing.order);
  return `#?${query}`;
}

// Plain text for a file that is not in the report.
function fileLink(name, key = name) {
  if (!results.has(key)) return span('', name);
  return Object.assign(element('a', '', name), { href: addressOf(results.get(key)) });
}

function screenLink(name) {
  return fileLink(name, keyOf({ name, isScreen: true }));
}

function unescaped(hash) {
  try {
    return decodeURIComponent(hash);
  } catch {
    return hash; // typed by hand, with a bare %
  }
}

// A path from the project's root finds its file also in a report that was written from a folder above.
function resultAt(key) {
  const path = key.replaceAll('\\', '/');
  const endings = content.files.filter((file) => file.name.endsWith(`/${path}`));
  return results.get(key) ?? results.get(path) ?? (endings.length === 1 ? endings[0] : null);
}

function route() {
  const hash = location.hash.slice(1);
  const isOverview = !hash || hash.startsWith('?');
  const key = isOverview ? '' : unescaped(hash);
  const [left, result] = [openedResult, isOverview ? null : resultAt(key)];
  openedResult = result;
  $('#overview').hidden = Boolean(result);
  $('#screen').hidden = !result;
  $('#missing').hidden = isOverview;
  $('#missing').textContent = say('missing', { name: key });
  document.title = result ? `${lastName(result.name)} · dclint` : reportTitle;
  if (result) openResult(result);
  else openOverview(new URLSearchParams(isOverview ? hash : ''), left);
}

function openResult(result) {
  showResult(result);
  linkNeighbours(result, result.isScreen ? content.screens : listing.files);
  $('#back').href = overviewAddress();
  if (!document.activeElement.matches('#screen nav [href]')) $('#path').focus();
}

// `left` is the file that was open, whose row gets the focus back.
function openOverview(query, left) {
  const order = Object.hasOwn(ORDERS, query.get('sort')) ? query.get('sort') : DEFAULT_ORDER;
  listFiles(query.get('filter') ?? '', order);
  if (!left?.row.isConnected) return;
  if (!left.isScreen) makeStop(left.row);
  left.row.focus();
}

// Typing changes the present entry of the history, so that Back returns to the list as it was left.
function changeListing(filter, order) {
  listFiles(filter, order);
  // A page inside a viewer's frame may have no address of its own.
  if (/^(file|https?):$/.test(location.protocol)) history.replaceState(null, '', overviewAddress());
}

$('#filter').oninput = () => changeListing($('#filter').value, listing.order);
$('#filter').onkeydown = ({ key, isComposing }) => {
  if (key === 'Enter' && !isComposing) listing.files[0]?.row.click();
};
for (const button of $('#sorting').children) button.onclick = () => changeListing(listing.filter, button.dataset.sort);
document.onkeydown = (event) => {
  if (event.key === 'Escape' && openedResult) clearChoice();
  if (event.key !== '/' || event.target === $('#filter')) return;
  event.preventDefault();
  if (openedResult) addEventListener('hashchange', () => $('#filter').focus(), { once: true });
  if (openedResult) $('#back').click();
  else $('#filter').focus();
};
addEventListener('hashchange', route);

$('#summary').textContent = content.summary;
fillList($('#errors'), content.errors);
fillList($('#notes'), content.notes);
drawScreens();
drawPlan();
drawFiles();
$('#overview').classList.toggle('files-only', !$('#first').querySelector('section:not([hidden]), li'));
route();
